"""`odds_ratios`: crude and adjusted, each for a step that suits its feature."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.pipeline import make_pipeline

from helpers.inputs import Array
from helpers.own_data.fitting.comparisons import comparisons
from helpers.own_data.fitting.estimates import estimates, reach, standardized
from helpers.own_data.fitting.pipeline import (
    curves_and_products,
    every_level,
    feature_in,
    places,
    two_valued,
)
from helpers.own_data.messages import counted, quoted

LARGEST = 1e4  # an interval that reaches beyond this, or below its inverse, tells nothing
LOGS = ["coefficient", "s.e."]


class OddsRatios(NamedTuple):
    """`adjusted` and `crude` have a row for each column of `X` that has a ratio worth giving.

    In a product, a column has an adjusted row for each of some values of its partner.
    """

    adjusted: pd.DataFrame
    crude: pd.DataFrame
    step: pd.Series
    fit: pd.DataFrame  # the adjusted coefficients for one unit, and their standard errors
    notes: list[str]
    curves: pd.DataFrame  # by column, where and value: a curved feature's ratios against its median

    def table(self) -> pd.DataFrame:
        """The steps and both ratios, as text."""
        crude = self.crude["odds ratio"].rename("crude")
        adjusted = self.adjusted.rename(columns={"odds ratio": "adjusted"})
        ratios = pd.concat([crude, adjusted], axis=1).reindex(self.step.index).dropna(how="all")
        table = ratios.map(
            lambda r: "" if np.isnan(r) else f"{r:,.0f}" if r > 99.9 else f"{r:#.3g}"
        )
        table.insert(0, "step", self.step[table.index].map("{:g}".format))
        return table

    def __str__(self) -> str:
        return "\n".join(self.notes + [self.table().to_string()] * bool(len(self.table())))


def odds_ratios(X: pd.DataFrame, y: ArrayLike, groups: ArrayLike | None = None) -> OddsRatios:
    """Each feature's odds ratio alone and adjusted for the rest, from the complete rows.

    >>> X = pd.DataFrame({"smokes": [0, 0, 0, 1, 1, 1] * 10})
    >>> print(odds_ratios(X, [0, 0, 1, 0, 1, 1] * 10))
    60 of 60 cases are complete.
           step crude adjusted   low  high
    smokes    1  4.00     4.00  1.37  11.7
    """
    complete = X.notna().all(axis=1).to_numpy()
    rows, y = X[complete], np.asarray(y, dtype=float)[complete]
    owners = pd.factorize(np.asarray(np.arange(len(X)) if groups is None else groups)[complete])[0]
    notes = [f"{complete.sum():,} of {len(X):,} cases are complete."]
    if complete.mean() < 0.8:
        gaps = pd.Series({name: X.iloc[:, own[0]].isna().sum() for name, own in places(X).items()})
        notes.append(f"Most gaps are in {counted(gaps[gaps > 0].nlargest(3).items())}.")
    if not 0 < y.sum() < len(y):
        notes.append("There are no odds ratios: they need complete rows of both classes.")
        none = pd.DataFrame(columns=["odds ratio", "low", "high"], dtype=float)
        return OddsRatios(none, none, none["low"], none.reindex(columns=LOGS), notes, none)

    crude = pd.concat(_alone(rows.iloc[:, own], y, owners) for own in places(X).values())
    logs, intercept = _adjusted(rows, y, owners, notes)
    curves = logs.dropna(subset="value").set_index(["column", "where", "value"])
    logs = logs[logs["value"].isna()]
    for name in curves.index.unique("column"):
        notes.append(f"{name!r} is curved, so it has a picture in place of one ratio.")
        crude = crude.drop(name)
    step, width = _steps(X, crude, logs), reach(owners)
    adjusted = _ratios(logs, step, width)
    if len(vague := logs[LOGS].dropna().index.difference(adjusted.index, sort=False)):
        notes.append(
            f"No adjusted ratio for {quoted(vague)}: the interval is too wide to tell anything. "
            "There are too few cases, or the classes are all but separated."
        )
    crude, fit = _ratios(crude, step, width), pd.concat([intercept, logs[LOGS]]).dropna()
    return OddsRatios(adjusted, crude, step, fit, notes, _ratios(curves, 1, width))


def step_of(values: Array) -> float:
    """The largest power of ten that fits in the spread of the middle 80% of the values.

    >>> step_of(np.array([21, 35, 38, 44, 47, 52, 59, 63, 70, 120]))
    10.0
    """
    values = values[~np.isnan(values)]
    spread = np.quantile(values, 0.9, method="lower") - np.quantile(values, 0.1, method="higher")
    if spread <= 0:  # nearly all are alike, so go by how far the others typically differ
        away = abs(values - np.median(values))
        spread = np.median(away[away > 0] if away.any() else [1.0])
    return float(10 ** np.floor(np.log10(spread) + 1e-9))


def _steps(X: pd.DataFrame, crude: pd.DataFrame, logs: pd.DataFrame) -> pd.Series:
    """Each ratio's step: a tenth of the usual one, if that multiplies the odds by over 1,000."""
    steps: dict[str, float] = {}
    for (name, column), whole in zip(X.items(), two_valued(X), strict=True):
        step, own = step_of(column.to_numpy(float)), logs[logs["column"] == name]
        slope = pd.concat([own, crude[crude.index == name]])["coefficient"].abs().max()
        steep = slope * step > np.log(1000) and not whole
        steps |= dict.fromkeys([name, *own.index], step / 10 if steep else step)
    return pd.Series(steps)


