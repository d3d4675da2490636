"""`prepare` does as it is told, says so, and treats new rows as it treated the old."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import helpers
from helpers import TableError, prepare_new, read_table
from helpers.own_data.declaring import features

prepare = partial(helpers.prepare, features=True)
M = 60
RNG = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "Age": RNG.integers(20, 80, M),
        "town": ["b", "a", "c"] * 20,
        "Fell ill": ["yes", "no"] * 30,
    }
)


def prepared(columns=None, **options):
    X, y, notes = prepare(TABLE.assign(**columns or {}), "Fell ill", "yes", **options)
    return X, y, " ".join(notes)


def test_the_plain_case():
    before = TABLE.copy()
    X, y, said = prepared()
    assert list(X) == ["Age", "town=b", "town=c"] and (X.dtypes == "float64").all()
    assert X["town=b"].tolist() == [1, 0, 0] * 20 and y.tolist() == [1, 0] * 30
    assert "Class 1 is 'Fell ill' = 'yes' (30). Class 0 is 'Fell ill' = 'no' (30)." in said
    assert "compared with 'a'" in said and "away" not in said
    assert_frame_equal(TABLE, before)


@pytest.mark.parametrize(
    ("values", "positive"),
    [([1, 0], "1"), (["1", "0"], 1), ([1.0, 0.0], 1), (["1.0", "0"], 1), ([True, False], "TRUE")],
)
def test_spelling_does_not_matter(values, positive):
    _, y, _ = prepare(TABLE.assign(**{"Fell ill": values * 30}), " fellILL ", positive)
    assert y.tolist() == [1, 0] * 30


def test_more_than_two_values():
    with pytest.raises(TableError, match=r"'a' \(20\), 'b' \(20\), 'c' \(20\).*negative="):
        prepare(TABLE, "town", "a")
    assert prepare(TABLE, "town", ["a", "C"])[1].tolist() == [0, 1, 1] * 20
    X, y, notes = prepare(TABLE, "town", "a", negative="b")
    assert y.tolist() == [0, 1] * 20 and X.index.equals(y.index)
    assert "Dropped 20 row(s) in neither class: 'c' (20)." in notes


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"target": "fel il"}, "Is it 'Fell ill'"),
        ({"positive": "maybe"}, "No row has the value 'maybe'.*'no'"),
        ({"positive": ["yes", "no"]}, "Two classes"),
        ({"negative": "yes"}, "Two classes"),
        ({"features": ["fell ill"]}, "is the target"),
        ({"categorical": ["twon"]}, "Is it 'town'"),
        ({"table": TABLE[["Fell ill"]].assign(k=1)}, "No column is left.*Left out 'k'"),
        ({"table": TABLE.assign(Age=[np.inf, *range(59)])}, "'Age' must hold numbers.*'inf'"),
        ({"table": TABLE.assign(Age=["6o", *map(str, range(59))])}, "numbers, but also '6o'"),
    ],
)
def test_a_mistake_is_named(arguments, message):
    with pytest.raises(TableError, match=message):
        prepare(**{"table": TABLE, "target": "Fell ill", "positive": "yes"} | arguments)


def test_without_features_it_stops_with_a_line_to_paste():
    with pytest.raises(TableError) as caught:
        helpers.prepare(TABLE.assign(id=range(M)), "Fell ill", "yes")
    assert 'features = ["Age", "town"]' in str(caught.value)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Has photo ID", [0, 0, 1] * 20),
        ("sales to date", RNG.integers(20_000, 90_000, M)),
        ("PatientID", range(1, M + 1)),
        ("zip", RNG.integers(10_000, 99_999, M)),
    ],
)
def test_nothing_is_dropped_for_its_name_or_its_looks(name, values):
    assert prepared({name: values})[0][name].tolist() == list(values)


@pytest.mark.parametrize(("values", "reason"), [(np.nan, "empty"), ("Oslo", "the same")])
def test_a_column_that_says_nothing_is_left_out(values, reason):
    X, _, said = prepared({"site": values})
    assert list(X) == ["Age", "town=b", "town=c"] and f"Left out 'site': it is {reason}" in said


def test_a_few_dates_that_are_asked_for_are_categories():
    assert list(prepared({"wave": ["May 1", "June 1"] * 30}, features="wave")[0]) == ["wave=May 1"]


@pytest.mark.parametrize("form", ["{} kg", "{}kg", "{} mg/dL", "{} °C", "{} Years", "₹{}", "{} €"])
def test_a_unit_in_every_cell_leaves_numbers(form):
    X = prepared({"Age": TABLE["Age"].map(form.format)})[0]
    assert X["Age"].tolist() == TABLE["Age"].tolist()
    assert prepare_new(TABLE[:1].assign(Age=form.format(33)), X)[0]["Age"].tolist() == [33]


def test_the_settings_have_the_last_word():
    assert list(prepared({"id": range(M)}, features=["ID", "age"])[0]) == ["id", "Age"]
    X = prepared({"rank": [10, 2, 1] * 20}, features="rank", categorical="rank")[0]
    assert list(X) == ["rank=2", "rank=10"]


def test_categories_as_people_type_them():
    X, _, said = prepared({"town": ["a", "a", "A ", "b"] * 15, "kids": ["0", "1", "3+"] * 20})
    assert list(X) == ["Age", "town=b", "kids=1", "kids=3+"] and "'A' as 'a'" in said


def test_genotypes_differ_only_in_case():
    X = prepared({"town": ["AA", "Aa", "aa"] * 20, "rating": ["BB", "A"] * 30})[0]
    assert list(X) == ["Age", "town=Aa", "town=aa", "rating=BB"]


def test_gaps_and_repeats():
    table = pd.concat([TABLE, TABLE]).astype({"Age": float})
    table.iloc[0, 2] = table.iloc[1, 1] = table.iloc[2, 0] = np.nan
    X, y, notes = prepare(table, "Fell ill", "yes")
    assert len(X) == len(y) == 2 * M - 1 and "Dropped 1 row(s) with no 'Fell ill'." in notes
    assert X.head(2).isna().to_numpy().tolist() == [[False, True, True], [True, False, False]]


def test_a_stray_in_a_dropped_row_does_no_harm(tmp_path):
    (tmp_path / "t.csv").write_text("pay;ill\n1.200;1\n900,5;0\n2.000;0\nunknown;\n")
    X, _, _ = prepare(read_table(tmp_path / "t.csv"), "ill", 1)
    assert X["pay"].tolist() == [1200, 900.5, 2000]


@pytest.mark.parametrize(
    "leak", [[5.0, 1, 6, 2] * 15, ["p", "q", "r", "q"] * 15, [1, None, 2, None] * 15]
)
def test_a_giveaway_is_called_out(leak):
    assert "'leak' alone all but gives the answer away" in prepared({"leak": leak})[2]


def test_too_many_columns(monkeypatch):
    monkeypatch.setattr(features, "MAX_COLUMNS", 2)
    with pytest.raises(TableError, match="3 columns of 60 rows"):
        prepared()


def test_new_rows():
    X = prepared()[0]
    new, notes = prepare_new(pd.DataFrame({"TOWN": ["C", "z"], "x": 0, "age": ["30", None]}), X)
    np.testing.assert_array_equal(new, [[30, 0, 1], [np.nan] * 3])
    assert "never seen before, so taken as missing: 'z'" in notes[0]
    with pytest.raises(TableError, match="No column is called 'Age'"):
        prepare_new(TABLE[["town"]], X)
    with pytest.raises(TableError, match="'Age' must hold numbers, but has 'old'"):
        prepare_new(TABLE.assign(Age="old"), X)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{} kg", "150 lb", "was in 'kg'.* is in 'lb'"),
        ("${}", "€50", r"was in '\$'.* is in '€'"),
        ("{}%", 0.35, "was in '%'.* is bare numbers"),
        ("0.{}", "35%", "was bare numbers.* is in '%'"),
    ],
)
def test_new_rows_in_another_unit_are_refused(old, new, message):
    X = prepared({"Age": TABLE["Age"].map(old.format)})[0]
    with pytest.raises(TableError, match=message):
        prepare_new(TABLE[:1].assign(Age=new), X)


def test_new_rows_outside_the_range_are_named():
    assert (
        "1 new row(s) lie outside that: 500"
        in prepare_new(TABLE[:1].assign(Age=500), prepared()[0])[1][0]
    )


def test_new_rows_with_other_spellings_throughout_are_refused():
    with pytest.raises(TableError, match="knows 'town' as 'a', 'b', 'c'.* only 'bb', 'aa', 'cc'"):
        prepare_new(TABLE.assign(town=TABLE["town"] * 2), prepared()[0])


def test_a_point_in_new_rows_is_in_doubt_after_decimal_commas(tmp_path):
    (tmp_path / "old.csv").write_text("pay;ill\n1.200;1\n900,5;0\n8.000;0\n")
    (tmp_path / "new.csv").write_text("pay\n6.135\n")
    X = prepare(read_table(tmp_path / "old.csv"), "ill", 1)[0]
    with pytest.raises(TableError, match="NEW_READING"):
        prepare_new(read_table(tmp_path / "new.csv"), X)
    assert prepare_new(read_table(tmp_path / "new.csv", decimal=","), X)[0]["pay"][0] == 6135


def test_new_rows_with_no_header_and_no_target():
    names = ["column 1", "column 2", "column 3"]
    table = TABLE[["Fell ill", "Age", "town"]].set_axis(names, axis=1)
    X, _, _ = prepare(table, "column 1", "yes")
    assert_frame_equal(prepare_new(table[names[1:]].set_axis(names[:2], axis=1), X)[0], X)


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(
    st.lists(
        st.tuples(st.none() | st.floats(-1e6, 1e6), st.sampled_from(["a", "B", "b ", "1", None])),
        max_size=20,
    ),
    st.randoms(use_true_random=False),
)
def test_a_row_is_encoded_alike_in_any_company(rows, random):
    table = pd.DataFrame([(0.5, "a"), (1.5, "b")] * 2 + rows, columns=["size", "kind"])
    X, y, _ = prepare(table.assign(ill=table.index % 2), "ill", 1)
    assert len(y) == len(table)
    np.testing.assert_array_equal(X["size"], table["size"])
    some = random.sample(range(len(table)), 2)
    assert_frame_equal(prepare_new(table.iloc[some, ::-1], X)[0], X.iloc[some])
