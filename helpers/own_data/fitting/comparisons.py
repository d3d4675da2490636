"""What each adjusted odds ratio compares: two cases that differ in one column of `X`."""

from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from helpers.inputs import Array
from helpers.own_data.fitting.pipeline import feature_in, pairs_in, places


class Comparison(NamedTuple):
    column: str
    where: str  # such as "where sex is f", if a product makes that matter
    value: float  # on a curve, the value that is set against the median; for one unit up, NaN
    before: Array
    after: Array


def comparisons(X: pd.DataFrame) -> list[Comparison]:
    """One unit up in each column or, on a curve, each of a range of values against the median."""
    found = []
    for name, own in places(X).items():
        for j, (where, case) in product(own, _situations(X, name).items()):
            unit, values = np.arange(len(case)) == j, X.iloc[:, j]
            if feature_in(X, name).knots:
                low, median, high = values.quantile([0.01, 0.5, 0.99])
                found += [
                    Comparison(values.name, where, x, case + median * unit, case + x * unit)
                    for x in np.union1d(np.linspace(low, high, 50), median)
                ]
            else:
                found.append(Comparison(values.name, where, np.nan, case, case + unit))
    return found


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
