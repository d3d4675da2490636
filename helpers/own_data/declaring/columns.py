"""One column, as numbers or as categories."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from helpers.own_data.messages import listed, text_of
from helpers.own_data.reading.numbers import CODE, SYMBOL, as_numbers, is_gap, read_numbers
from helpers.own_data.reading.typed import as_typed

FEW = 6  # so few different numbers make good categories
AMOUNT = re.compile(r"[-+−<>≤≥~≈=( ]*[.,]?\d[\d.,]*(\D*|\D+m2)")  # 80, <5, 80 kg, but not 20-24
WRAPPED = re.compile(r"([^\W\d]+[./]? ?)?(\d(?:[\d.,]*\d)?)([,./]-)?")  # RM127, or 127,-


def key_of(value: Any) -> str:
    """A name or a value without case, spaces, a full stop, or a number's form."""
    text = unicodedata.normalize("NFKC", text_of(value)).casefold()
    if re.fullmatch(r"(([a-z])\2)+", text):  # genotypes, such as AA and Aa, differ only in case
        return f"{text}\0{text_of(value)}"
    number = re.fullmatch(r"(?=.{1,16}$)[-+]?(\d{1,15}|\d*\.\d+|\d+\.)", text)
    return text_of(float(text) + 0) if number else re.sub(r"\s|(?<=[^\W\d])\.$", "", text)


def matching(values: Iterable[Any], cells: Iterable[Any], exact: bool) -> list[Any]:
    """The cells that a setting's values mean. If `exact`, text means only the very same text."""
    texts = {value for value in values if exact and isinstance(value, str)}
    keys = {key_of(value) for value in values if value not in texts}
    return [cell for cell in cells if cell in texts or (keys and key_of(cell) in keys)]


def with_text(table: pd.DataFrame, names: list[Any]) -> pd.DataFrame:
    """The table, with these columns as they were typed. Their gaps stay gaps."""
    table = table.copy(deep=False)
    for name, cells in as_typed(table, list(dict.fromkeys(names))).items():
        table[name] = cells.where(table[name].notna().to_numpy() & (cells != "").to_numpy()).array
    return table


def blanked(column: pd.Series, codes: list[Any], exact: bool = False) -> pd.Series:
    """The column with a gap wherever it holds one of the codes."""
    if not codes:
        return column
    if column.dtype.kind in "iuf":
        return column.mask(column.isin(as_amounts(codes, column.attrs)))
    return column.mask(column.isin(matching(codes, column.dropna().unique(), exact)))


def as_amounts(codes: list[Any], read: dict[Any, Any]) -> list[float]:
    """The codes that are numbers. One in quotes, such as "99,9" or "999%", is read as a cell is."""
    found = []
    for code in codes:
        marks = read.get("decimal", "") if isinstance(code, str) else "."
        found.append(read_numbers("", [text_of(code)], marks, told=True, words=True))
    return [float(each.values[0]) for each in found if each]


def categories(column: pd.Series, exact: bool, notes: list[str]) -> pd.Series:
    """Sorted categories. Unless `exact`, "Yes" and "yes" are one, under the commoner spelling."""
    spellings: dict[str, str] = {}
    seen, key = column.astype(object).value_counts().index, text_of if exact else key_of
    names = {value: spellings.setdefault(key(value), text_of(value)) for value in seen}
    if merged := [f"{text_of(v)!r} as {name!r}" for v, name in names.items() if text_of(v) != name]:
        notes.append(
            f"In {column.name!r}, read {listed(merged)}. If they differ, name it in CATEGORICAL."
        )
    levels = sorted(filter(None, spellings.values()), key=lambda level: (key_of(level), level))
    if levels and (numbers := as_numbers(levels)) is not None:
        levels = [levels[i] for i in np.argsort(numbers, kind="stable")]
    values = column.astype(object).map({value: name for value, name in names.items() if name})
    return values.astype(pd.CategoricalDtype(levels))


def numbers_in(raw: pd.Series, read: dict[Any, Any], surely: bool) -> tuple[pd.Series, str] | None:
    """The column as floats, and its unit, or None if it holds anything else.

    `read` is what `read_table` recorded. Unless the column `surely` holds amounts, 007 stays
    text, and so do a few doses such as "10 mg".
    """
    if raw.dtype.kind in "biuf":
        return raw.astype(float), read.get("units", {}).get(raw.name, "")
    cells = {c: text_of(c) for c in raw.dropna().unique()}
    cells = {c: text for c, text in cells.items() if not is_gap(text, read.get("gaps"))}
    texts, around = list(cells.values()), ""
    if not surely and (raw.dtype == "category" or any(map(CODE.fullmatch, texts))):
        return None
    if not texts:
        return pd.Series(np.nan, raw.index, name=raw.name), ""
    marks, told = read.get("decimal", ""), read.get("told", False)
    numbers = read_numbers(raw.name, texts, marks, told, words=surely or len(texts) > FEW)
    if numbers is None and surely and all(found := list(map(WRAPPED.fullmatch, texts))):
        parts = [each.groups("") for each in found if each]
        around, *others = {(before + after).strip() for before, _, after in parts}
        numbers = None if others else read_numbers(raw.name, [p[1] for p in parts], marks, told)
    if numbers is None:
        return None
    values = raw.astype(object).map(dict(zip(cells, numbers.values, strict=True)))
    return values.astype(float), numbers.unit or around


def strays(cells: Iterable[Any]) -> list[str]:
    """The cells that are not written as the commonest kind of amount among them is."""
    texts = pd.Series(list(map(text_of, cells)), dtype=object)
    forms = texts.str.replace(r"[-+−]?\.?\d[\d.,]*", "0", regex=True)
    usual = forms[texts.map(is_amount).astype(bool)].mode()
    return texts[~forms.isin(usual[:1])].tolist()


def is_amount(cell: str) -> bool:
    """Whether the cell is one number, perhaps with a bound, a currency or a unit."""
    return bool(AMOUNT.fullmatch(SYMBOL.sub("", cell)))


def has_words_among_numbers(cells: Iterable[Any]) -> bool:
    """Whether text that cannot be read as numbers holds too many of them to be categories."""
    texts = list(map(text_of, cells))
    return sum(map(is_amount, texts)) > FEW and not all(map(str.isdigit, texts))
