"""`save_report`: what a careful reader needs to know about a model, as one offline page."""

from itertools import product
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
import pandas as pd
import sklearn
from markupsafe import Markup
from matplotlib.figure import Figure
from sklearn.pipeline import make_pipeline

from helpers.drawing.figures import image_attributes, painted, png_of, taken_over
from helpers.inputs import Array
from helpers.own_data.declaring.study import Study
from helpers.own_data.fitting.pipeline import every_level, feature_in, fill_gaps, pairs_in, places
from helpers.own_data.fitting.ratios import OddsRatios
from helpers.own_data.fitting.scores import scores_of
from helpers.own_data.messages import MAX_COLUMNS, quoted
from helpers.own_data.reporting import plots
from helpers.own_data.reporting.saving import write_new


def save_report(
    study: Study,
    model: Any,
    h: Array,
    odds: OddsRatios,
    decision: list[str],
    rival: str,
    new_scores: str,
    path: str | Path,
) -> None:
    """Write the report on a fitted `model`, whose out-of-fold predictions are `h`.

    `decision`, `rival` and `new_scores` are the lesson's own lines on those subjects.
    """
    X, tested = study.X, ~np.isnan(h)
    y_test, h_test = study.y[tested], h[tested]
    figures = {
        "scores": plots.plot_scores(y_test, h_test),
        "bends": plots.plot_bends(X, study.y, h, study.groups),
        "ratios": plots.plot_ratios(odds.adjusted, odds.step) if len(odds.adjusted) else None,
        "curves": plots.plot_curves(odds.curves) if len(odds.curves) else None,
    }
    text = Path(__file__).with_name("report.html").read_text("utf-8")
    page = jinja2.Template(text, autoescape=True, undefined=jinja2.StrictUndefined).render(
        study=study,
        positive=quoted(study.classes[0]),
        learner=repr(model[-1]),
        version=sklearn.__version__,
        scores=scores_of(y_test, h_test, study.groups[tested]),
        odds=odds,
        decision=decision,
        rival=rival,
        new_scores=new_scores,
        equation=equation_of(model, X),
        seen=_seen(X),
        figures=figures,
        picture=_picture,
    )
    write_new(path, ".html", lambda file: file.write(page.encode()))


def equation_of(model: Any, X: pd.DataFrame) -> dict[str, Any]:
    """The model in the table's own units, found by asking it about a few made-up cases.

    There is a weight for each of the "terms", the points of each of the "curves", and for each
    feature's "gaps" the values that stand in, and what is added.
    """
    own, unit = places(X), np.eye(X.shape[1])

    def log_odds(cases: Any) -> Array:
        return model.decision_function(pd.DataFrame(cases, columns=X.columns))

    (start,) = log_odds(0 * unit[:1])
    weights, curves = log_odds(unit) - start, {}
    terms = {"(intercept)": start} | dict(zip(X.columns, weights, strict=True))
    for name in (name for name in own if feature_in(X, name).knots):
        knots = feature_in(X, name).knots
        heights = log_odds(np.outer(knots, unit[own[name][0]])) - start
        curves[name] = dict(zip(knots, heights, strict=True))
        del terms[X.columns[own[name][0]]]
    for a, b in pairs_in(X):
        i, j = np.transpose(list(product(own[a], own[b])))
        extra = log_odds(unit[i] + unit[j]) - start - weights[i] - weights[j]
        terms |= dict(zip(X.columns[i] + " × " + X.columns[j], extra, strict=True))
    filling = make_pipeline(every_level(X), fill_gaps(X)).fit(X)
    typical = filling.transform(X[:1] * np.nan)[0, : X.shape[1]]
    blanks = [np.where(unit[positions].any(axis=0), np.nan, typical) for positions in own.values()]
    added = log_odds(blanks) - log_odds([typical])
    gaps = {
        name: (dict(zip(X.columns[own[name]], typical[own[name]], strict=True)), round(extra, 12))
        for name, extra in zip(own, added, strict=True)
    }
    return {"terms": terms, "curves": curves, "gaps": gaps}


def _seen(X: pd.DataFrame) -> dict[Any, str]:
    """Each feature's range or levels."""
    return {
        name: quoted(it.levels, MAX_COLUMNS) or f"{it.seen[0]:.10g} to {it.seen[-1]:.10g} {it.unit}"
        for name, it in X.attrs["recipe"].items()
    }


def _picture(figure: Figure, alt: str) -> Markup:
    png = png_of(painted(taken_over(figure, alt)))
    return Markup(f"<img {image_attributes(figure, png, alt)}>")
