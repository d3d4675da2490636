"""What a table's owner has declared, under the table's own spelling of each name."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from math import isfinite
from numbers import Real
from typing import Any

import pandas as pd

from helpers.own_data.declaring.columns import key_of
from helpers.own_data.messages import TableError, listed, quoted

LISTS = "features categorical numeric leave_out group count out_of time curves"


@dataclass(frozen=True)
class Declared:
    """The settings. Each that names columns is a list, which may be empty."""

    target: Any
    features: list[Any]  # all that were asked for, and are not left out
    categorical: list[Any]
    numeric: list[Any]
    leave_out: list[Any]
    group: list[Any]
    count: list[Any]
    out_of: list[Any]
    time: list[Any]
    curves: list[Any]
    products: list[list[Any]]
    missing: dict[Any, list[Any]]
    reference: dict[Any, Any]

    def vouches_for(self, name: Any) -> bool:
        """Whether the owner has said what the column holds, which overrules a refusal."""
        return name in self.categorical + self.numeric


def declare(table: pd.DataFrame, target: Any, settings: dict[str, Any]) -> Declared:
    """The settings, checked against the table and against each other."""
    if table.columns.has_duplicates:
        find(table.columns[table.columns.duplicated()][0], table)
    target = find(target, table)
    lists = {name: _columns(table, settings.get(name)) for name in LISTS.split()}
    for name, columns in lists.items():
        one, may_be_true = name in ("count", "time"), name in ("features", "group")
        if (settings.get(name) is True and not may_be_true) or (one and len(columns) > 1):
            raise TableError(f"{name.upper()} takes {'one column' if one else 'columns'}, by name.")
        if target in columns and (one or may_be_true):
            hint = " If it counts the cases of class 1, set OUT_OF." * (name == "count")
            raise TableError(f"{target!r} is the target, so it cannot be in {name.upper()}.{hint}")
    if lists["count"] and lists["out_of"]:
        raise TableError("COUNT and OUT_OF both say how many cases a row has. Keep only one.")
    if both := [name for name in lists["categorical"] if name in lists["numeric"]]:
        raise TableError(f"{quoted(both)} cannot be in both CATEGORICAL and NUMERIC.")
    design = lists["group"] + lists["count"] + lists["out_of"] + lists["time"]
    if settings["features"] is True:
        aside = [target, *design, *table.attrs.get("scratch", [])]
        lists["features"] = [name for name in table if name not in aside]
    never = lists["leave_out"] + lists["count"] + lists["out_of"]
    lists["features"] = [name for name in lists["features"] if name not in never]
    return Declared(
        target,
        **lists,
        products=_pairs(table, settings.get("products")),
        missing=_codes(table, target, settings.get("missing"), design),
        reference=_references(table, settings.get("reference")),
    )


def several(values: Any) -> list[Any]:
    """A setting as a list, whether it was given as one value, as many, or not at all."""
    given = values if pd.api.types.is_list_like(values) else [values]
    return [value for value in given if pd.isna(value) is not True]


def find(name: Any, names: Iterable[Any]) -> Any:
    """The table's own spelling of a column's name."""
    names = list(names)
    found = [c for c in names if c == name] or [c for c in names if key_of(c) == key_of(name)]
    if len(found) > 1:
        raise TableError(f"Several columns are called {name!r}. Rename all but one.")
    if not found:
        known = {key_of(column): repr(column) for column in names}
        near = get_close_matches(key_of(name), known) or known
        raise TableError(f"No column is called {name!r}. Is it {listed(map(known.get, near), 40)}?")
    return found[0]


def line(setting: str, value: Any) -> str:
    """A line for the settings cell. JSON writes lists and text as Python does."""
    return f"\n      {setting} = {json.dumps(value, ensure_ascii=False, default=str)}\n"


def check_costs(c_fp: Any, c_fn: Any) -> None:
    """Refuse costs from which no threshold follows."""
    for name, cost in [("C_FP", c_fp), ("C_FN", c_fn)]:
        if not isinstance(cost, Real) or not isfinite(cost) or cost < 0:
            raise TableError(
                f"{name} must be one number, zero or more, and it is {cost!r}. Write it with no "
                "comma, quotes or unit, as in 10000 or 2.5."
            )
    if c_fp == c_fn == 0:
        raise TableError("C_FP and C_FN are both 0, so no threshold is better than any other.")


def _columns(table: pd.DataFrame, names: Any) -> list[Any]:
    found = [] if isinstance(names, bool) else [find(name, table) for name in several(names)]
    return list(dict.fromkeys(found))


def _pairs(table: pd.DataFrame, products: Any) -> list[list[Any]]:
    pairs = [_columns(table, pair) for pair in several(products or None)]
    if any(len(pair) != 2 for pair in pairs):
        raise TableError('PRODUCTS is a list of pairs of columns, as in [("age", "sex")].')
    return list({frozenset(pair): pair for pair in pairs}.values())


def _codes(table: pd.DataFrame, target: Any, missing: Any, design: list[Any]) -> dict[Any, Any]:
    """MISSING, column by column. A plain list spares the design, and a target of two values."""
    if isinstance(missing, dict):
        return {find(name, table): several(codes) for name, codes in missing.items()}
    if missing is True:
        raise TableError('MISSING says which values mean unknown, as in {"age": [999]}.')
    codes = [] if missing is False else several(missing)
    spared = design + [target] * (table[target].nunique() <= 2)
    return {name: codes for name in table if codes and name not in spared}


def _references(table: pd.DataFrame, reference: Any) -> dict[Any, Any]:
    if reference and not isinstance(reference, dict):
        raise TableError('REFERENCE pairs a column with a level, as in {"ward": "north"}.')
    return {find(name, table): level for name, level in (reference or {}).items()}
