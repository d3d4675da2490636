"""The one form in which text files and workbooks reach the rest of the reader.

A row is a single string, with a control character between its cells. Most rows are never split
in Python: they go to pandas' parser as they are, which is several times faster.
"""

from collections.abc import Iterable

Rows = dict[int, str]  # each row that holds anything, by the number of its line
BETWEEN, END = "\x1f", "\x1e"  # between cells and after a row. Python counts both as spaces.
UNSEEN = BETWEEN + END + "\0\x1a"  # control characters, which would confuse a parser
PAD = "0\v"  # a zero that was added to a workbook's number, and was never typed


def plain(text: str) -> str:
    """Text without those control characters."""
    for character in UNSEEN:
        text = text.replace(character, "")
    return text


def numbered(rows: Iterable[str], first: int = 1) -> Rows:
    """The rows that hold anything, by the number of their line."""
    return {line: row for line, row in enumerate(rows, first) if row and not row.isspace()}


def cells_of(row: str) -> list[str]:
    """A row's cells, without the spaces around them."""
    return [cell.strip() for cell in row.split(BETWEEN)]
