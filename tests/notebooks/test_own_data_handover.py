"""What lesson 14 hands over works for a colleague who does not have the course."""

import subprocess
import sys
import warnings
from pathlib import Path

import joblib
import numpy as np
import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from scipy.interpolate import CubicSpline

from helpers import TableError, sigmoid
from tests.notebooks.own_data import patients

pytestmark = pytest.mark.filterwarnings("error")
M = 400
COLLEAGUE = """
import sys
sys.modules.update(dict.fromkeys(["helpers", "statsmodels", "matplotlib", "patsy", "IPython"]))
import joblib, pandas as pd
model, rows = joblib.load("model.joblib"), pd.read_csv("new.csv")
print(*model.predict_proba(rows)[:, 1], *model.predict(rows))
"""


def cycle(*cells):
    return np.resize(np.array(cells, dtype=object), M)


def test_the_model_loads_without_the_course_and_takes_raw_columns(run):
    table = patients(M).assign(clinic=cycle(1, 2, 3, 9, None), age=cycle(*range(20, 81), 999))
    table["kg"] = cycle(*(f"{kg} kg" for kg in range(50, 99)), "refused", "?")
    table.assign(smokes=cycle(True, False, False)).to_csv("mine.csv", index=False)
    Path("new.csv").write_text(
        "smokes,kg,age,clinic,ward,dose,name\n"
        "TRUE,70 kg,999,1,West,50.5,Al\nFALSE,refused,30,9, east ,,Bo\nTRUE,?,85,,south,61,Cy\n"
    )
    names, _ = run(
        None,
        **{"LEAVE_OUT": "id", "CATEGORICAL": ["clinic"], "C_FP": 2},
        **{"MISSING": {"age": [999], "kg": ["refused"], "clinic": [9]}},
        **{"CURVES": ["age"], "PRODUCTS": [("dose", "ward")]},
        **{"NEW_FILE": "new.csv", "MODEL_AS": "model.joblib"},
    )
    command = [sys.executable, "-W", "error::UserWarning", "-c", COLLEAGUE]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    answers = names["answers"].to_numpy().T.ravel()
    np.testing.assert_allclose(np.array(printed.split(), dtype=float), answers)
    assert names["answers"]["predicted"].tolist() == [1, 0, 1] and names["h_new"].min() > 0.5


@pytest.mark.parametrize(
    ("cells", "settings"),
    [
        ([f"{i},5%" for i in range(9)], {}),
        ([f"{i}.234,50 €" for i in range(1, 9)] + ["-", "#WERT!"], {}),
        ([f"RM{i}" for i in range(9)], {"NUMERIC": "x"}),
        (["250,0", "250,00", "007", "7"], {"CATEGORICAL": "x"}),
        (["NA", "EU", "None", ""], {"READING": {"gaps": []}}),
        (["1,5", "2,5", "-9,5", "7"], {"MISSING": {"x": "-9,5"}}),
        (["yes", "Yes.", "NO", "no"], {}),
    ],
)
def test_the_model_reads_the_table_as_it_was_typed(run, cells, settings):
    names, _ = run(patients(M).assign(x=cycle(*cells)), MODEL_AS="model.joblib", **settings)
    assert_the_printed_lines_work(names)


def assert_the_printed_lines_work(names):
    reading, predicting = names["use"].splitlines()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The default load_merged_cells")  # calamine's, to pandas
        exec(reading, colleague := {"pd": pd, "joblib": joblib, "file": names["FILE"]})
    right = names["model"].predict_proba(names["X"])[:, 1]
    np.testing.assert_allclose(eval(predicting, colleague), right)
    return right


def test_the_model_takes_a_workbooks_percentages_and_dates_from_pandas(run):
    book = openpyxl.Workbook()
    book.active.append([" dose ", "wave", "ill"])
    for i, dose, _, ill in patients(M).to_numpy():
        book.active.append([dose / 100, pd.Timestamp(2020, 1 + i % 3, 1), ill])
        book.active.cell(book.active.max_row, 1).number_format = "0.0%"
    book.save("mine.xlsx")
    right = assert_the_printed_lines_work(run(None, FILE="mine.xlsx", MODEL_AS="m.joblib")[0])
    found = joblib.load("m.joblib").predict_proba(pd.read_excel("mine.xlsx", engine="openpyxl"))
    np.testing.assert_allclose(found[:, 1], right)


