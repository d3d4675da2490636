"""What each adjusted odds ratio compares: two cases that differ in one column of `X`."""

from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from helpers.inputs import Array
from helpers.own_data.fitting.pipeline import feature_in, pairs_in, places


def comparisons(X: pd.DataFrame) -> tuple[pd.DataFrame, Array, Array]:
    """One unit up in each column or, on a curve, each of a range of values against the median.

    Each has its "column", the "where" that a product calls for, a curve's "value", and two cases.
    """
    found, units = [], np.eye(X.shape[1])
    for name, own in places(X).items():
        for j, (where, case) in product(own, _situations(X, name).items()):
            start, ends = 0, {np.nan: 1}
            if feature_in(X, name).knots:
                low, start, high = X.iloc[:, j].quantile([0.01, 0.5, 0.99])
                ends = {x: x for x in np.union1d(np.linspace(low, high, 50), start)}
            for value, end in ends.items():
                cases = case + start * units[j], case + end * units[j]
                found.append((X.columns[j], where, value, *cases))
    table = pd.DataFrame(found, columns=["column", "where", "value", "before", "after"])
    table.index = [f"{column}, {where}" if where else column for column, where, *_ in found]
    return table, np.stack(table.pop("before")), np.stack(table.pop("after"))


def _situations(X: pd.DataFrame, name: Any) -> dict[str, Array]:
    """A case for each combination of the feature's partners in products. All else is 0."""
    partners = [b if a == name else a for a, b in pairs_in(X) if name in (a, b)]
    situations = {}
    for chosen in product(*(_values(X, partner).items() for partner in partners)):
        where = " and ".join(label for label, _ in chosen)
        situations[where and f"where {where}"] = sum((c for _, c in chosen), np.zeros(X.shape[1]))
    return situations


def _values(X: pd.DataFrame, name: Any) -> dict[str, Array]:
    """Each level of a category, or a low, a middle and a high value of a number."""
    units = np.eye(X.shape[1])[own := places(X)[name]]
    if levels := feature_in(X, name).levels:
        cases = zip(levels, [0 * units[0], *units], strict=False)
        return {f"{name} is {level}": case for level, case in cases}
    column = X.iloc[:, own[0]]
    values = np.unique(column.quantile([0.1, 0.5, 0.9], interpolation="nearest"))
    values = values if len(values) > 1 else np.array([column.min(), column.max()])
    return {f"{name} is {value:.10g}": value * units[0] for value in values}
