"""A fit with no penalty that estimates what the rows settle, and nothing else."""

import numpy as np
from scipy import stats
from statsmodels.stats.sandwich_covariance import cov_cluster

from helpers.fitting import hessian, newton
from helpers.inputs import Array
from helpers.model import add_intercept, sigmoid

FEW_GROUPS = 40  # with fewer, the robust standard errors run small


def estimates(A: Array, y: Array, groups: np.ndarray, sums: Array) -> Array:
    """The value and the standard error of some weighted sums of the coefficients.

    Each row of `sums` has a weight for the intercept, and one for each column of `A`. A sum that
    the rows do not settle is NaN. Rows that can be predicted perfectly say nothing, and are set
    aside. The fit is `newton`'s, since statsmodels cannot tell separation from a strong effect.
    """
    try:
        return _fit(A, y, groups, sums)
    except ValueError:
        pass
    try:
        rest = ~_separated(A, y)
        return _fit(A[rest], y[rest], groups[rest], sums)
    except ValueError:
        return np.full((len(sums), 2), np.nan)


def reach(groups: np.ndarray) -> float:
    """How many standard errors a 95% interval reaches: more, if there are only a few groups."""
    count = len(np.unique(groups))
    few = count < min(FEW_GROUPS, len(groups))
    return float(stats.t.ppf(0.975, max(count - 1, 1)) if few else stats.norm.ppf(0.975))


def standardized(A: Array) -> tuple[Array, Array, Array]:
    """The columns in standard units, their means and their spreads. A constant becomes zeros."""
    if not len(A):
        raise ValueError("No rows are left.")
    constant = (A == A[0]).all(axis=0)
    mean, spread = np.where(constant, A[0], A.mean(axis=0)), np.where(constant, 1, A.std(axis=0))
    return (A - mean) / spread, mean, spread


def _fit(A: Array, y: Array, groups: np.ndarray, sums: Array) -> Array:
    """It works in the directions in which the rows differ, so a redundant column does no harm."""
    B, mean, spread = standardized(A)
    variances, directions = np.linalg.eigh(B.T @ B / len(B))
    varies = variances > 1e-9
    B = add_intercept(B @ directions[:, varies]) if varies.any() else np.ones((len(B), 1))
    turned = (sums[:, 1:] - sums[:, :1] * mean) / spread @ directions
    c = np.column_stack([sums[:, 0], turned[:, varies]])  # the same sums, of B's coefficients
    theta = newton(B, y).theta
    settled = abs(turned[:, ~varies]).sum(axis=1) <= 1e-6 * abs(c).sum(axis=1)
    return np.where(settled, [c @ theta, _errors(c, theta, B, y, groups)], np.nan).T


def _errors(c: Array, theta: Array, B: Array, y: Array, groups: np.ndarray) -> Array:
    """With groups they are the robust standard errors of lesson 19, unless those run small."""
    covariance = np.linalg.inv(len(B) * hessian(B, B @ theta, 0))
    plain = np.sqrt(abs((c @ covariance * c).sum(axis=1)))
    if not 1 < (count := np.count_nonzero(np.bincount(groups))) < len(B):
        return plain
    pulls = B * (y - sigmoid(B @ theta))[:, None]
    robust = np.sqrt(abs((c @ cov_cluster((pulls, covariance), groups) * c).sum(axis=1)))
    # What varies in only a few of the groups has too little to go on, as a few groups in all do.
    return np.where(robust < plain / (1 if count < FEW_GROUPS else 3), plain, robust)


def _separated(A: Array, y: Array) -> np.ndarray:
    """The rows whose log-odds run off without end as the penalty fades."""
    B, sign = add_intercept(standardized(A)[0]), 2 * y - 1
    weak = sign * (B @ newton(B, y, 1e-4).theta)
    if (weak > 0).all():
        return weak > 0
    weaker = sign * (B @ newton(B, y, 1e-7).theta)
    return (weaker > 8) & (weaker > weak + 1) | (weaker > 0).all()
