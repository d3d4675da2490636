"""`read_table`, which reads a table as people save it, and says what it assumed."""

import re
from collections import Counter
from contextlib import suppress
from itertools import chain, islice, pairwise, repeat
from pathlib import Path

import pandas as pd

from helpers.own_data.messages import MAX_CELLS, MAX_MEGABYTES, TableError, limit, listed, quoted
from helpers.own_data.reading.cells import as_it_is, checked, excerpt_of
from helpers.own_data.reading.columns import Reading, sample_of, table_of
from helpers.own_data.reading.header import take_header
from helpers.own_data.reading.numbers import is_number, proven_marks
from helpers.own_data.reading.rows import BETWEEN, Rows, cells_of
from helpers.own_data.reading.text_files import text_rows
from helpers.own_data.reading.workbooks import is_workbook, sheet_rows


def read_table(
    path: str | Path,
    *,
    header: bool | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    gaps: list[str] | None = None,
    **unknown: object,
) -> pd.DataFrame:
    """A text file or workbook as a DataFrame. What was assumed is in `.attrs["notes"]`.

    >>> from helpers.datasets import DATA
    >>> table = read_table(DATA / "breast-cancer-wisconsin.data")
    >>> table.shape, table.attrs["notes"][-1]
    ((699, 11), "Read as missing: '?' (16).")
    """
    if unknown:
        raise TableError(
            f"There is no option {quoted(unknown)} for reading a table. "
            "The options are header, sep, decimal, encoding, sheet and gaps."
        )
    if not isinstance(header, bool | None) or decimal not in (None, ".", ","):
        raise TableError('header must be True or False, and decimal must be "." or ",".')
    if not (gaps is None or isinstance(gaps, list) and all(isinstance(g, str) for g in gaps)):
        raise TableError('gaps must be a list of marks, such as ["?"], or [] for empty cells only.')
    data, file = _bytes_of(path), Path(path).expanduser()

    def read(text: bytes, encoding: str | None) -> pd.DataFrame:
        notes, like_r, between = list[str](), False, ""
        if workbook := is_workbook(text):
            rows = sheet_rows(text, sheet, decimal or ".", notes)
        else:
            rows, between, like_r = text_rows(text, sep, encoding, notes)
        if not rows:
            raise TableError(f"{file.name} is empty.")
        names = _tidy(rows, header, like_r, notes)
        cells = checked(rows) if text is data else as_it_is(file, data, text, rows, between)
        marks = decimal or ("" if workbook else _decimal_marks(rows, between))
        reading = Reading(cells.lines, marks, decimal is not None, gaps, notes)
        table = table_of(cells, sample_of(rows), names, reading)
        table.attrs |= {"notes": notes, "decimal": marks, "told": reading.told, "gaps": gaps}
        table.attrs |= {"units": reading.units, "unproven": reading.unproven, "sep": between}
        table.attrs["file"] = file.name
        return table

    if not encoding and (excerpt := excerpt_of(data)):
        with suppress(ValueError):  # whatever is wrong, the check of every row will name it
            table = read(excerpt, "ascii" if data.isascii() else "utf-8")
            first = table.iloc[:, 0]
            if not (first == first.name).any() and table[first.isna()].notna().any(axis=1).all():
                return table  # no row repeats the names, or is empty
    return read(data, encoding)


def _tidy(rows: Rows, header: bool | None, like_r: bool, notes: list[str]) -> list[str]:
    """Leave only cases in `rows`, all equally wide. Return the columns' names."""
    names = take_header(rows, header, notes)
    _drop_repeated_headers(rows, names, notes)
    _drop_footnotes(rows, names, notes)
    _drop_totals(rows, notes)
    if names and _has_row_names(rows, len(names), like_r):
        names = ["", *names]
    limit(_width(rows, names, notes) * len(rows), MAX_CELLS, "cells")
    return names


def _bytes_of(path: str | Path) -> bytes:
    if not isinstance(path, str | Path):
        raise TableError(f'A file\'s name goes in quotes, as in "patients.csv". This is {path!r}.')
    path = Path(path).expanduser()
    try:
        if not path.is_file():
            raise TableError(f"There is no file at {path.resolve()}. Check its name and folder.")
        limit(path.stat().st_size / 1e6, MAX_MEGABYTES, "MB")
        return path.read_bytes()
    except OSError as error:
        raise TableError(f"The file cannot be opened ({error}). Is it open elsewhere?") from None


