"""`prepare_study` asks five questions, obeys the answers, and refuses what can hardly be right."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import TableError, check_costs, prepare_new, profile, read_table, thinned
from helpers.datasets import DATA
from tests.helpers.own_data.tables import PLAIN, M, offered, patients, refused, rng, study

pytestmark = pytest.mark.filterwarnings("error")
UNANSWERED = dict.fromkeys(PLAIN)


@pytest.fixture
def saved(tmp_path):
    def saved(table, **options):
        table.to_csv(tmp_path / "table.csv", index=False)
        return read_table(tmp_path / "table.csv", **options)

    return saved


def test_the_profile():
    table = pd.DataFrame(
        {
            "age": [61, 999, 45, 999, 38, 70, 52, 49, None],
            "kg": [f"{70 + i}.5 kg" for i in range(9)],
            "crp": [*"1234567", "<5", "<5"],
            "clinic": [1, 2, 3] * 2 + [3] * 3,
            "town": [*"babbbbbb", None],
            "blank": None,
        }
    )
    assert profile(table).to_numpy().tolist() == [
        ["whole numbers", 1, 7, "38 to 999", "999 (2)"],
        ["numbers in kg", 0, 9, "70.5 to 78.5", "70.5 (1)"],
        ["numbers, words", 0, 8, "1, 2, 3, 4, 5, 6, 7, <5", "<5 (2)"],
        ["whole numbers", 0, 3, "1, 2, 3", "3 (5)"],
        ["text", 1, 2, "a, b", "b (7)"],
        ["empty", 9, 0, "", ""],
    ]


def test_the_questions_suggest_two_lines_and_leave_three_to_the_owner():
    table = patients(nr=range(M), clinic=np.arange(M) % 3, note=[f"n{i % 30}" for i in range(M)])
    message = refused(table.assign(site="Oslo", rare=table["dose"][:9]), **UNANSWERED)
    assert offered(message) == {
        "features": ["dose", "age", "sex", "clinic"],
        "categorical": ["clinic"],
    }
    assert "'nr', 'note', 'site', 'rare'" in " ".join(message.split())
    assert all(line in message for line in ["GROUP = False", "COUNT = False", "MISSING = {}"])
    assert "OUT_OF" in message and "P01-visit2" in message


@pytest.mark.parametrize("name", PLAIN)
def test_none_is_no_answer(name):
    message = refused(patients(), **{name: None})
    assert [each for each in PLAIN if f"{each.upper()} =" in message] == [name]


@pytest.mark.parametrize("nothing", [[], {}, False])
def test_every_way_to_say_none(nothing):
    found = study(patients(), **dict.fromkeys(list(PLAIN)[1:], nothing))
    assert "200 cases are used, from 200 people" in " ".join(str(found).split())


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"features": []}, "No column is left"),
        ({"missing": True}, "MISSING says which"),
        ({"categorical": True}, "CATEGORICAL takes columns"),
        ({"count": True}, "COUNT takes one column"),
        ({"time": ["age", "dose"]}, "TIME takes one column"),
        ({"count": "age", "out_of": "age"}, "Keep only one"),
        ({"group": "ill"}, "is the target"),
        ({"categorical": "age", "numeric": "age"}, "both CATEGORICAL and NUMERIC"),
        ({"curves": "sex"}, "three different numbers, which 'sex' lacks"),
        ({"curves": "age", "leave_out": "age"}, "'age', which is not among the features"),
        ({"products": ["age", "sex"]}, "list of pairs"),
        ({"products": [("age", "age")]}, "list of pairs"),
        ({"reference": {"sex": "x"}}, "No row has 'x'"),
        ({"reference": {"age": 20}}, "CATEGORICAL"),
    ],
)
def test_a_setting_that_cannot_be_obeyed_is_named(wrong, message):
    assert message in refused(patients(), **wrong)


def test_a_reference_level():
    table = patients(ward=np.resize(["east", "north", "west"], M))
    assert list(study(table, reference={"Ward": "North"}).X)[-2:] == ["ward=east", "ward=west"]


@pytest.mark.parametrize(
    "names", [["250.0", "250.00", "250"], ["AB", "Ab", "a b"], ["1", "01", "1.0"], ["x", "x.", "X"]]
)
def test_a_declared_category_is_text_as_typed(saved, names):
    table = saved(patients(code=np.resize([*names, "NA"], M)))
    X = study(table, categorical="code", reference={"code": names[0]}).X
    assert set(X.columns[3:]) == {f"code={name}" for name in names[1:]}
    np.testing.assert_array_equal(X[f"code={names[1]}"][:4], [0, 1, 0, np.nan])
    np.testing.assert_array_equal(prepare_new(table[1:3], X)[0], X[1:3])
    X = study(table, categorical="code", missing={"code": names[1:2]}).X
    assert X.iloc[:4, -1].isna().tolist() == [False, True, False, True]
    assert f"taken as missing: {names[1]!r}" not in str(prepare_new(table, X)[1])


def test_north_america_stays_a_level_in_new_rows_too(saved):
    table = patients(region=np.resize(["EU", "NA"], M))
    X = study(saved(table, gaps=[]), categorical="region").X
    assert X["region=NA"].tolist() == [0, 1] * 100
    np.testing.assert_array_equal(prepare_new(saved(table), X)[0], X)


def test_scratch_cells_beside_the_table_are_no_features(tmp_path):
    lines = patients().to_csv(index=False).splitlines()
    beside = {2: ",,mean,50.1", 3: ",,max,77", 4: ",,n,200"}
    (path := tmp_path / "t.csv").write_text(
        "\n".join(line + beside.get(i, ",,,") for i, line in enumerate(lines))
    )
    found = study(read_table(path))
    assert list(found.X) == ["dose", "age", "sex=m"]
    assert "Left out 'column 5', 'column 6'." in found.notes
    assert "column 6" in study(read_table(path), features=["age", "column 6"]).X


@pytest.mark.parametrize("form", ["P{}", "1.{}", "{:03}", "Name {}"])
def test_a_group_is_text_as_typed_and_no_feature(saved, form):
    who = rng().permutation(np.arange(M) // 5 + 1)  # 1.1 and 1.10 are among them
    found = study(saved(patients(who=[form.format(each) for each in who])), group="who")
    assert found.groups.tolist() == pd.factorize(who)[0].tolist()
    assert list(found.X) == ["dose", "age", "sex=m"] and "from 40 people" in str(found)
    assert sorted(np.concatenate([test for _, test in found.folds])) == list(range(M))
    assert not any(set(who[train]) & set(who[test]) for train, test in found.folds)


def test_a_group_that_is_also_listed_as_a_feature():
    table = patients(center=np.arange(M) // 100, who=np.arange(M) % 20)
    both = {"features": ["age", "center", "who"], "group": ["center", "who"]}
    assert offered(refused(table, **both)) == {"features": ["age", "center"]}
    assert list(study(table, **both, numeric="who").X) == both["features"]
    assert list(study(table, group=both["group"]).X) == ["dose", "age", "sex=m"]


@pytest.mark.parametrize(
    "ids",
    [
        [f"P{i // 4:02}-visit{i % 4}" for i in range(M)],
        [None if i % 4 else i for i in range(M)],
    ],
    ids=["with the visit", "on the first row only"],
)
def test_a_group_that_never_repeats(ids):
    message = refused(patients(who=ids), group="who")
    assert "add a column for the person" in message and offered(message) == {"group": False}


def test_a_row_with_no_id_is_a_group_by_itself():
    table = patients(8, who=["a", "a ", None, "?", "A", "A", "c", "c"], ill=[0, 0, 1, 1] * 2)
    groups = study(table, group="who", missing={"who": "?"}).groups
    assert groups.tolist() == [0, 0, 1, 2, 3, 3, 4, 4]


def test_copies_with_no_id():
    assert np.bincount(study(pd.concat([patients(60)] * 4), group=True).groups).tolist() == [4] * 60


@settings(derandomize=True, database=None, deadline=None, max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=6))
def test_every_way_to_write_counts_gives_the_same_cases(more):
    wide = pd.DataFrame([(2, 3), (4, 2), *more], columns=["sick", "well"]).reset_index(names="x")
    long = wide.melt("x", var_name="ill", value_name="n")
    forms = [
        study(long.loc[long.index.repeat(long["n"])], positive="sick", leave_out="n"),
        study(long, positive="sick", count="n", numeric="x"),
        study(wide, "sick", None, out_of=["sick", "well"], numeric="x", count=None),
        study(wide.assign(well=wide["sick"] + wide["well"]), "sick", out_of="well", numeric="x"),
    ]
    first, *others = (sorted(zip(it.X.to_numpy().tolist(), it.y, strict=True)) for it in forms)
    assert others == [first] * 3


@pytest.mark.parametrize("counts", [[1.5, 2, 3, 4], [-1, 2, 3, 4], list("abcd")])
def test_what_is_no_count_is_refused(counts):
    table = pd.DataFrame({"x": list("aabb"), "ill": [0, 1, 0, 1], "n": counts})
    assert "whole number of cases" in refused(table, count="n")


def test_more_cases_than_they_are_out_of():
    table = pd.DataFrame({"x": [1, 2, 3], "ill": [5, 1, None], "well": [2, 8, 4]})
    settings = offered(refused(table, out_of="well"))
    assert settings == {"out_of": ["ill", "well"]}
    assert "Dropped 1 row(s) with a gap in those counts." in study(table, **settings).notes


BERKELEY = pd.read_csv(DATA / "berkeley-admissions.csv")
ADMITTED = {"target": "Admit", "positive": ["Admitted"], "count": "Freq"}


def with_totals(table, name, label):
    others = list(table.columns.drop([name, "Freq"]))
    return pd.concat([table.groupby(others, as_index=False)["Freq"].sum(), table]).fillna(label)


@pytest.mark.parametrize("label", ["Total", "Zusammen", np.nan])
@pytest.mark.parametrize("names", [["Dept"], ["Gender"], ["Dept", "Gender"], ["Admit"]])
def test_rows_of_totals_are_refused_by_their_sums(names, label):
    table = BERKELEY
    for name in names:
        table = with_totals(table, name, "?")
    table = table.replace("?", label).assign(share=table["Freq"] / 4526)
    if names == ["Admit"] and pd.isna(label):  # rows with no target are dropped
        assert len(study(table, **ADMITTED, leave_out="share").y) == 4526
        return
    for features in (["Gender", "Dept"], ["Gender"]):
        message = refused(table, **ADMITTED, features=features)
        assert "sum of the others" in message and offered(message)["categorical"][0] in names
    assert len(study(table, **ADMITTED, categorical=names).y) == 4526 * 2 ** len(names)


def test_a_row_of_totals_among_two_columns_of_counts():
    table = pd.DataFrame({"dose": ["all", "low", "high"], "ill": [9, 2, 7], "of": [40, 25, 15]})
    assert "'all' are the sum" in refused(table, out_of="of")


def test_a_level_that_is_the_sum_only_here_and_there_is_a_level():
    table = with_totals(BERKELEY, "Dept", "G").reset_index(drop=True)
    table.loc[[0, 1], "Freq"] += [5, -5]  # the men's and the women's, so each class's sum holds
    assert len(study(table, **ADMITTED).y) == 2 * 4526


@pytest.mark.parametrize(
    ("usual", "code"), [("{}", 999), ("{}", -1), ("{}.5", 99.9), ("{} y", 999), ("{}", "refused")]
)
@pytest.mark.parametrize("everywhere", [False, True])
def test_a_code_for_unknown(saved, usual, code, everywhere):
    ages, unknown = patients()["age"], np.arange(M) < 30
    table = saved(patients(age=np.where(unknown, str(code), ages.map(usual.format))))
    X = study(table, missing=[code] if everywhere else {"Age": code}).X
    np.testing.assert_array_equal(X["age"], (ages + 0.5 * ("." in usual)).mask(unknown))
    np.testing.assert_array_equal(prepare_new(table, X)[0], X)


@pytest.mark.parametrize(
    ("form", "code"),
    [("{},5", "99,9"), ("{}%", "999%"), ("${},000.50", "$999,999"), ("{},5", "-9,5")],
)
def test_a_code_is_read_as_its_cells_are(saved, form, code):
    table = saved(
        patients(age=[code] * 30 + [form.format(20 + i % 50) for i in range(M - 30)]).drop(
            columns="dose"
        )
    )
    found = study(table, missing={"age": [code, None], "sex": "x"})
    assert found.X["age"].isna().sum() == prepare_new(table, found.X)[0]["age"].isna().sum() == 30
    assert {"In 'age', 30 cell(s) mean unknown.", "In 'sex', 0 cell(s) mean unknown."} < {
        *found.notes
    }


def test_a_value_that_was_not_declared_a_code_is_a_value():
    assert study(patients(age=[999] * 20 + [*range(180)])).X["age"].max() == 999


@pytest.mark.parametrize(
    ("odd", "form", "share"),
    [
        ("unknown", "{}", 0.005),
        ("keine Angabe", "{} kg", 0.7),
        ("<5", "{}", 0.25),
        (">1000", "{}", 0.6),
        ("176 lb", "{} kg", 0.1),
        ("RM 9", "Rs {}", 0.1),
    ],
)
def test_numbers_with_words_among_them(odd, form, share):
    numbers, words = rng().integers(40, 90, M), np.arange(M) < share * M
    table = patients(x=np.where(words, odd, [form.format(number) for number in numbers]))
    message = refused(table)
    assert f"'x' holds numbers, but also {odd!r}." in message
    lines = offered(message)
    assert "x" not in study(table, leave_out=lines["leave_out"]).X
    assert study(table, categorical=lines["categorical"]).X.shape[1] > 20
    assert ("missing" in lines) == odd[-1].isalpha() * (not odd[0].isdigit())
    X = study(table, missing=lines.get("missing", [odd])).X
    np.testing.assert_array_equal(X["x"], np.where(words, np.nan, numbers))


@pytest.mark.parametrize(
    "levels",
    [["0", "1", "2", "3+"], [f"{a}-{a + 4}" for a in range(20, 80, 5)], ["10 mg", "20 mg", "5 mg"]],
)
def test_a_few_numbers_or_bands_are_categories(levels):
    assert study(patients(x=np.resize(levels, M))).X.shape[1] == 2 + len(levels)


@pytest.mark.parametrize("form", ["RM{}", "KSh {}", "S/{}", "{},-", "{} mL/min/1.73m2", "{:04}"])
def test_text_that_is_declared_to_hold_amounts(form):
    amounts = rng().integers(6, 4000, M)
    table = patients(x=[form.format(amount) for amount in amounts])
    X = study(table, numeric="x").X
    assert X["x"].tolist() == amounts.tolist() == prepare_new(table, X)[0]["x"].tolist()


@pytest.mark.parametrize("form", ["P{}", "{:04}", "seen on day {}"])
def test_a_category_with_a_value_for_most_cases(form):
    table = patients(x=[form.format(i % 120) for i in range(M)])
    lines = offered(refused(table))
    assert lines == {"leave_out": ["x"], "categorical": ["x"]}
    assert study(table, categorical="x").X.shape[1] == 3 + 119


@pytest.mark.parametrize(
    "form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%y", "%d %b %Y", "%Y%m%d", None]
)
def test_the_latest_rows_are_tested(form):
    days = pd.Series(pd.Timestamp("2020") + pd.to_timedelta(rng().permutation(M) * 3, "D"))
    found = study(patients(day=days.dt.strftime(form) if form else days), time="day")
    ((train, test),) = found.folds
    assert (len(train), len(test)) == (150, 50) and days[train].max() < days[test].min()
    assert list(found.X) == ["dose", "age", "sex=m"]
    spans = " ".join(found.notes).replace("-", "")
    assert "from 20210326 to 20210820" in spans and "from 20200101 to 20210323" in spans


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["9.2023", "10.2023", "1.2024"], "dates, such as 2024-01-31, or whole numbers"),
        (["Jan", "Feb"], "'Jan', 'Feb'"),
        (["09:30", "14:00"], "'09:30'"),
        (["2024-01-31", "soon"], "'soon'"),
        (["01/02/2024", "02/01/2024"], "whether the day or the month comes first"),
        (["19-01-11", "19-02-25", "20-03-07"], "or the year"),
        (["012020", "112019"], "'012020'"),
        (["2024"], "never changes"),
    ],
)
def test_what_gives_no_order_in_time_is_refused(saved, cells, message):
    assert message in refused(saved(patients(day=np.resize(cells, M))), time="day")


def test_time_and_groups_together():
    table = patients(300, who=np.arange(300) // 5, visit=np.arange(300) % 5)
    folds = study(table, group="who", time="visit").folds
    assert sum(len(test) for _, test in folds) == 120
    for train, test in (map(table.take, fold) for fold in folds):
        assert train["visit"].max() < test["visit"].min() and not {*train["who"]} & {*test["who"]}


def test_a_sample_of_the_folds_keeps_a_rare_class():
    found = study(patients(3000, ill=1 * (np.arange(3000) < 10)))
    few = thinned(found.folds, found.y, most=2000)
    assert 1800 < sum(len(test) for _, test in few) <= 2000
    for (train, test), (_, whole) in zip(few, found.folds, strict=True):
        assert set(test) <= set(whole) and not set(train) & set(whole)
        assert found.y.iloc[test].sum() == 2


@pytest.mark.parametrize(
    ("values", "stops"),
    [([85], False), ([500], True), ([0.45], True), ([90, 95, 99, 70], True), ([999], True)],
)
def test_new_rows_far_outside_stop_until_they_are_vouched_for(values, stops):
    new = patients(len(values)).assign(age=values, dose=50)
    if stops:
        with pytest.raises(TableError, match=r'(?s)only from 20 to 80.*NUMERIC = \["age"\]'):
            prepare_new(new, study(patients()).X)
    X_new, notes = prepare_new(new, study(patients(), numeric="age" if stops else None).X)
    assert X_new["age"].tolist() == values and "seen only 20 to 80" in notes[0]


def test_new_rows_in_smaller_numbers_where_the_old_ones_reach_zero():
    table = patients(x=np.arange(M) * 7 % 90)
    X = study(table).X
    assert len(prepare_new(table.sort_values("x")[:8], X)[0]) == 8
    with pytest.raises(TableError, match="other units"):
        prepare_new(table[:8].assign(x=table["x"] / 100), X)


@pytest.mark.parametrize("costs", [(-1, 1), (0, 0), (1, (10, 0)), ("5", 1), (1, np.inf), (None, 1)])
def test_costs_that_give_no_threshold(costs):
    with pytest.raises(TableError, match="C_F"):
        check_costs(*costs)
