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
VAGUE = "the interval is too wide to tell anything, as it is with few cases, or near separation."
TANGLED = (
    "collinear, or nearly so. A feature that follows from others cannot change alone. "
    "Name one of them in LEAVE_OUT."
)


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
        table = self.table()
        return "\n".join(self.notes + [table.to_string()] * bool(len(table)))


def odds_ratios(X: pd.DataFrame, y: ArrayLike, groups: ArrayLike | None = None) -> OddsRatios:
    """Each feature's odds ratio alone and adjusted for the rest, from the complete rows.

    >>> X = pd.DataFrame({"smokes": [0, 0, 0, 1, 1, 1] * 10})
    >>> print(odds_ratios(X, [0, 0, 1, 0, 1, 1] * 10))
    60 of 60 cases are complete, with no gap.
           step crude adjusted   low  high
    smokes    1  4.00     4.00  1.37  11.7
    """
    complete = X.notna().all(axis=1).to_numpy()
    rows, y = X[complete], np.asarray(y, dtype=float)[complete]
    owners = pd.factorize(np.asarray(np.arange(len(X)) if groups is None else groups)[complete])[0]
    notes = [f"{complete.sum():,} of {len(X):,} cases are complete, with no gap."]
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
    logs, crude = logs[logs["value"].isna()], crude.drop(curved := curves.index.unique("column"))
    notes += [f"{name!r} is curved, so no one ratio describes it." for name in curved]
    step, width = _steps(X, crude, logs), reach(owners)
    adjusted, crude = (_ratios(each, step[each.index], width) for each in (logs, crude))
    if len(vague := logs[LOGS].dropna().index.difference(adjusted.index, sort=False)):
        notes.append(f"No adjusted ratio for {quoted(vague)}: {VAGUE}")
    fit = pd.concat([intercept, logs[LOGS]]).dropna()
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
    logs, before, after = comparisons(X)
    logs[LOGS], intercept = np.nan, pd.DataFrame(np.nan, ["(intercept)"], LOGS)
    if (n := X.shape[1] + 1) > len(X):
        notes.append(f"No adjusted ratios: there are more columns ({n}) than rows ({len(X)}).")
        return logs, intercept
    terms = make_pipeline(every_level(X), curves_and_products(X)).fit(X[:1].to_numpy()).transform
    # The intercept is the log-odds at zero. In every difference it cancels.
    sums = np.vstack([terms(0 * before[:1]), terms(after) - terms(before)])
    sums = np.column_stack([np.arange(len(sums)) == 0, sums])
    usable, reasons = _with_both_classes(X, y)
    found = estimates(terms(X.to_numpy())[usable], y[usable], groups[usable], sums)
    intercept[LOGS], logs[LOGS] = found[:1], found[1:]
    reasons |= dict.fromkeys(tangled := _tangled(X), TANGLED)
    logs.loc[logs["column"].isin(tangled), LOGS] = np.nan
    if np.isnan(found).all():
        ones, zeros = X[y == 1], X[y == 0]
        alone = quoted(X.columns[(ones.min() > zeros.max()) | (ones.max() < zeros.min())])
        notes.append(
            f"No adjusted ratios: the features separate the classes{alone and ', above all '}"
            f"{alone}. Name fewer in FEATURES, or see lesson 18."
        )
        return logs, intercept
    lost = logs.loc[logs["s.e."].isna(), "column"].map(reasons).astype(object)
    lost = lost.fillna("the cases that would settle it are missing, or separated. See lesson 18.")
    for why, labels in lost.groupby(lost, sort=False):
        notes.append(f"No adjusted ratio for {quoted(labels.index.unique())}: {why}")
    return logs, intercept


def _with_both_classes(X: pd.DataFrame, y: Array) -> tuple[np.ndarray, dict[str, str]]:
    """The rows whose every level has both classes, and why some columns may have no ratio."""
    usable, reasons, two = np.full(len(X), True), dict[str, str](), two_valued(X)
    for name, own in places(X).items():
        if not two[own].all():
            continue
        codes, levels = X.iloc[:, own] @ np.arange(1, len(own) + 1), feature_in(X, name).levels
        shares = pd.Series(y).groupby(codes.to_numpy()).mean()
        usable &= ~codes.isin(pure := shares.index[shares % 1 == 0]).to_numpy()
        named = quoted(f"{name}={levels[int(code)] if levels else f'{code:g}'}" for code in pure)
        if len(shares) == 1:
            reasons |= dict.fromkeys(X.columns[own], "it is constant in the complete rows.")
        elif named:
            why = f"the complete cases with {named} all have the same outcome. See lesson 18."
            reasons |= dict.fromkeys(X.columns[own], why)
    return usable, reasons


def _tangled(X: pd.DataFrame) -> list[str]:
    """The columns whose variance the other features all but explain: over 99% of it."""
    Z = standardized(X.to_numpy(float))[0]
    R = Z.T @ Z / len(Z) + 1e-11 * np.eye(Z.shape[1])
    inflation = np.linalg.inv(R).diagonal().copy()
    for own in places(X).values():  # a category's own levels may well explain each other
        inflation[own] /= np.linalg.inv(R[np.ix_(own, own)]).diagonal()
    return list(X.columns[inflation > 100])
