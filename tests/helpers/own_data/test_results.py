"""Odds ratios and intervals are those of statsmodels, or the columns at fault are named."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import optimize, stats
from sklearn.metrics import log_loss, roc_auc_score

from helpers import (
    margin_of,
    odds_ratios,
    plot_bends,
    plot_curves,
    plot_ratios,
    prepare,
    rate_interval,
    scores_of,
    sigmoid,
)
from helpers.own_data.fitting.estimates import estimates
from helpers.own_data.fitting.ratios import step_of
from tests.helpers.own_data.tables import study

pytestmark = pytest.mark.filterwarnings("error")
M, RNG = 400, np.random.default_rng(0)
AGE, KG = RNG.integers(20, 80, M), RNG.normal(75, 12, M).round(1)
X = pd.DataFrame({"age": AGE, "kg": KG, "smokes": 1 * (RNG.random(M) < AGE / 100)}).astype(float)
Y = 1 * (RNG.random(M) < sigmoid((AGE - 50) / 15 + (KG - 75) / 20 - X["smokes"].to_numpy()))


def theirs(X, y, **options):
    fit = sm.Logit(y, sm.add_constant(X)).fit(disp=False, **options)
    return pd.concat([fit.params, fit.conf_int()], axis=1)[1:]


def assert_same(ratios, logs, step):
    expected = np.exp(logs.loc[ratios.index].mul(step[ratios.index], axis=0))
    np.testing.assert_allclose(ratios, expected, rtol=2e-4)


def test_crude_and_adjusted():
    odds = odds_ratios(X, Y)
    assert odds.step.tolist() == [10, 10, 1] and list(odds.adjusted.index) == list(X)
    assert_same(odds.adjusted, theirs(X, Y), odds.step)
    assert_same(odds.crude, pd.concat([theirs(X[[name]], Y) for name in X]), odds.step)


def test_groups_give_the_robust_intervals():
    groups = np.arange(M) // 4
    odds, logs = (
        odds_ratios(X, Y, groups),
        theirs(X, Y, cov_type="cluster", cov_kwds={"groups": groups}),
    )
    assert_same(odds.adjusted, logs, odds.step)


def test_a_few_groups_never_narrow_an_interval():
    plain, few = odds_ratios(X, Y).adjusted, odds_ratios(X, Y, np.arange(M) % 4).adjusted
    assert (few["low"] < plain["low"]).all() and (few["high"] > plain["high"]).all()


@pytest.mark.parametrize("twin", [(KG * 2.2046).round(), KG * 2.2046, (KG / 6.35).round(1)])
def test_one_weight_in_two_units_is_named_and_the_rest_stand(twin):
    odds = odds_ratios(X.assign(twin=twin), Y)
    assert "No adjusted ratio for 'kg', 'twin': collinear" in str(odds)
    assert list(odds.adjusted.index) == ["age", "smokes"] and len(odds.crude) == 4
    np.testing.assert_allclose(odds.adjusted, odds_ratios(X, Y).adjusted.drop("kg"), rtol=0.03)


def test_a_column_that_separates_some_rows_is_named_and_the_rest_stand():
    rare = (np.arange(M) < 30) & (Y == 1)
    odds = odds_ratios(X.assign(rare=1.0 * rare), Y)
    assert "with 'rare=1' all have the same outcome" in str(odds)
    assert list(odds.adjusted.index) == list(X)
    assert_same(odds.adjusted, theirs(X[~rare], Y[~rare]), odds.step)


def test_a_column_that_separates_all_rows_is_named():
    odds = odds_ratios(X.assign(bill=Y * 100 + AGE), Y)
    assert odds.adjusted.empty and "separate the classes, above all 'bill'." in str(odds)
    assert list(odds.crude.index) == list(X)


def test_a_reference_level_with_one_class_is_named():
    ward = np.where((np.arange(M) < 30) & (Y == 1), "a", np.resize(["b", "c"], M))
    odds = odds_ratios(*prepare(X.assign(ward=ward, ill=Y), "ill", 1, features=True)[:2])
    assert "with 'ward=a' all have the same outcome" in str(odds) and len(odds.adjusted) == 3
    assert "separate" not in str(odds)


@pytest.mark.parametrize("others", [["b", "c", "c"], ["c"]])
def test_a_rare_first_level_with_one_class_is_not_the_reference(others):
    rare = (np.arange(M) < 9) & (Y == 1)
    table = X.assign(ward=np.where(rare, "a", np.resize(others, M)), ill=Y)
    odds = odds_ratios(*study(table)[:2])
    assert "with 'ward=a' all have the same outcome" in str(odds) and "ward=c" not in str(odds)
    columns = X.assign(**{"ward=b": 1.0 * (table["ward"] == "b")}) if "b" in others else X
    assert list(odds.adjusted.index) == list(columns)
    assert_same(odds.adjusted, theirs(columns[~rare], Y[~rare]), odds.step)


WARDS = X.assign(ward=RNG.choice(["east", "north", "west"], M), ill=Y)


def by_statsmodels(formula, before, after, **options):
    """The odds ratio between two changes to the first case, with its interval."""
    fit = smf.logit(formula, WARDS).fit(disp=False, **options)
    rows = [WARDS[:1].assign(**change) for change in (after, before)]
    a, b = (fit._transform_predict_exog(row)[0] for row in rows)
    test = fit.t_test(a - b)
    return np.exp([test.effect[0], *test.conf_int()[0]])


def test_a_product_gives_a_ratio_for_each_value_of_its_partner():
    groups = np.arange(M) // 4
    found = study(WARDS, products=[("ward", "age"), ("smokes", "ward")])
    ratios = odds_ratios(found.X, found.y, groups).adjusted
    expected = {
        "kg": ({"kg": 70}, {"kg": 80}),
        "age, where ward is west": ({"age": 30, "ward": "west"}, {"age": 40, "ward": "west"}),
        "smokes, where ward is east": [{"smokes": each, "ward": "east"} for each in (0, 1)],
        f"ward=north, where age is {np.sort(AGE)[200]} and smokes is 1": tuple(
            {"ward": ward, "age": np.sort(AGE)[200], "smokes": 1} for ward in ("east", "north")
        ),
    }
    assert len(ratios) == 1 + 3 + 3 + 2 * 3 * 2
    for name, changes in expected.items():
        robust = {"cov_type": "cluster", "cov_kwds": {"groups": groups}}
        right = by_statsmodels("ill ~ kg + ward * (age + smokes)", *changes, **robust)
        np.testing.assert_allclose(ratios.loc[name], right, rtol=1e-5)


def test_a_curve_is_the_natural_spline_with_harrells_knots():
    found = study(WARDS, curves="kg", products=[("kg", "smokes")])
    odds = odds_ratios(found.X, found.y)
    low, *inner, high = np.quantile(KG, [0.05, 0.35, 0.65, 0.95], method="nearest").tolist()
    spline = f"cr(kg, knots={inner}, lower_bound={low}, upper_bound={high}, constraints='center')"
    formula = f"ill ~ {spline} + age + ward + smokes + smokes:kg"
    assert not [name for name in odds.table().index if name.startswith("kg")]
    right = by_statsmodels(formula, {"age": 30}, {"age": 40})
    np.testing.assert_allclose(odds.adjusted.loc["age"], right, rtol=1e-5)
    curve = odds.curves.loc["kg", "where smokes is 1"]
    for kg in curve.index[[0, 10, 40, -1]]:
        right = by_statsmodels(formula, {"kg": np.median(KG), "smokes": 1}, {"kg": kg, "smokes": 1})
        np.testing.assert_allclose(curve.loc[kg], right, rtol=1e-5)
    plt.close(figure := plot_curves(odds.curves))
    np.testing.assert_allclose(figure.axes[0].lines[1].get_ydata(), curve["odds ratio"])


def test_a_curve_on_a_feature_that_is_mostly_zero():
    found = study(WARDS.assign(kg=np.where(np.arange(M) % 5, 0, KG)), curves="kg")
    assert len(odds_ratios(found.X, found.y).curves) >= 50


def test_scores_are_those_of_the_libraries():
    h = sigmoid((AGE - 45) / 10).round(1).clip(0.05, 0.95)  # with ties, and miscalibrated
    scores, z = scores_of(Y, h, range(M)), np.log(h / (1 - h))
    assert (scores.auc, scores.log_loss) == pytest.approx((roc_auc_score(Y, h), log_loss(Y, h)))
    assert scores.slope == pytest.approx(sm.Logit(Y, sm.add_constant(z)).fit(disp=0).params[1])
    shifted = sm.Logit(Y, np.ones(M), offset=z).fit(disp=False)
    assert scores.intercept == pytest.approx(shifted.params[0])
    copies = scores_of(Y.repeat(5), h.repeat(5), np.arange(M).repeat(5))
    assert copies == pytest.approx(scores)


@pytest.mark.parametrize(
    ("people", "visits", "ill"), [(150, 1, 50), (60, 5, 20), (15, 20, 5), (300, 1, 5)]
)
def test_the_interval_of_the_auc_covers_about_95_percent(people, visits, ill):
    rng, who, covered = np.random.default_rng(3), np.arange(people).repeat(visits), []
    y = who < ill
    for _ in range(300):
        z = y + 0.8 * rng.normal(size=people)[who] + 0.6 * rng.normal(size=len(who))
        scores = scores_of(y, sigmoid(z), who)
        covered.append(scores.low <= stats.norm.cdf(1 / np.sqrt(2)) <= scores.high)
    assert 0.92 <= np.mean(covered) <= 0.99


def test_three_cases_that_agree_by_luck_leave_the_auc_open():
    scores = scores_of(np.isin(np.arange(300), [280, 282, 284]), np.arange(300) / 300, range(300))
    assert scores.auc > 0.94 and scores.low < 0.7


def test_a_perfect_ranking_of_a_few_cases_is_still_uncertain():
    scores = scores_of([0] * 9 + [1] * 3, np.linspace(0.1, 0.9, 12), range(12))
    assert scores.auc == 1 and scores.low < 0.5 and "slope none" in str(scores)


def test_a_margin_is_that_of_statsmodels():
    values, groups = KG + 10 * RNG.normal(size=M // 4).repeat(4), np.arange(M) // 4
    assert margin_of(values, range(M)) == pytest.approx(1.96 * stats.sem(values), rel=1e-4)
    fit = sm.OLS(values, np.ones(M)).fit(cov_type="cluster", cov_kwds={"groups": groups})
    assert margin_of(values, groups) == pytest.approx(1.96 * fit.bse[0], rel=1e-4)


def test_a_fit_exists_just_where_a_linear_program_finds_no_separation():
    rng, verdicts = np.random.default_rng(1), []
    for _ in range(60):
        A = np.c_[rng.normal(size=(25, 2)), np.arange(25) < 3, rng.random(25) < 0.25]
        y = 1.0 * (rng.random(25) < sigmoid(1.5 * A[:, 0]))
        signed = np.c_[np.ones(25), A] * (2 * y - 1)[:, None]
        best = optimize.linprog(-signed.sum(0), -signed, np.zeros(25), bounds=(-1, 1))
        verdicts.append(best.fun < -1e-7)
        lost = np.isnan(estimates(A, y, np.arange(25), np.eye(5)))
        assert lost.any() == verdicts[-1]
    assert 10 < sum(verdicts) < 50


@pytest.mark.parametrize(
    ("values", "step"),
    [
        ([*range(20, 80), 120], 10),
        ([0, 1] * 9, 1),
        ([0] * 99 + [1], 1),
        ([0] * 95 + [300, 400, 500, 600, 90_000], 100),
        ([0.2, 0.3] * 9, 0.1),
        (range(11), 1),
    ],
)
def test_a_step_suits_the_bulk_of_the_values(values, step):
    assert step_of(np.array(values, dtype=float)) == pytest.approx(step)


def test_the_forest_plot_shows_what_matters_and_keeps_the_category():
    long = "Which of these best describes your current employment status=self-employed"
    noise = pd.DataFrame(RNG.normal(size=(M, 30))).add_prefix("noise")
    odds = odds_ratios(noise.assign(**{"年齢": AGE, long: 1.0 * (KG > 75)}), Y)
    plt.close(figure := plot_ratios(odds.adjusted, odds.step))
    labels = [label.get_text() for label in figure.axes[0].get_yticklabels()]
    assert len(labels) == 20 and labels[0] == "feature 31 (+10)"
    assert any(re.fullmatch(r"Which.*….*=self-employed", label) for label in labels[:4])


def test_the_bent_feature_comes_first():
    y = 1 * (RNG.random(M) < sigmoid(1 - ((AGE - 50) / 15) ** 2 + (KG - 75) / 10))
    h = sm.Logit(y, sm.add_constant(X)).fit(disp=False).predict()
    plt.close(figure := plot_bends(X[["kg", "smokes", "age"]], y, h))
    assert [ax.get_xlabel() for ax in figure.axes] == ["age", "kg"]
    assert plot_bends(X[["smokes"]], y, h) is None


def test_copies_of_a_case_do_not_shorten_the_bars_of_a_bend():
    def bars(times):
        rows, h = np.arange(M).repeat(times), sigmoid((AGE - 50) / 15)
        plt.close(figure := plot_bends(X[["kg"]].iloc[rows], Y[rows], h[rows], rows))
        return np.ptp(figure.axes[0].collections[0].get_segments(), axis=1)[:, 1]

    assert bars(9).mean() == pytest.approx(bars(1).mean(), rel=0.1)


@pytest.mark.parametrize("found", [0, 1, 59, 72])
def test_a_rate_has_wilsons_interval_however_often_its_cases_are_copied(found):
    hits, wilson = np.arange(72) < found, stats.binomtest(found, 72).proportion_ci(method="wilson")
    assert rate_interval(hits, range(72)) == pytest.approx(wilson)
    assert rate_interval(hits.repeat(10), np.arange(720) // 10) == pytest.approx(wilson)