def _drop_repeated_headers(rows: Rows, names: list[str], notes: list[str]) -> None:
    """Files that were joined end to end repeat their header."""
    last = names[-1] if names else ""
    found = [line for line, row in rows.items() if row.endswith(last)] if last else []
    again = [line for line in found if rows[line].split() == " ".join(names).split()]
    if again and len(again) < len(rows):
        notes.append(f"Skipped line(s) {listed(again)}, where the names come again.")
        for line in again:
            del rows[line]


def _drop_footnotes(rows: Rows, names: list[str], notes: list[str]) -> None:
    """Lone phrases below the table. One that might be a case, such as a name with gaps, stays.

    It cannot be if it lacks the other cells, stands under numbers, is set apart by an empty line,
    or starts with a label, as "Source: the registry" does.
    """
    phrases = {}
    for line in islice(reversed(rows), len(rows) - 1 if len(names) > 2 else 0):
        first, *rest = cells_of(rows[line])
        if any(rest) or not re.search(r"[^\W\d]:? \w|\d rows?\b", first):
            break
        phrases[line] = first
    cases = list(islice(reversed(rows), len(phrases), len(phrases) + 9))
    under_numbers = all(is_number(cells_of(rows[line])[0]) for line in cases)
    spacing = min((later - line for later, line in pairwise(cases)), default=1)
    below, above = False, cases[0]
    for line, phrase in reversed(phrases.items()):
        apart = line - above > spacing or BETWEEN not in rows[line]
        below, above = below or apart or under_numbers or ": " in phrase, line
        if below:
            notes.append(f"Skipped line {line}, below the table: {phrase!r}.")
            del rows[line]


def _drop_totals(rows: Rows, notes: list[str]) -> None:
    """A last row that starts with "Total", unless other rows do too."""
    last = cells_of(rows[next(reversed(rows))])[0]
    if len(rows) > 1 and re.fullmatch(r"(?i)((grand )?totals?|sum|average|mean):?", last):
        firsts = [row.partition(BETWEEN)[0].strip() for row in rows.values()]
        if firsts.count(last) == 1:
            notes.append(f"Skipped line {rows.popitem()[0]}, which holds totals.")


def _has_row_names(rows: Rows, names: int, like_r: bool) -> bool:
    """R starts each row with a name of its own, and writes nothing above those."""
    if any(row.count(BETWEEN) != names for row in rows.values()):
        return False
    firsts = [row.partition(BETWEEN)[0] for row in rows.values()]
    counts = len(rows) > 1 and firsts == [str(i + 1) for i in range(len(rows))]
    last_filled = any(row.rpartition(BETWEEN)[2].strip() for row in rows.values())
    return last_filled and (counts or (like_r and len(set(firsts)) == len(firsts)))


def _width(rows: Rows, names: list[str], notes: list[str]) -> int:
    """The number of columns. A row may differ from it only by empty cells at its end."""
    separators = list(map(str.count, rows.values(), repeat(BETWEEN)))
    usual = Counter(separators).most_common(1)[0][0] + 1
    named = max((i + 1 for i, name in enumerate(names) if name), default=0)
    width = max(named, min(usual, len(names))) if names else usual
    found = zip(rows, separators, strict=True)
    uneven = [line for line, count in found if not count + 1 == width == usual]
    longer = []
    for line in uneven:
        cells = cells_of(rows[line])
        if len(cells) < (named or usual) or any(cells[width:]):
            raise TableError(
                f"Line {line} has {len(cells)} cell(s), but the table has {width} column(s): "
                f"{quoted(cells)}. Look for a missing cell or name, or a separator inside a cell. "
                "If the cells are split in the wrong places, set sep=."
            )
        rows[line] = BETWEEN.join((cells + [""] * width)[:width])
        longer += [line] * (len(cells) > usual)
    if longer:
        notes.append(f"Ignored an extra separator at the end of line(s) {listed(longer)}.")
    return width


def _decimal_marks(rows: Rows, sep: str | None) -> str:
    """Semicolons hint at decimal commas, so beside them an unproven 1.234 is in doubt too."""
    return proven_marks(chain(*sample_of(rows))) or (".," if sep == ";" else "")
