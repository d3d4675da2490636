"""The cells as they were typed. As numbers, 1.1 and 1.10 are equal; as names they are not."""

from typing import Any, Self

import numpy as np
import pandas as pd

from helpers.own_data.messages import text_of
from helpers.own_data.reading.cells import Cells
from helpers.own_data.reading.rows import PAD


class Source(str):
    """The way from a table back to its file's text, kept in the table's attrs.

    pandas copies attrs at every step, and saves them with the table. So this is never copied,
    and is saved as a plain string: a column that was dropped must not travel on inside it.
    """

    read: pd.DataFrame  # the table as `read_table` gave it
    cells: Cells
    places: dict[str, int]  # each column's position among the cells

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


def as_typed(table: pd.DataFrame, names: list[Any] | None = None) -> pd.DataFrame:
    """The table, or some of its columns, as the text in its file: 007, 1.50, 5% and NA.

    A column that is not as `read_table` gave it is written out from its values.

    >>> from helpers import read_table
    >>> from helpers.datasets import DATA
    >>> as_typed(read_table(DATA / "breast-cancer-wisconsin.data")).loc[23, "column 7"]
    '?'
    """
    names, source = list(table) if names is None else names, table.attrs.get("source")
    texts = {}
    if isinstance(source, Source) and table.index.isin(source.read.index).all():
        known = [name for name in names if name in source.read]
        read = source.read.loc[table.index, known]
        places = {name: source.places[name] for name in known if read[name].equals(table[name])}
        cells = source.cells.texts(list(places.values()), 1 + max(table.index, default=0))
        for name, place in places.items():
            column = cells[place].to_numpy()[table.index]
            texts[name] = np.array([cell.removesuffix(PAD).strip() for cell in column], object)
    for name in set(names) - set(texts):
        codes, values = pd.factorize(table[name])
        texts[name] = np.array([*map(text_of, values), ""], dtype=object)[codes]
    return pd.DataFrame({name: texts[name] for name in names}, table.index)