def test_the_model_takes_a_file_with_no_header(run):
    patients(M).to_csv("mine.csv", index=False, header=False)
    names, _ = run(None, TARGET="column 4", LEAVE_OUT="column 1", MODEL_AS="m.joblib")
    found = joblib.load("m.joblib").predict_proba(pd.read_csv("mine.csv", header=None))
    np.testing.assert_allclose(found, names["model"].predict_proba(names["X"]))


def test_the_model_refuses_what_it_cannot_read(run):
    table = patients(M).assign(code=cycle("250.0", "250.00"), kg=cycle(*range(50, 99)))
    run(table.assign(kg=table["kg"].map("{} kg".format)), CATEGORICAL="code", MODEL_AS="m.joblib")
    model = joblib.load("m.joblib")
    for change, message in [({"code": 250.0}, "dtype=str"), ({"kg": "150 lb"}, "150 lb")]:
        with pytest.raises(ValueError, match=message):
            model.predict_proba(table.assign(**change))


@pytest.mark.parametrize(("setting", "name"), [("MODEL_AS", "m.joblib"), ("REPORT_AS", "r.html")])
def test_no_file_is_written_over(run, setting, name):
    Path(name).write_text("mine")
    with pytest.raises(TableError, match="exists"):
        run(patients(60), also=["trees"], **{setting: name})
    assert Path(name).read_text() == "mine"


def report(run, table, **settings):
    names, printed = run(table, also=["trees"], REPORT_AS="report.html", **settings)
    return names, printed, BeautifulSoup(Path("report.html").read_text("utf-8"), "html.parser")


def test_the_reports_equation_gives_the_models_predictions(run):
    table = patients(M).assign(age=cycle(*range(20, 81)))
    table.loc[:29, "dose"] = table.loc[20:49, "ward"] = np.nan
    names, printed, page = report(run, table, CURVES="age", PRODUCTS=[("ward", "dose")])
    terms, points, gaps = (
        [[cell.text for cell in row("td")] for row in each("tr")[1:]] for each in page("table")[-3:]
    )
    X, z = names["X"].assign(**{"(intercept)": 1.0}), 0
    for name, values, added in gaps:
        z += float(added) * table[name].isna()
        for value, _, column in (each.partition(" for ") for each in values.split("; ")):
            X = X.fillna({column or name: float(value)})
    for term, weight in terms:
        z += float(weight) * X[term.split(" × ")].prod(axis=1)
    knots, heights = np.array(points, dtype=float).T
    spline, inside = CubicSpline(knots, heights, bc_type="natural"), X["age"].clip(*knots[[0, -1]])
    z += spline(inside) + spline(inside, 1) * (X["age"] - inside)
    h = names["model"].predict_proba(names["X"])[:, 1]
    np.testing.assert_allclose(sigmoid(z), h, atol=1e-5)

    assert [heading.text[0] for heading in page("h2")] == list("123456789T")
    assert len(page("img")) == 4 and all(it["src"].startswith("data:") for it in page("img"))
    results = [
        line for line in printed.splitlines() if line.startswith(("AUC", "log", "rival", "recall"))
    ]
    assert len(results) == 4 and all(line in page.text for line in results)


def test_the_report_opens_with_the_cautions(run):
    table = patients(40)
    _, _, page = report(run, table.assign(bill=table["id"] + 99 * (table["ill"] == "yes")))
    opening = page.text.partition("1. The rows")[0]
    assert "'bill' alone all but gives" in opening and "under ten cases" in opening


def test_the_users_text_stays_text_in_the_report(run):
    bad = '<script>alert("{{ 7 * 7 }}")</script><img src=x>$\\frac$'
    table = patients(M).replace({"west": bad, "yes": bad}).rename(columns={"dose": f"d{bad}"})
    table = table.rename(columns={"ill": f"t{bad}"})
    settings = {"CURVES": [f"d{bad}"], "PRODUCTS": [(f"d{bad}", "ward")]}
    _, _, page = report(run, table, TARGET=f"t{bad}", POSITIVE=bad, **settings)
    assert not page("script") and not page("img", src="x") and bad in page.h1.text
    assert str(Path.cwd()) not in page.text
