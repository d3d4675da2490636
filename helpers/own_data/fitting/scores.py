"""Scores of predictions, with intervals in which the cases of one group count for less."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import optimize, special, stats
from sklearn.metrics import log_loss
from statsmodels.stats.proportion import proportion_confint

from helpers.fitting import newton
from helpers.inputs import Array
from helpers.model import add_intercept
from helpers.own_data.declaring.features import beaten
from helpers.own_data.declaring.new_rows import new_cases
from helpers.own_data.declaring.study import Study
from helpers.own_data.fitting.estimates import reach


class Scores(NamedTuple):
    auc: float
    low: float  # the AUC's 95% interval
    high: float
    log_loss: float
    guessing: float  # the log loss of giving every case the overall share of class 1
    slope: float  # of the calibration; NaN if the predictions are constant, or part the classes
    intercept: float

    def __str__(self) -> str:
        slope = "none" if np.isnan(self.slope) else f"{self.slope:.3f}"
        return (
            f"AUC {self.auc:.3f} (95%: {self.low:.3f} to {self.high:.3f}), against 0.5 for guessing"
            f"\nlog loss {self.log_loss:.3f}, against {self.guessing:.3f} for guessing"
            f"\ncalibration: slope {slope}, intercept {self.intercept:z.3f}"
        )


def scores_of(y: ArrayLike, h: ArrayLike, groups: ArrayLike) -> Scores:
    """How well the probabilities `h` rank the cases, and how well they are calibrated.

    >>> scores_of([0, 0, 1, 0, 1, 1], [0.1, 0.2, 0.3, 0.6, 0.7, 0.9], range(6)).auc == 8 / 9
    True
    """
    y, h = np.asarray(y, dtype=float), np.asarray(h, dtype=float)
    z, slope = special.logit(h.clip(1e-15, 1 - 1e-15)), np.nan
    with suppress(ValueError):
        slope = newton(add_intercept(z), y).theta[1]
    shift = optimize.brentq(lambda a: special.expit(z + a).mean() - y.mean(), -99, 99)
    losses = [float(log_loss(y, each)) for each in (h, np.full(len(y), y.mean()))]
    auc, low, high = _auc(y, h, pd.factorize(np.asarray(groups))[0])
    return Scores(auc, low, high, losses[0], losses[1], float(slope), shift)


def score_new(table: pd.DataFrame, h: ArrayLike, study: Study) -> str:
    """The scores of new rows' predictions `h`, in words, if those rows have the target."""
    notes = list[str]()
    rows, y, groups = new_cases(table, study, notes)
    if len(set(y)) < 2:
        return "The new rows are not scored: that takes their target, with cases of both classes."
    if study.declared.group:
        notes.append("If any of these groups is in the first table too, the scores are too kind.")
    scores = scores_of(y, np.asarray(h)[rows], groups)
    return "\n".join([*notes, f"On {len(y):,} new cases:", str(scores)])


def _auc(y: Array, h: Array, groups: np.ndarray) -> tuple[float, float, float]:
    """The AUC is a rate, of pairs in the right order. DeLong's variance says what it is worth."""
    ones, zeros, pulls = y == 1, y == 0, np.empty(len(y))
    wins, losses = beaten(np.sort(h[zeros]), h[ones]), 1 - beaten(np.sort(h[ones]), h[zeros])
    auc = float(wins.mean())
    pulls[ones], pulls[zeros] = (wins - auc) / len(wins), (losses - auc) / len(losses)
    # The smaller class is all that there is to estimate that variance from, and a few of its
    # cases can agree by luck.
    fewest = min(len(np.unique(groups[side])) for side in (ones, zeros))
    widening = stats.t.ppf(0.975, max(fewest - 1, 1)) / stats.norm.ppf(0.975)
    variance = (_error(pulls, groups) * widening) ** 2
    worth = auc * (1 - auc) / variance if variance > 1e-20 else fewest
    return auc, *_wilson(auc, min(worth, fewest**2))


def margin_of(values: ArrayLike, groups: ArrayLike) -> float:
    """How far the 95% interval of the mean of `values` reaches, to either side.

    >>> round(margin_of([1, 2, 3, 4, 5], range(5)), 3)
    1.386
    """
    values, codes = np.asarray(values, dtype=float), pd.factorize(np.asarray(groups))[0]
    return reach(codes) * _error((values - values.mean()) / len(values), codes)


def _error(pulls: Array, groups: np.ndarray) -> float:
    """An estimate's standard error, from each case's pull on it. Groups never make it smaller."""
    both = pulls, np.bincount(groups, pulls)
    return float(np.sqrt(max(len(each) / max(len(each) - 1, 1) * (each @ each) for each in both)))


def rate_interval(hits: ArrayLike, groups: ArrayLike) -> tuple[float, float]:
    """Wilson's 95% interval for the share of `hits`.

    >>> np.round(rate_interval([1] * 59 + [0] * 13, range(72)), 3)
    array([0.715, 0.891])
    """
    hits, codes = np.asarray(hits, dtype=float), pd.factorize(np.asarray(groups))[0]
    m, p, sizes = len(hits), hits.mean(), np.bincount(codes)
    if p in (0, 1) or len(sizes) == 1:  # no sign of how alike a group is: take it as one case
        return _wilson(p, m**2 / (sizes**2).sum())
    variance = (np.bincount(codes, hits - p) ** 2).sum() / m**2
    return _wilson(p, min(m, p * (1 - p) / max(variance, 1e-300)))


def _wilson(rate: float, worth: float) -> tuple[float, float]:
    """The interval of a rate that is as well pinned down as by `worth` independent cases."""
    low, high = proportion_confint(rate * worth, worth, method="wilson")
    return float(low), float(high)
