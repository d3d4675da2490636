"""`prepare` and `prepare_study`: a table and its owner's answers become `X` and `y`."""

from textwrap import fill
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from helpers.own_data.declaring import cases
from helpers.own_data.declaring.columns import blanked, with_text
from helpers.own_data.declaring.features import (
    Feature,
    encoded,
    features_of,
    giveaways,
    with_references,
)
from helpers.own_data.declaring.folds import Folds, folds_of, times_in
from helpers.own_data.declaring.profiling import ask, suggested
from helpers.own_data.declaring.settings import Declared, declare, line
from helpers.own_data.messages import MAX_COLUMNS, TableError, listed, quoted


class Study(NamedTuple):
    """A table, ready to fit. Printed, it repeats its owner's answers in words."""

    X: pd.DataFrame
    y: pd.Series
    groups: np.ndarray  # a number for each case, shared by cases that belong together
    folds: Folds
    said: dict[str, list[str]]  # on the "classes", "rows", "features" and "folds"; and "cautions"
    answers: dict[str, list[str]]  # sentences on the "rows" and the "features"
    declared: Declared
    classes: cases.Classes

    @property
    def notes(self) -> list[str]:
        """A sentence for each thing that was done to the table."""
        return [note for notes in self.said.values() for note in notes]

    def __str__(self) -> str:
        return "\n".join(fill(" ".join(sentences), 88) for sentences in self.answers.values())


def prepare(
    table: pd.DataFrame,
    target: Any,
    positive: Any,
    negative: Any = None,
    features: Any = None,
    categorical: Any = None,
    leave_out: Any = None,
    *,
    numeric: Any = None,
    missing: Any = None,
) -> tuple[pd.DataFrame, pd.Series, list[str]]:
    """Numeric features `X`, 0/1 labels `y`, and notes, for rows that are one independent case each.

    >>> table = pd.DataFrame({"id": [7, 8, 9, 10], "town": list("abba"), "ill": list("yynn")})
    >>> X, y, notes = prepare(table, "Ill", "Y", features=["town"])
    >>> X.to_dict("list"), y.tolist()
    ({'town=b': [0.0, 1.0, 1.0, 0.0]}, [1, 1, 0, 0])
    """
    declared, notes = declare(table, target, locals()), list[str]()
    if features is None:
        raise TableError(
            "Say which columns describe a case, and are known before its outcome is. Strike any "
            "id out of this draft, and pass it to prepare (in lesson 14, it is FEATURES):"
            + line("features", suggested(table, declared)[0])
        )
    table = with_text(table, declared.categorical)
    classes = cases.classes_of(table, declared, positive, negative)
    rows, y = cases.cases_in(cases.tally_of(table, declared, classes, notes))
    values, recipe = features_of(table, declared, rows, notes)
    X = _table_of(values, recipe, table, declared, notes)
    return X, pd.Series(y, X.index, name=declared.target), notes + giveaways(values, y)


def prepare_study(
    table: pd.DataFrame,
    target: Any,
    positive: Any,
    negative: Any = None,
    features: Any = None,
    categorical: Any = None,
    leave_out: Any = None,
    *,
    numeric: Any = None,
    missing: Any = None,
    reference: Any = None,
    group: Any = None,
    count: Any = None,
    out_of: Any = None,
    time: Any = None,
    curves: Any = None,
    products: Any = None,
) -> Study:
    """`X` and `y` with their groups and folds, or a TableError that lists each open question.

    >>> table = pd.DataFrame({"town": list("ab"), "ill": [5, 7], "asked": [14, 10]})
    >>> answers = dict(features=True, categorical=[], missing={}, group=False, out_of="asked")
    >>> prepare_study(table, "ill", None, **answers).notes[:2]
    ["Class 1 is the cases that 'ill' counts (12).", "Class 0 is the rest (12), out of 'asked'."]
    """
    declared = declare(table, target, settings := dict(locals()))
    ask(table, declared, settings)
    said: dict[str, list[str]] = {"classes": [], "rows": [], "features": [], "folds": []}
    texts = with_text(table, declared.categorical + declared.group)
    owners = texts[declared.group]
    for name in set(declared.group) - set(declared.categorical):
        texts[name] = table[name]  # as a feature too, it holds what the profile says
    classes = cases.classes_of(texts, declared, positive, negative)
    tally = cases.tally_of(texts, declared, classes, said["classes"])
    rows, y = cases.cases_in(tally)
    if len(set(y)) < 2:
        raise TableError(" ".join(["Two classes are needed.", *said["classes"]]))
    if declared.count or declared.out_of:
        cases.refuse_totals(texts, declared, tally, said["rows"])
    groups = np.arange(len(y))
    if declared.group:
        groups = pd.factorize(cases.groups_of(owners, declared, said["rows"])[rows])[0]
        _check_groups(groups, owners, declared)
    values, recipe = features_of(texts, declared, rows, said["features"])
    recipe = with_references(recipe, values, y, declared.reference)
    X = _table_of(values, recipe, table, declared, said["features"])
    X.attrs |= {"products": declared.products, "numeric": declared.numeric}
    groups = cases.numbered(X.to_numpy()) if group is True else groups
    times = None
    if declared.time:
        (name,) = declared.time
        times = times_in(blanked(table[name], declared.missing.get(name, [])).iloc[rows])
    folds = folds_of(y, groups, times, said["folds"])
    said["cautions"] = giveaways(values, y)
    if np.bincount(y).min() < 10 * X.shape[1]:
        said["cautions"].append(
            "Caution: the smaller class has under ten cases for each weight, so all is rough."
        )
    answers = _in_words(table, declared, recipe, groups)
    y = pd.Series(y, X.index, name=declared.target)
    return Study(X, y, groups, folds, said, answers, declared, classes)


