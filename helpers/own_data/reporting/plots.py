"""Lesson 14's figures, which must suit any table, and which its report shows too."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib import font_manager
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator
from numpy.typing import ArrayLike
from sklearn.metrics import roc_curve

from helpers.drawing.figures import GRAY, INK, PURPLE
from helpers.drawing.plots import plot_reliability
from helpers.inputs import Array


def plot_scores(y: ArrayLike, h: ArrayLike) -> Figure:
    """The ROC curve, beside the reliability diagram."""
    fig, (left, right) = plt.subplots(1, 2, figsize=(7, 3.7))
    left.plot(*roc_curve(y, h)[:2])
    left.plot([0, 1], [0, 1], ":", color=GRAY)
    left.set(title="Does it rank well?", xlabel="False positive rate", ylabel="Recall")
    plot_reliability(right, y, h, top=min(1, 1.2 * float(np.quantile(np.asarray(h), 0.95))))
    right.set(title="Is it calibrated?", ylabel="Share in class 1")
    return fig


def plot_ratios(ratios: pd.DataFrame, step: pd.Series, most: int = 20) -> Figure:
    """A forest plot of the `most` ratios that lie the most standard errors from 1."""
    clarity = abs(np.log(ratios["odds ratio"])) / np.log(ratios["high"] / ratios["low"])
    shown = ratios.loc[clarity.nlargest(most).index]
    rows = np.arange(len(shown))
    fig, ax = plt.subplots(figsize=(7, 1.5 + 0.25 * len(rows)))
    ax.hlines(rows, shown["low"], shown["high"], color=PURPLE)
    ax.plot(shown["odds ratio"], rows, "o", color=PURPLE, markersize=7)
    ax.axvline(1, ls="--", color=GRAY, lw=1.5)
    labels = [
        _label(name, step.index.get_loc(name), 44 if ", where " in name else 34)
        + ("" if "=" in name else f" (+{step[name]:g})")
        for name in shown.index
    ]
    ax.set_yticks(rows, labels, parse_math=False)
    ax.set(xscale="log", ylim=(len(rows), -1), xlabel="Adjusted odds ratio")
    ax.set(xlim=_span(ax.xaxis, shown), title="Which stay clear of 1?")
    return fig


def plot_curves(curves: pd.DataFrame) -> Figure:
    """For each curved feature, the adjusted odds ratio of its values against its median."""
    names = curves.index.unique("column")
    fig, axes = plt.subplots(len(names), figsize=(7, 0.5 + 3 * len(names)), squeeze=False)
    for i, (ax, name) in enumerate(zip(axes[:, 0], names, strict=True)):
        lines = curves.loc[[name]].groupby("where", sort=False)
        for k, (where, line) in enumerate(lines):
            x, look = line.index.get_level_values("value"), {"color": f"C{k + 1}"}
            dashes = ["-", "--", ":", "-."][k % 4]
            ax.plot(x, line["odds ratio"], dashes, label=_label(where, k), **look)
            ax.fill_between(x, line["low"], line["high"], alpha=0.15, lw=0, **look)
        ax.axhline(1, ls="--", color=GRAY, lw=1.5)
        ax.set_xlabel(_label(name, i), parse_math=False)
        ax.set(yscale="log", ylabel="Adjusted odds ratio")
        ax.set_ylim(_span(ax.yaxis, curves.loc[[name]]))
        for text in ax.legend().get_texts() if len(lines) > 1 else []:
            text.set_parse_math(False)
    axes[0, 0].set_title("How do the odds compare with those at the median?")
    return fig


def _span(axis: Axis, ratios: pd.DataFrame) -> tuple[float, float]:
    """Give an axis of odds ratios its ticks, and return its limits."""
    low, high = min(0.5, *ratios["low"]) / 1.1, max(2, *ratios["high"]) * 1.1
    ticks = LogLocator(10 if high / low > 500 else 2, numticks=10)
    axis.set(major_locator=ticks, major_formatter="{x:g}", minor_locator=NullLocator())
    return low, high


def _most_bent(
    X: pd.DataFrame, y: ArrayLike, h: ArrayLike, groups: ArrayLike
) -> dict[str, pd.DataFrame]:
    """For each numeric feature, its bands of cases. Those that the model fits worst come first."""
    cases = (
        np.asarray(y, dtype=float),
        np.asarray(h, dtype=float),
        pd.factorize(np.asarray(groups))[0],
    )
    columns = zip(X.columns, X.to_numpy(float).T, strict=True)
    bands = {name: found for name, x in columns if (found := _bands(x, *cases)) is not None}
    return dict(sorted(bands.items(), key=lambda item: -_misfit(item[1])))


def plot_bends(
    X: pd.DataFrame, y: ArrayLike, h: ArrayLike, groups: ArrayLike | None = None
) -> Figure | None:
    """What happened beside what was predicted, along the three most bent features, if any."""
    groups = np.arange(len(X)) if groups is None else groups
    if not (worst := list(_most_bent(X, y, h, groups).items())[:3]):
        return None
    fig, axes = plt.subplots(1, len(worst), figsize=(7, 3.5), sharey=True, squeeze=False)
    for ax, (name, bands) in zip(axes[0], worst, strict=True):
        ax.plot(bands["x"], bands["said"], color=INK, label="predicted")
        ax.errorbar(
            *bands[["x", "happened", "margin"]].T.to_numpy(),
            fmt="o",
            color=PURPLE,
            lw=1.2,
            ms=5,
            label="happened",
        )
        ax.set_xlabel(_label(name, X.columns.get_loc(name), 22), parse_math=False)
        ax.xaxis.set_major_locator(MaxNLocator(max(3, 7 // len(worst)), integer=True))
    low, high = axes[0, 0].get_ylim()
    axes[0, 0].set(ylabel="Share in class 1", ylim=(max(low, -0.03), min(high, 1.03)))
    fig.suptitle("Where does the model miss?", x=0.02, ha="left", weight="bold", size=12.5)
    fig.legend(*axes[0, 0].get_legend_handles_labels(), loc="upper right", ncols=2, frameon=False)
    return fig


def _bands(x: Array, y: Array, h: Array, groups: np.ndarray) -> pd.DataFrame | None:
    """Up to ten bands of about equal size along `x`, or None if it has under three."""
    known = ~np.isnan(x) & ~np.isnan(h)
    x, y, h, groups = x[known], y[known], h[known], groups[known]
    if len(x) < 15:
        return None
    shares = np.linspace(0, 1, int(np.clip(len(x) // 30, 3, 10)) + 1)[1:-1]
    band = np.searchsorted(np.unique(np.quantile(x, shares, method="lower")), x)
    if len(sizes := np.bincount(band)) < 3:
        return None
    said, happened, variance = (np.bincount(band, each) / sizes for each in (h, y, h * (1 - h)))
    middle = np.sort(x)[np.cumsum(sizes) - sizes // 2 - 1]
    if np.bincount(groups).max() > 1:  # a group's errors in one band add up
        errors = np.bincount(groups * 10 + band, y - h - (happened - said)[band])
        variance = np.maximum(
            variance, np.bincount(np.arange(len(errors)) % 10, errors**2)[: len(sizes)] / sizes
        )
    margin = 2 * np.sqrt(np.maximum(variance, 0.5 / sizes) / sizes)
    return pd.DataFrame({"x": middle, "said": said, "happened": happened, "margin": margin})


def _misfit(bands: pd.DataFrame) -> float:
    """The bands' chi-square, beyond an error that they all share, in its own standard units."""
    _, said, happened, margin = bands.to_numpy().T
    errors, weights, freedom = happened - said, (2 / margin) ** 2, len(bands) - 1
    chi_square = weights @ (errors - np.average(errors, weights=weights)) ** 2
    return float((chi_square - freedom) / np.sqrt(2 * freedom))


def _label(name: str, position: Any, room: int = 34) -> str:
    """A name that fits, with its category kept. If the font lacks its letters, its number."""
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    if not all(font.get_char_index(ord(letter)) for letter in name):
        return f"feature {position + 1}"
    column, sign, level = name.partition("=")
    level = _shortened(level, max(room * 2 // 3, room - len(column) - 1))
    return _shortened(column, room - len(sign + level)) + sign + level


def _shortened(text: str, room: int) -> str:
    """The text without its middle, since names that start alike tend to differ at the end."""
    head = (room - 1) // 2
    return text if len(text) <= room else f"{text[:head]}…{text[head + 1 - room :]}"