def _ratios(logs: pd.DataFrame, step: pd.Series | float, width: float) -> pd.DataFrame:
    step = step[logs.index] if isinstance(step, pd.Series) else step
    slope, half = logs["coefficient"] * step, width * logs["s.e."] * step
    ends = pd.DataFrame({"odds ratio": slope, "low": slope - half, "high": slope + half})
    return np.exp(ends[abs(slope) + half < np.log(LARGEST)])


def _alone(own: pd.DataFrame, y: Array, groups: np.ndarray) -> pd.DataFrame:
    each = np.eye(own.shape[1] + 1)[1:]
    return pd.DataFrame(estimates(own.to_numpy(float), y, groups, each), own.columns, LOGS)


def _adjusted(
    X: pd.DataFrame, y: Array, groups: np.ndarray, notes: list[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each comparison's log ratio, and the intercept. Where one is NaN, the notes say why."""
    asked, terms = comparisons(X), make_pipeline(every_level(X), curves_and_products(X))
    A, found = terms.fit_transform(X), np.full((len(asked) + 1, 2), np.nan)
    labels = [f"{it.column}, {it.where}" if it.where else it.column for it in asked]
    logs = pd.DataFrame([it[:3] for it in asked], labels, ["column", "where", "value"])
    if (n := X.shape[1] + 1) > len(X):
        notes.append(f"No adjusted ratios: there are more columns ({n}) than rows ({len(X)}).")
        logs[LOGS] = np.nan
    else:
        # The intercept is the log-odds at zero. In every difference it cancels.
        after = terms.transform([np.zeros(n - 1), *(it.after for it in asked)])
        after[1:] -= terms.transform([it.before for it in asked])
        sums = np.column_stack([np.arange(len(after)) == 0, after])
        usable, explained = _with_both_classes(X, y, notes)
        found = estimates(A[usable], y[usable], groups[usable], sums)
        logs[LOGS] = found[1:]
        logs.loc[logs["column"].isin(tangled := _tangled(X, notes)), LOGS] = np.nan
        lost = logs.index[logs["s.e."].isna() & ~logs["column"].isin(explained + tangled)].unique()
        if np.isnan(found).all():
            ones, zeros = X[y == 1], X[y == 0]
            alone = quoted(X.columns[(ones.min() > zeros.max()) | (ones.max() < zeros.min())])
            notes.append(
                f"No adjusted ratios: the features separate the classes{alone and ', above all '}"
                f"{alone}. Name fewer in FEATURES, or see lesson 18."
            )
        elif len(lost):
            notes.append(
                f"No adjusted ratio for {quoted(lost)}: the cases that would settle it are "
                "missing, or can all be predicted perfectly. See lesson 18."
            )
    return logs, pd.DataFrame(found[:1], ["(intercept)"], LOGS)


def _with_both_classes(X: pd.DataFrame, y: Array, notes: list[str]) -> tuple[np.ndarray, list[str]]:
    """The rows whose every level has both classes, and the columns that lose their ratio by it."""
    usable, lacking, explained, two = np.full(len(X), True), list[str](), [], two_valued(X)
    for name, own in ((name, own) for name, own in places(X).items() if two[own[0]]):
        block, names = X.iloc[:, own].to_numpy(float), list(X.columns[own])
        if levels := feature_in(X, name).levels:
            sides = {f"{name}={levels[0]}": ~block.any(axis=1)}
            sides |= dict(zip(names, block.T == 1, strict=True))
        else:
            sides = {f"{name}={value:g}": block[:, 0] == value for value in np.unique(block)}
        if all(side.all() or not side.any() for side in sides.values()):
            notes.append(f"No ratio for {name!r}: it is constant in the complete rows.")
            explained += names
            continue
        for level, side in sides.items():
            if not 0 < y[side].sum() < side.sum():
                usable, lacking = usable & ~side, [*lacking, level]
                explained += [level] if level in names else names
    if lacking:
        notes.append(
            f"Among the complete rows, a class is missing for {quoted(lacking)}. Such a level has "
            "no odds ratio, and is no use as a REFERENCE. See lesson 18."
        )
    return usable, explained


def _tangled(X: pd.DataFrame, notes: list[str]) -> list[str]:
    """The columns whose variance the other features all but explain: over 99% of it."""
    Z = standardized(X.to_numpy(float))[0]
    R = Z.T @ Z / len(Z) + 1e-11 * np.eye(Z.shape[1])
    inflation = np.linalg.inv(R).diagonal().copy()
    for own in places(X).values():  # a category's own levels may well explain each other
        inflation[own] /= np.linalg.inv(R[np.ix_(own, own)]).diagonal()
    if tangled := list(X.columns[inflation > 100]):
        notes.append(
            f"No adjusted ratio for {quoted(tangled)}: collinear, or nearly so. A feature that "
            "follows from others cannot change alone. Name one of them in LEAVE_OUT."
        )
    return tangled
