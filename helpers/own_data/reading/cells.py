"""Cells that are ready for pandas' parser: rows that were checked, or a long file as it is."""

import csv
import warnings
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from helpers.own_data.messages import MAX_CELLS, limit
from helpers.own_data.reading.rows import BETWEEN, END, UNSEEN, Rows

LONG = 1_000_000  # bytes


class Cells(NamedTuple):
    data: bytes
    lines: range | list[int]  # the number of each row's line
    form: dict[str, Any]  # read_csv's options
    file: Path | None = None  # given a path, pandas uses several cores

    def parsed(self, **options: Any) -> pd.DataFrame:
        """The cells, under their columns' positions. Only `na_values` are gaps."""
        source = self.file or BytesIO(self.data)
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            table = pd.read_csv(source, header=None, keep_default_na=False, **self.form, **options)
        if len(table) != len(self.lines):
            raise ValueError("Some line is not one row.")
        return table

    def texts(self, positions: list[int], rows: int | None = None) -> pd.DataFrame:
        """Some columns as text. The file may have changed since, so it is not opened again."""
        if not positions:
            return pd.DataFrame()
        kept = self._replace(file=None, lines=self.lines[:rows])
        return kept.parsed(usecols=positions, dtype=object, nrows=rows)


def checked(rows: Rows) -> Cells:
    """Rows that have been made equally wide."""
    form = {"sep": BETWEEN, "lineterminator": END, "quoting": csv.QUOTE_NONE}
    return Cells(END.join(rows.values()).encode(), list(rows), form)


def excerpt_of(data: bytes) -> bytes | None:
    """The first lines of a long text, some from all through it, and its last.

    Checking every row in Python takes several times as long as parsing it. So if the excerpt is
    a plain table, `as_it_is` tries the whole file without that.
    """
    if len(data) < LONG or any(each.encode() in data for each in UNSEEN):
        return None
    starts = [data.find(b"\n", at) + 1 for at in range(1, len(data), len(data) // 200)]
    starts.append(data.rfind(b"\n", 0, -1) + 1)
    later = [data[start : start + LONG // 10].partition(b"\n")[0] for start in starts]
    return b"\n".join([*data[:LONG].split(b"\n", 200)[:-1], *filter(None, later)])


def as_it_is(file: Path, data: bytes, excerpt: bytes, rows: Rows, sep: str) -> Cells:
    """The whole file, or a ValueError unless all but a header are cases, on lines that are full.

    `rows` are the excerpt's. pandas refuses a line that is too long, so a count finds a short one.
    """
    first, width, text = min(rows), rows[min(rows)].count(BETWEEN) + 1, np.frombuffer(data, "u1")
    lines = int(np.count_nonzero(text[:-1] == ord("\n"))) + 1
    untouched = first <= 2 and first + len(rows) == excerpt.count(b"\n") + 2
    full = np.count_nonzero(text == ord(sep)) == lines * (width - 1)
    if not (untouched and full) or sep == " " or f"'{sep}".encode() in excerpt:
        raise ValueError("The file is not plain.")
    limit(lines * width, MAX_CELLS, "cells")
    form = {"sep": sep, "skiprows": first - 1, "skipinitialspace": True, "compression": None}
    return Cells(data, range(first, lines + 1), form, file)
