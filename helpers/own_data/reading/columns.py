"""From rows of cells to columns of numbers or text."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest

import numpy as np
import pandas as pd

from helpers.own_data.messages import counted, listed
from helpers.own_data.reading.cells import Cells
from helpers.own_data.reading.numbers import (
    CODE,
    PLAIN,
    Numbers,
    TwoReadings,
    is_gap,
    is_number,
    proves,
    read_numbers,
)
from helpers.own_data.reading.rows import Rows, cells_of
from helpers.own_data.reading.typed import Source

Sample = list[tuple[str, ...]]  # some cells of each column


@dataclass
class Reading:
    """What is known about a file, and what has been learned of its columns so far."""

    lines: Sequence[int]
    marks: str  # the decimal marks that the file uses
    told: bool  # whether its owner said so
    own_gaps: list[str] | None  # the marks of a gap, if its owner named them
    notes: list[str]
    gaps: Counter[str] = field(default_factory=Counter)
    units: dict[str, str] = field(default_factory=dict)
    unproven: list[str] = field(default_factory=list)  # columns in which 6.135 might be 6,135


def sample_of(rows: Rows) -> Sample:
    """The cells of about 200 evenly spaced rows, column by column."""
    some = islice(rows.values(), 0, None, 1 + len(rows) // 200)
    return list(zip_longest(*map(cells_of, some), fillvalue=""))


def table_of(cells: Cells, sample: Sample, names: list[str], reading: Reading) -> pd.DataFrame:
    """The table. pandas reads the plain numbers, and every other column is read from its text."""
    numbers, texts, gap_of = _plain_numbers(cells, sample, reading)
    columns: dict[str, pd.Series] = {}
    places, scratch = {}, []
    for i, given in enumerate((names + [""] * len(sample))[: len(sample)]):
        if not (given or i in numbers or any(map(str.strip, texts[i]))):
            continue
        places[name := _name(given, columns, reading.notes)] = i
        if i in numbers:
            columns[name] = numbers[i]
            reading.gaps[gap_of[i]] += int(numbers[i].isna().sum())
        else:
            columns[name] = _from_text(name, texts[i], reading)
        if names and not given and columns[name].isna().mean() > 0.5:
            scratch.append(name)
    if reading.marks == ",":
        reading.notes.append("A comma comes before the decimals, so '1,5' would be read as 1.5.")
    if gaps := +reading.gaps:
        reading.notes.append(f"Read as missing: {counted(gaps.items())}.")
    table, source = pd.DataFrame(columns, copy=False), Source("read_table")
    source.read, source.cells, source.places = table.copy(deep=False), cells, places
    table.attrs = {"source": source, "scratch": scratch}
    return table


def _name(given: str, taken: dict[str, pd.Series], notes: list[str]) -> str:
    name = given or f"column {len(taken) + 1}"
    while name in taken:
        notes.append(f"A second column called {name!r} was renamed '{name} (2)'.")
        name += " (2)"
    return name


def _plain_numbers(
    cells: Cells, sample: Sample, reading: Reading
) -> tuple[dict[int, pd.Series], dict[int, pd.Series], dict[int, str]]:
    """The columns whose spelling can hold no surprise, the rest as text, and the first's gaps."""
    mark, own = "," if reading.marks == "," else ".", reading.own_gaps
    gap_of, plain = {}, re.compile(rf"[-+]?\d*[{mark}]?\d+([eE][-+]?\d+)?")
    for i, some in enumerate(sample):
        filled = [cell for cell in some if not is_gap(cell, own)]
        if filled and all(map(plain.fullmatch, filled)) and not any(map(is_number, own or [])):
            gap_of[i] = next((cell for cell in some if is_gap(cell, own)), "")
    kinds = {i: object for i in range(len(sample)) if i not in gap_of}
    table = cells.parsed(na_values={i: [gap_of[i]] for i in gap_of}, decimal=mark, dtype=kinds)
    decimals, wholes = {}, {}
    for i in gap_of:
        values = (column := table[i]).to_numpy()
        if values.dtype.kind in "if" and not (abs(values) >= 1e15).any():
            if not (values > np.floor(values)).any():
                wholes[i] = column if column.hasnans else column.astype(int)
            elif any(proves(cell, mark) for cell in sample[i]):
                decimals[i] = column
    surprises = wholes and (f"{mark}000".encode() in cells.data or _has_leading_zero(cells))
    numbers = decimals | ({} if surprises else wholes)
    again = cells.texts([i for i in gap_of if i not in numbers])
    return numbers, {i: table[i] for i in kinds} | dict(again.items()), gap_of


