"""The steps from `X` to the columns that get a weight.

Each is made of scikit-learn's, NumPy's and SciPy's own parts, so a saved model loads without
`helpers`. Each leaves the columns that it was given in their places.
"""

from functools import partial
from itertools import groupby, product
from operator import methodcaller
from typing import Any

import numpy as np
import pandas as pd
from scipy.interpolate import CubicHermiteSpline, CubicSpline
from sklearn.compose import ColumnTransformer
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from helpers.own_data.declaring.features import Feature, names_in_X


def places(X: pd.DataFrame) -> dict[Any, list[int]]:
    """For each column of the table, the positions of its columns in `X`."""
    recipe = X.attrs.get("recipe", {})
    source = {own: name for name, feature in recipe.items() for own in names_in_X(name, feature)}
    found: dict[Any, list[int]] = {}
    for position, name in enumerate(X.columns):
        found.setdefault(source.get(name, name), []).append(position)
    return found


def feature_in(X: pd.DataFrame, name: Any) -> Feature:
    """A column's recipe. One that was added to `X` by hand is a plain number."""
    return X.attrs.get("recipe", {}).get(name, Feature([]))


def pairs_in(X: pd.DataFrame) -> list[list[Any]]:
    """The pairs of features that get a product."""
    return [pair for pair in X.attrs.get("products", []) if set(pair) <= set(places(X))]


def calls(*functions: Any) -> Any:
    """A step that calls each function on the result of the one before."""
    return make_pipeline(*map(FunctionTransformer, functions))


def every_level(X: pd.DataFrame) -> Any:
    """A step that gives each category's reference level a column too.

    Without one, the penalty would pull every level toward whichever is spelled first. Two levels
    need only one column, since the other would be its mirror image.
    """
    rest = calls(methodcaller("sum", axis=1, keepdims=True), partial(np.subtract, 1))
    added = [(rest, own) for own in places(X).values() if len(own) > 1]
    return make_pipeline(FunctionTransformer(partial(np.asarray, dtype=float)), _adding(added))


def fill_gaps(X: pd.DataFrame) -> Any:
    """A step after `every_level`. A gap gets its column's median, or its mean if it has two values.

    So a gap in a category gets a little of each level, by how common that is.
    """
    means = [*two_valued(X), *(True for own in places(X).values() if len(own) > 1)]
    parts = [
        (SimpleImputer(strategy="mean" if mean else np.median, keep_empty_features=True), list(own))
        for mean, own in groupby(range(len(means)), means.__getitem__)
    ]
    return side_by_side(parts)


def two_valued(X: pd.DataFrame) -> np.ndarray:
    """Whether each column has at most two values."""
    A = X.to_numpy(float)
    return ~((A > np.fmin.reduce(A)) & (A < np.fmax.reduce(A))).any(axis=0)


def mark_gaps(X: pd.DataFrame) -> Any:
    """A step that gives each feature with gaps a column, which is 1 where it has one."""
    gappy = X.isna().any().to_numpy()
    firsts = [own[0] for own in places(X).values() if gappy[own[0]]]
    return side_by_side([(MissingIndicator(features="all"), firsts)])


def curves_and_products(X: pd.DataFrame) -> Any:
    """A step after `every_level`, which adds the columns for CURVES and PRODUCTS."""
    own, means = places(X), X.mean().tolist()
    added: list[tuple[Any, Any]] = []
    for name, positions in own.items():
        if knots := feature_in(X, name).knots:
            added.append((calls(_bends(np.array(knots))), positions[0]))
        if len(positions) > 1:  # the reference's column
            means.append(1 - sum(means[i] for i in positions))
            own[name] = [*positions, len(means) - 1]
    for a, b in pairs_in(X):  # centered, or the penalty would depend on where zero lies
        pairs = np.array(list(product(own[a], own[b])))
        take, center = methodcaller("take", pairs, axis=1), partial(np.add, -np.take(means, pairs))
        added.append((calls(take, center, methodcaller("prod", axis=2)), slice(0, len(means))))
    return _adding(added)


def _bends(knots: np.ndarray) -> CubicHermiteSpline:
    """For each inner knot, the natural spline that is 1 there and 0 at the other knots."""
    spline = CubicSpline(knots, np.eye(len(knots))[:, 1:-1], bc_type="natural")
    points = np.r_[knots[0] - np.ptp(knots), knots, knots[-1] + np.ptp(knots)]
    nearest = points.clip(knots[0], knots[-1])  # beyond the last knots it goes straight on
    slopes = spline(nearest, 1)
    heights = spline(nearest) + slopes * (points - nearest)[:, None]
    return CubicHermiteSpline(points, heights, slopes)


def side_by_side(parts: list[tuple[Any, Any]]) -> ColumnTransformer:
    """A step that gives each part its columns, and joins the results."""
    return ColumnTransformer([(str(i), *part) for i, part in enumerate(parts)])


def _adding(parts: list[tuple[Any, Any]]) -> Any:
    given = ("passthrough", slice(0, None))
    return side_by_side([given, *parts]) if parts else FunctionTransformer()
