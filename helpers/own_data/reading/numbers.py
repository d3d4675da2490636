"""Numbers as people write them: decimal commas, thousands, units, and the signs for a gap."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from helpers.inputs import Array
from helpers.own_data.messages import TableError

GAPS = {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A"}
# Among words, a dash may be a category. Among numbers it is a gap.
NO_NUMBER = GAPS | {"-", "--", "---", "–", "—", ".", "..", "na", "n.a.", "N.A.", "#NV"}
ERROR = re.compile(r"#[^\s\d]\S*[!?]|###+|Err:\d+")  # a spreadsheet's: #NULL!, #WERT!, Err:502
PLAIN = re.compile(r"-?\d{1,99}(\.\d+)?")
CODE = re.compile(r"0\d+|\d{16,}")  # digits that a number would not keep
SYMBOL = re.compile(
    r"[%‰％]|(?<![A-Za-z])[A-Z]{0,3}[$¢£¤¥֏؋৳฿៛₠-₿﷼￥]|"
    r"^(?:(?:Rs|Rp|kr)\.?|USD|EUR|GBP|CHF|INR)(?= ?\d)"  # in the values alone, Rs127 is like P127
)
WORD_AFTER = re.compile(r"[-+]?(?!0\d)[\d.,]*\d ?((?![eE][-+]?\d)[^\W\d_](\D*\d?|\S*/\S+)|°\w?)")


class Numbers(NamedTuple):
    values: Array
    unit: str  # such as "%" or "kg", or ""
    mark: str  # the one before the decimals


def is_gap(cell: str, own: Sequence[str] | None = None, among_numbers: bool = True) -> bool:
    """Whether the cell is empty or a mark for a gap: a usual one, unless the file has its `own`."""
    if own is not None:
        return not cell or cell in own
    gaps = NO_NUMBER if among_numbers else GAPS
    return cell in gaps or (cell[:1] in "#E" and bool(ERROR.fullmatch(cell)))


def as_numbers(cells: Sequence[str], mark: str = ".") -> Array | None:
    """The cells as finite numbers with this decimal mark, or None if any is something else.

    >>> as_numbers(["1.234,5", "−2"], ","), as_numbers(["1", "two"])
    (array([1234.5,   -2. ]), None)
    """
    text, other = "\n".join(cells).replace("−", "-").replace("．", "."), ",."[mark == ","]
    groups = other + " '’\xa0\u202f"
    if any(each in text for each in groups):
        thousands = rf"(?<![\d.,])[1-9]\d?(\d?|(,\d\d)+)([{groups}]\d\d\d)+(?!\d)"
        text = re.sub(thousands, lambda found: re.sub(r"\D", "", found[0]), text)
    if other in text or "_" in text:
        return None
    try:
        values = np.array(text.replace(mark, ".").split("\n"), dtype=float)
    except ValueError:
        return None
    return values if len(values) == len(cells) and np.isfinite(values).all() else None


def without_unit(cells: Sequence[str], words: bool = False) -> tuple[Sequence[str], str]:
    """The cells without the unit that they all carry, and that unit. Zero needs none.

    >>> without_unit(["0", "5%"]), without_unit(["1 year", "8 Years"], words=True)
    ((['0', '5'], '%'), (['1', '8'], 'year'))
    """
    first = next((cell for cell in cells if not _is_zero(cell)), cells[-1] if cells else "")
    if symbol := SYMBOL.search(first):
        unit, escaped = symbol[0], re.escape(symbol[0])
        pattern = rf"(?m)(?<![\w.,]){escaped}[^\S\n]?(?!$)|[^\S\n]?{escaped}$"
    elif words and (word := WORD_AFTER.fullmatch(first)):
        unit = re.sub(r"(?<=\w\w)s$", "", word[1].lower())
        pattern = rf"(?mi)(?<=\d) ?{re.escape(unit)}s?$"
    else:
        return cells, ""
    bare = re.sub(pattern, "", "\n".join(cells)).split("\n")
    unmarked = (cell for cell, rest in zip(cells, bare, strict=False) if cell == rest)
    return (bare, unit) if len(bare) == len(cells) and all(map(_is_zero, unmarked)) else (cells, "")


def _is_zero(cell: str) -> bool:
    return not cell.strip("0.,")


def is_number(cell: str) -> bool:
    """Whether the cell is a number, with either decimal mark, and perhaps a symbol such as %."""
    if PLAIN.fullmatch(cell.replace(",", ".")):
        return True
    (bare, *_), _ = without_unit([cell])
    return not re.search("[a-df-zA-DF-Z]", bare) and any(
        as_numbers([bare], mark) is not None for mark in ".,"
    )


def proves(cell: str, mark: str) -> bool:
    """Whether the cell proves that the mark is a decimal one: 3,5 does, and 1,234 does not."""
    if not ("." in cell or "," in cell) or not is_number(cell):
        return False
    bare, _ = without_unit([cell])
    return as_numbers(bare, ",."[mark == ","]) is None


def proven_marks(cells: Iterable[str]) -> str:
    """The marks that some cell proves to be decimal."""
    cells = set(cells)
    return "".join(mark for mark in ".," if any(mark in c and proves(c, mark) for c in cells))


def read_numbers(
    name: object, cells: Sequence[str], marks: str, told: bool, words: bool = False
) -> Numbers | None:
    """A column's cells as numbers, or None if any is something else.

    `marks` are the decimal marks that the file is known to use, and `told` says that its owner
    said so. A column that reads in two ways raises `TwoReadings`.
    """
    bare, unit = without_unit(cells, words)
    mark, other = ",." if marks == "," else ".,"
    if (values := as_numbers(bare, mark)) is None:
        values = as_numbers(bare, other)
        return None if values is None else Numbers(values, unit, other)
    if not told and _may_be_thousands(bare, marks) and as_numbers(bare, other) is not None:
        raise TwoReadings(name, next(cell for cell in cells if "." in cell or "," in cell))
    return Numbers(values, unit, mark)


def _may_be_thousands(cells: Sequence[str], marks: str) -> bool:
    """Whether the rest of the file leaves open what the marks in these cells mean.

    If every cell has a point, the other reading would only change the column's unit, so the
    point is taken as decimal. Beside 622, the reading of 6.135 changes their order. A program
    that writes 622 for 622.000 would not write 12.400, whatever the other columns prove.
    """
    text = "\n".join(cells)
    if marks == "," or "," in text or "." not in text:
        return "," in text and len(marks) != 1
    mixed = any("." not in cell and not _is_zero(cell) for cell in cells)
    return len(marks) == 2 or (mixed and (not marks or bool(re.search(r"(?m)\.\d\d0$", text))))


class TwoReadings(TableError):
    """A cell such as 1,234, in a file that does not show which mark comes before decimals."""

    def __init__(self, name: object, cell: str, line: int | None = None) -> None:
        self.cell = cell
        super().__init__(
            f"{f'In line {line}, ' if line else ''}{cell!r} under {name!r} may hold decimals or "
            'thousands. Say which mark comes before decimals: decimal="." or decimal=",". '
            'In lesson 14 that is READING = {"decimal": "."} or READING = {"decimal": ","}.'
        )