def _has_leading_zero(cells: Cells) -> bool:
    """Whether any cell starts with a zero and another digit."""
    text = np.frombuffer(b" " + cells.data, dtype=np.uint8)
    zeros = np.flatnonzero((text[1:-1] == ord("0")) & (text[2:] - ord("0") < 10))
    return bool(((text[zeros] <= ord('"')) | (text[zeros] == ord(cells.form["sep"]))).any())


def _from_text(name: str, column: pd.Series, reading: Reading) -> pd.Series:
    """Numbers if every cell is a number or a gap, and otherwise text."""
    codes, distinct = pd.factorize(column.to_numpy())
    cells = np.array(list(map(str.strip, distinct)), dtype=object)

    def line_of(position: int) -> int:
        return reading.lines[int(np.argmax(codes == position))]

    filled = np.array([not is_gap(cell, reading.own_gaps) for cell in cells])
    present = cells[filled].tolist()
    try:
        numbers = _as_numbers(name, present, reading)
    except TwoReadings as doubt:
        raise TwoReadings(name, doubt.cell, line_of(list(cells).index(doubt.cell))) from None
    if numbers is None:
        odd = set(_strays(present))
        if where := [i for i, cell in enumerate(cells) if cell in odd][:5]:
            examples = listed(f"{cells[i][:40]!r} in line {line_of(i)}" for i in where)
            reading.notes.append(f"{name!r} stays text: it mixes numbers with {examples}.")
        filled = np.array([not is_gap(cell, reading.own_gaps, False) for cell in cells])
    for cell, count in zip(cells[~filled], np.bincount(codes)[~filled], strict=True):
        reading.gaps[cell] += int(count)
    if numbers is None:
        return pd.Series(np.where(filled, cells, np.nan)[codes], dtype="str")
    values = np.full(len(cells), np.nan)
    values[filled] = numbers.values
    whole = (abs(values) < 1e15).all() and not (values % 1).any()
    return pd.Series(values[codes], dtype=int if whole else float)


def _as_numbers(name: str, cells: list[str], reading: Reading) -> Numbers | None:
    """The cells as numbers, with a note if that took any interpreting."""
    if not cells:
        return Numbers(np.empty(0), "", ".")
    if (numbers := read_numbers(name, cells, reading.marks, reading.told)) is None:
        return None
    if not (numbers.values % 1).any() and any(map(CODE.fullmatch, cells)):
        reading.notes.append(
            f"{name!r} stays text: as numbers, its codes would lose zeros or digits."
        )
        return None
    text = "\n".join(cells)
    if found := re.search(rf"[^-−+\deE\n{',' if reading.marks == ',' else '.'}]", text):
        i = text.count("\n", 0, found.start())
        reading.notes.append(
            f"In {name!r}, {cells[i]!r} was read as {numbers.values[i]:.15g}, and so on."
        )
    if numbers.unit:
        reading.units[name] = numbers.unit
    if not reading.marks and "." in text and not any(proves(cell, ".") for cell in cells):
        reading.unproven.append(name)
    return numbers


def _strays(cells: list[str]) -> list[str]:
    """The cells that keep a column from being numbers, if it has any numbers."""
    if not any(map(is_number, cells[:: 1 + len(cells) // 50])):
        return []
    words = [cell for cell in cells if not is_number(cell)]
    return words or [cell for cell in cells if not PLAIN.fullmatch(cell)]