def _check_groups(groups: np.ndarray, owners: pd.DataFrame, declared: Declared) -> None:
    if groups.max() + 1 == len(groups):
        raise TableError(
            f"No two cases share a value of {quoted(declared.group)}, so it groups nothing. If ids "
            "look like P01-visit2, or stand only on a person's first row, add a column for the "
            "person to the file, fill it in on every row, and name that in GROUP. If no two rows "
            "belong together, type:\n      GROUP = False"
        )
    whose = owners.nunique().idxmax()
    if whose in declared.features and not declared.vouches_for(whose):
        raise TableError(
            f"{whose!r} says whose row it is, which tells nothing about someone new. Type:"
            + line("FEATURES", [name for name in declared.features if name != whose])
            + "Only if it describes a case too, as a dose would, name it in NUMERIC or CATEGORICAL."
        )


def _table_of(
    values: dict[Any, pd.Series],
    recipe: dict[Any, Feature],
    table: pd.DataFrame,
    declared: Declared,
    notes: list[str],
) -> pd.DataFrame:
    """`X`, with what new rows will need in its attrs, and notes on the other columns."""
    others = list(table.columns.drop(declared.target))
    used = declared.features + declared.count + declared.out_of
    if unused := [name for name in others if name not in used]:
        notes.append(f"Left out {quoted(unused, 20)}.")
    for name, feature in recipe.items():
        if feature.levels:
            first, *rest = feature.levels
            notes.append(f"{name!r} holds categories: {quoted(rest)}, compared with {first!r}.")
    X = encoded(values, recipe, notes)
    X.attrs = {"recipe": recipe, "others": others, "decimal": table.attrs.get("decimal")}
    return X


def _in_words(
    table: pd.DataFrame, declared: Declared, recipe: dict[Any, Feature], groups: np.ndarray
) -> dict[str, list[str]]:
    """The answers to the five questions, and the curves and products."""
    m, people = len(groups), groups.max() + 1
    counts = " + ".join(map(repr, declared.count + declared.out_of))
    whose = f"share {quoted(declared.group)}" if declared.group else "are identical"
    grouped = f"groups: rows that {whose} belong together" * bool(people < m)
    rows = [
        f"{table.attrs.get('file', 'The table')} has {len(table):,} rows.",
        f"Each stands for as many cases as {counts} says." if counts else "Each is one case.",
        f"{m:,} cases are used, from {people:,} people or",
        f"{grouped or 'things, taken as independent'}.",
    ]
    amounts = quoted((name for name in recipe if not recipe[name].levels), MAX_COLUMNS)
    names = quoted((name for name in recipe if recipe[name].levels), MAX_COLUMNS)
    codes = [f"{quoted(codes)} in {name!r}" for name, codes in declared.missing.items() if codes]
    features = [
        f"Features that are amounts: {amounts or 'none'}. Categories: {names or 'none'}.",
        f"Unknown is written {listed(codes)}." if codes else "No code stands for unknown.",
        *(f"{name!r} gets a curve." for name in declared.curves),
        *(f"{a!r} and {b!r} get a product." for a, b in declared.products),
    ]
    return {"rows": rows, "features": features}
