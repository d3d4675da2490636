"""`prepare_new`: new rows as the columns of `X`, unless they seem to be in other units."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from helpers.own_data.declaring import cases
from helpers.own_data.declaring.columns import (
    blanked,
    key_of,
    numbers_in,
    strays,
    with_text,
)
from helpers.own_data.declaring.features import Feature, encoded
from helpers.own_data.declaring.settings import find, line
from helpers.own_data.declaring.study import Study
from helpers.own_data.messages import TableError, listed, quoted, text_of
from helpers.own_data.reading.typed import as_typed


def prepare_new(table: pd.DataFrame, X: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """New rows, with the columns of the `X` that `prepare` returned. They need no target.

    >>> from helpers import prepare
    >>> table = pd.DataFrame({"town": list("abba"), "ill": [1, 1, 0, 0]})
    >>> X, y, _ = prepare(table, "ill", 1, features=True)
    >>> prepare_new(pd.DataFrame({"Town": ["B", "c"]}), X)[0].to_dict("list")
    {'town=b': [1.0, nan]}
    """
    if "recipe" not in getattr(X, "attrs", {}):
        raise TableError("The second argument must be the X that prepare returned.")
    recipe, notes, values = X.attrs["recipe"], list[str](), {}
    known = _known_as(table, X)
    if list(known) != list(table):
        notes.append("With no header, the columns were taken in the old order, less the target.")
    own = {name: known[find(name, known)] for name in recipe}
    typed = as_typed(table, [own[name] for name in recipe if recipe[name].levels])
    for name, feature in recipe.items():
        raw = table[own[name]]
        if feature.levels:
            values[name] = _categories(name, raw, typed[own[name]], feature, notes)
        else:
            values[name] = _numbers(name, raw, feature, X.attrs, notes)
    return encoded(values, recipe, notes)[X.columns], notes


def _known_as(table: pd.DataFrame, X: pd.DataFrame) -> dict[Any, Any]:
    """Each new column, by its old name."""
    bare = list(table) == [f"column {i + 1}" for i in range(len(X.attrs["others"]))]
    return dict(zip(X.attrs["others"] if bare else table, table, strict=True))


def levels_of(cells: Iterable[Any], feature: Feature) -> dict[Any, str]:
    """The level that each cell means, if it means one."""
    key = text_of if feature.exact else key_of
    known = {key(level): level for level in feature.levels}
    return {cell: known[key(cell)] for cell in cells if key(cell) in known}


def _categories(
    name: Any, raw: pd.Series, typed: pd.Series, feature: Feature, notes: list[str]
) -> pd.Series:
    """A level comes before a mark for a gap, so NA stays North America if it was that before."""
    values = typed.map(levels_of(typed.unique(), feature))
    filled = blanked(typed, feature.codes, feature.exact).notna() & raw.notna() & (typed != "")
    if len(unseen := typed[filled & values.isna()].unique()):
        if values.isna().all() and len(unseen) > 1 and len(raw) >= 10:
            raise TableError(
                f"The model knows {name!r} as {quoted(feature.levels)}, but the new rows have only "
                f"{quoted(unseen)}. Spell them alike in both tables, or leave the column out."
            )
        notes.append(f"In {name!r}, never seen before, so taken as missing: {quoted(unseen)}.")
    return values.astype(object).astype(pd.CategoricalDtype(feature.levels))


def _numbers(
    name: Any, raw: pd.Series, feature: Feature, old: dict[Any, Any], notes: list[str]
) -> pd.Series:
    if old["decimal"] == "," and raw.name in raw.attrs.get("unproven", []):
        raise TableError(
            f"The first table had decimal commas. Does a point under {name!r} mark thousands? "
            'Set decimal="," or decimal=".". In lesson 14: NEW_READING = {"decimal": ","}.'
        )
    found = numbers_in(filled := blanked(raw, feature.codes), raw.attrs, surely=True)
    if found is None or np.isinf(found[0]).any():
        odd = quoted(strays(filled.dropna().unique())) or "mixed formats"
        raise TableError(f"{name!r} must hold numbers, but has {odd}. Correct those.")
    values, unit, (low, _, high) = blanked(found[0], feature.codes), found[1], feature.seen
    if _units_clash(feature, unit, values):
        was, now = (f"in {each!r}" if each else "bare numbers" for each in (feature.unit, unit))
        raise TableError(
            f"{name!r} was {was} in the first table, from {low:g} to {high:g}, and is {now} in the "
            f"new one, from {values.min():g} to {values.max():g}. Write them alike in both."
        )
    if name not in old.get("numeric", [name]) and len(far := _far_outside(values, feature)):
        raise TableError(
            f"The model has seen {name!r} only from {low:g} to {high:g}, and {len(far):,} new "
            f"row(s) are unlike those: {listed(map(text_of, far.unique()), 4)}. If they are in "
            "other units, correct the file. If that is a code, name it in MISSING. If they are "
            "real, and a guess will do, type:" + line("NUMERIC", [*old["numeric"], name])
        )
    if len(outside := values[(values < low) | (values > high)]):
        notes.append(
            f"In {name!r}, the model has seen only {low:g} to {high:g}, and "
            f"{len(outside):,} new row(s) lie outside that: {listed(map(text_of, outside), 3)}."
        )
    return values


def _units_clash(feature: Feature, unit: str, values: pd.Series) -> bool:
    """Whether the two tables name different units, or one has 5% where the other may have 0.05."""
    if unit and feature.unit:
        return unit != feature.unit
    if unit == "%":
        return feature.seen[-1] <= 1
    return feature.unit == "%" and bool(0 < values.abs().max() <= 1 < feature.seen[-1])


def _far_outside(values: pd.Series, feature: Feature) -> pd.Series:
    """The values, if most lie outside the old range, or else those as far out as it is wide.

    Zero is the same in every unit, so it is not counted. One or two values cannot show a shift,
    so they get half of the room.
    """
    low, least, high = feature.seen
    sizes = values[values != 0].dropna()
    outside = sizes[~sizes.between(least, high)]
    if len(outside) >= 3 and 2 * len(outside) > len(sizes):
        return outside
    room = 1 if len(sizes) >= 3 else 0.5
    far = ~values.dropna().between(low - room * (high - low), high + room * (high - low))
    if low > 0:  # the range is also as wide as its ends' ratio
        far |= values.dropna().between(0, low * low / high, "neither")
    return values.dropna()[far]


def new_cases(table: pd.DataFrame, study: Study, notes: list[str]) -> tuple[np.ndarray, ...]:
    """Among new rows, each case with a known outcome: the position of its row, class and group."""
    names = {key_of(name): own for name, own in _known_as(table, study.X).items()}
    old = study.declared
    own = {name: names.get(key_of(name)) for name in [old.target, *old.count, *old.out_of]}
    if any(own[name] is None for name in [old.target, *old.out_of]):
        return (np.array([], dtype=int),) * 3
    own |= {name: names.get(key_of(name)) for name in old.group}
    if lacking := [name for name in own if own[name] is None]:
        notes.append(f"With no {quoted(lacking)}, each new row counts as one independent case.")
    texts = with_text(table, [own[n] for n in own if own[n] and n in old.group + old.categorical])
    texts = pd.DataFrame({name: texts[own[name]] for name in own if name not in lacking})
    declared = replace(old, count=[name for name in old.count if name not in lacking])
    rows, y = cases.cases_in(cases.tally_of(texts, declared, study.classes, notes))
    grouped = old.group and not set(old.group) & set(lacking)
    groups = cases.groups_of(texts[old.group], old, notes)[rows] if grouped else np.arange(len(y))
    return rows, y, groups
