"""A table as people save it reads as the clean one does, or the message names the cause."""

import csv
import io
import json
import pickle
import subprocess
import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from helpers import TableError, as_typed, read_table
from helpers.datasets import DATA
from helpers.own_data.reading import cells, tables, text_files

CLEAN = pd.DataFrame(
    {
        "age": [61, 45, 38, 70, 52, 49],
        "blood sugar": [5.5, 7.25, -4.0, 1234.5, 6.1, 0.125],
        "town": ["Köln", "Le Mans", "Köln", "None", "Le Mans", "Köln"],
        "ill": [1, 0, 0, 1, 1, 0],
    }
)
TEXT = CLEAN.to_csv(index=False, lineterminator="\n")
HEAD, BODY = TEXT.split("\n", 1)
SEEDED = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=80,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return read


def said(table):
    return " ".join(table.attrs["notes"])


def saved(**options):
    return CLEAN.to_csv(index=False, lineterminator="\n", **options)


def aligned(gap):
    rows = csv.reader(TEXT.splitlines())
    return "\n".join(gap.join(cell.rjust(11) for cell in row) for row in rows)


FORMS = {
    "clean": TEXT,
    "semicolons": saved(sep=";"),
    "tabs": saved(sep="\t"),
    "bars": saved(sep="|"),
    "spaces and quotes": saved(sep=" "),
    "aligned": aligned("  "),
    "decimal commas": saved(sep=";", decimal=","),
    "quoted decimal commas": saved(decimal=","),
    "thousands": TEXT.replace("1234.5", '"1,234.5"'),
    "European thousands": saved(sep=";", decimal=",").replace("1234,5", "1.234,5"),
    "true minus": TEXT.replace("-", "−"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "spaces around quotes": saved(quoting=csv.QUOTE_ALL).replace(",", " , "),
    "spaces around cells": TEXT.replace(",", " , "),
    **{name: TEXT.encode(name) for name in ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"]},
    "Windows line ends": TEXT.replace("\n", "\r\n"),
    "old Mac line ends": TEXT.replace("\n", "\r"),
    "empty rows": "\n" + TEXT.replace("\n", "\n\n  \n,,,\n"),
    "title": "Our study\n\n" + TEXT,
    "title with a comma": "Our study, 2024\n" + TEXT,
    "padded details": "Our study,,,\nRows,6,,\n,,,\n" + TEXT,
    "title over semicolons": "Study of sugar, age, and town\n" + saved(sep=";", decimal=","),
    "title over aligned": "Our study of sugar\n\n" + aligned("  "),
    "group names": "Patient,,Other,\n" + TEXT,
    "sep line": "sep=;\n" + saved(sep=";"),
    "separator after every line": TEXT.replace("\n", ",\n"),
    "separator after the header": f"{HEAD},\n{BODY}",
    "separator after the rows": f"{HEAD}\n" + BODY.replace("\n", ",\n"),
    "separator after one row": f"{HEAD}\n" + BODY.replace("\n", ",\n", 1),
    "single quotes": saved(quoting=csv.QUOTE_NONNUMERIC, quotechar="'"),
    "single quotes around all": saved(quoting=csv.QUOTE_ALL, quotechar="'", decimal=","),
    "units of dashes": f"{HEAD}\n-,-,-,-\n{BODY}",
    "units among dashes": f"{HEAD}\nyears,mmol/L,-,–\n{BODY}",
    "one unit": f"{HEAD}\n,(mg),,\n{BODY}",
    "a rule under the names": f"{HEAD}\n---,-----------,----,===\n{BODY}",
    "one long rule": f"{HEAD}\n{'-' * 30}\n{BODY}",
    "the names again": TEXT.replace("\n70,", f"\n{HEAD}\n70,"),
    "empty first column": "".join(f",{line}\n" for line in TEXT.splitlines()),
}


@pytest.mark.parametrize("form", FORMS)
def test_same_as_the_clean_file(read, form):
    assert_frame_equal(read(FORMS[form]), CLEAN)


@pytest.mark.parametrize("form", ["clean", "semicolons", "tabs", "decimal commas", "aligned"])
@pytest.mark.parametrize("title", ["", "Study\n"])
def test_no_header_loses_no_row(read, form, title):
    table = read(title + FORMS[form].split("\n", 1)[1])
    assert_frame_equal(table, CLEAN.set_axis([f"column {i}" for i in (1, 2, 3, 4)], axis=1))
    assert "no header" in said(table)


def test_the_course_files():
    assert_frame_equal(
        read_table(DATA / "breast-cancer.csv"), pd.read_csv(DATA / "breast-cancer.csv")
    )
    raw = DATA / "breast-cancer-wisconsin.data"
    np.testing.assert_array_equal(read_table(raw), pd.read_csv(raw, header=None, na_values="?"))


@pytest.mark.parametrize(
    ("text", "columns", "note"),
    [
        ("a,b\n1,?\nNA,2\n", {"a": [1, None], "b": [None, 2]}, "'NA' (1), '?' (1)"),
        ("a,b\n1,+\n-,-\n", {"a": [1, None], "b": ["+", "-"]}, "'-' (1)"),
        ("a,b\n1,0\n<5,1\n3,1\n", {"a": ["1", "<5", "3"], "b": [0, 1, 1]}, "'<5' in line 3"),
        ("a,b\n1,0\n1_0,1\ninf,1\n", {"a": ["1", "1_0", "inf"], "b": [0, 1, 1]}, "'1_0' in"),
        ("a;b\n1.5;0\n2,5;1\n", {"a": ["1.5", "2,5"], "b": [0, 1]}, "'2,5' in line 3"),
        ("a,b\n007,0\n12,1\n", {"a": ["007", "12"], "b": [0, 1]}, "lose zeros"),
        ("a,b\n9007199254740993,0\n", {"a": ["9007199254740993"], "b": [0]}, "or digits"),
        ('a,b\n5%,"$1,200.5"\n7%,$3\n', {"a": [5, 7], "b": [1200.5, 3]}, "'5%' was read as 5"),
        ("a,b\n5%,0\n0.07,1\n", {"a": ["5%", "0.07"], "b": [0, 1]}, "'5%' in line 2"),
        ("a;b\n1.200;0,5\n900;1\n", {"a": [1200, 900], "b": [0.5, 1]}, "read as 1200"),
        ("a,b\n1.200,0\n9.125,1\n", {"a": [1.2, 9.125], "b": [0, 1]}, "Line 1 names"),
        ("a,b\n6.135,0.5\n622,1\n", {"a": [6.135, 622], "b": [0.5, 1]}, "Line 1 names"),
        ("a,b\n0,#NULL!\n5%,2\n7%,#WERT!\n", {"a": [0, 5, 7], "b": [None, 2, None]}, "'#NULL!'"),
        ("a;b\n₹127;R$ 3,5\n₹9;R$ 4\n", {"a": [127, 9], "b": [3.5, 4]}, "'₹127' was read as 127"),
        ('a,b\n"₹1,27,000",0.5\n₹9,1\n', {"a": [127000, 9], "b": [0.5, 1]}, "read as 127000"),
        (
            '"x","y"\n"1",2.5,0\n"2",3.5,1\n',
            {"column 1": [1, 2], "x": [2.5, 3.5], "y": [0, 1]},
            "Line 1 names",
        ),
        (
            '"x";"y"\n"17";2,5;0\n"4";3,5;1\n',
            {"column 1": [17, 4], "x": [2.5, 3.5], "y": [0, 1]},
            "Line 1 names",
        ),
        ("a,b\n'tis,1\nBo's,2\n", {"a": ["'tis", "Bo's"], "b": [1, 2]}, "Line 1 names"),
        ("a,b\n1,2\nNA,NA\n3,4\n", {"a": [1, None, 3], "b": [2, None, 4]}, "'NA' (2)"),
        ("a,a\n1,2\n", {"a": [1], "a (2)": [2]}, "renamed"),
        (",a\n0,5\n1,6\n", {"column 1": [0, 1], "a": [5, 6]}, "Line 1 names"),
        ("a,b,\n1,2,3\n", {"a": [1], "b": [2], "column 3": [3]}, "Line 1 names"),
        ("1,,\n2,5,0\n", {"column 1": [1, 2], "column 2": [None, 5], "column 3": [None, 0]}, "no"),
        ("y,n\nn,n\ny,y\n", {"column 1": list("yny"), "column 2": list("nny")}, "no header"),
        ("a,b\nx,p\ny,q\n", {"a": ["x", "y"], "b": ["p", "q"]}, "Line 1 names"),
        ("hours slept\n7\n8\n", {"hours slept": [7, 8]}, "Line 1 names"),
        ("a   b\n1  22\n33 4\n", {"a": [1, 33], "b": [22, 4]}, "Line 1 names"),
        ('a,b\n1,"x\ny"\n2,z\n', {"a": [1, 2], "b": ["x\ny", "z"]}, "lines 2 to 3"),
        (
            "a,b,c\n1,2,3\n4,5,6\n\nSource: us,,\nSee page 2\n",
            {"a": [1, 4], "b": [2, 5], "c": [3, 6]},
            "Skipped line 5, below the table: 'Source: us'",
        ),
        ("a,b\nx,1\nTotal,1\n", {"a": ["x"], "b": [1]}, "Skipped line 3, which holds totals"),
        ("a b\n1 5 0\n2 7 1\n", {"column 1": [1, 2], "a": [5, 7], "b": [0, 1]}, "Line 1 names"),
        ("a b\n1,5 0\n3,5 1\n2,1 0\n", {"a": [1.5, 3.5, 2.1], "b": [0, 1, 0]}, "read as 1.5"),
        ("By,Ann\nYear,2024\n\na,b\n1,0\n2,1\n", {"a": [1, 2], "b": [0, 1]}, "Skipped line 2"),
        ("Study\na,b\n1,2\n", {"a": [1], "b": [2]}, "Skipped line 1"),
    ],
)
def test_what_is_assumed_is_said(read, text, columns, note):
    table = read(text)
    assert_frame_equal(table, pd.DataFrame(columns))
    assert note in said(table)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (" \n,,\n", "is empty"),
        ("a,b\n", "no rows below"),
        (TEXT + "1,2,3\n", "Line 8 has 3 cell"),
        (TEXT + "\n1,2,5,Köln,0\n", "Line 9 has 5 cell"),
        (f"{HEAD},\n{BODY}1,2,5,Köln,0\n", "Line 8 has 5 cell"),
        ("a,b\n1,2,3\n4,5,6\n", "Line 2 has 3 cell"),
        ("1,2\n4,5,6\n7,8,9\n", "Line 1 has 2 cell"),
        ('a,b\n1,"x\n2,y\n3,z\n', "Line 2 .* quote"),
        ('a,b\n"1,234",0\n5,1\n', "line 2, '1,234' under 'a'.*decimal="),
        ("a;b\n5;1\n45.000;0\n", "line 3, '45.000' under 'a'.*decimal="),
        ("a\tb\n622\t0\n6.135\t1\n950\t0\n12.400\t1\n", "line 3, '6.135' under 'a'.*decimal="),
        ("a,b\n622,0\n6.135,1\n950,0\n", "line 3, '6.135' under 'a'"),
        ("a,b\n622,0.5\n12.400,1.25\n", "line 3, '12.400' under 'a'"),
        ("name,2019,2020\nAnn,1,2\nBo,3,4\n", "Line 1 may name.*header="),
        ("id,10,20\n1,5,2\n2,3,4\n", "Line 1 may name"),
        ("0,1,2\n5,7,1\n6,3,0\n", "Line 1 may name"),
        ("age,weight\nyears,kg\n30,70\n40,80\n50,75\n", "Lines 1 and 2 both"),
        (b"PK\x03\x04 broken", "no workbook"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        (",".join(["x"] * 1001), "1,001 columns"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_doubt_gets_a_message(read, content, message):
    with pytest.raises(TableError, match=message):
        read(content)


def test_options_override(read):
    assert list(read("name,2019,2020\nAnn,1,2\n", header=True)) == ["name", "2019", "2020"]
    assert len(read(TEXT, header=False)) == 7
    assert read("a:b\n1:2\n", sep=":").shape == (1, 2)
    assert read("a;b\n1,234;0\n", decimal=",")["a"][0] == 1.234
    assert read("a;b\n1,234;0\n", decimal=".")["a"][0] == 1234
    assert read("a,b\n622,0\n6.135,1\n", decimal=",")["a"].tolist() == [622, 6135]
    assert read("a,b\n622,0\n6.135,1\n", decimal=".")["a"].tolist() == [622, 6.135]
    assert list(read("год,b\n1,2\n".encode("cp1251"), encoding="cp1251")) == ["год", "b"]
    for wrong in [
        {"header": 0},
        {"sep": ", "},
        {"decimal": ";"},
        {"encoding": "elvish"},
        {"gaps": "NA"},
        {"skip": 1},
    ]:
        with pytest.raises(TableError, match=next(iter(wrong))):
            read(TEXT, **wrong)


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1251", ["возраст", "город", "Москва", "Тверь"]),
        ("cp1251", ["Год", "Пол", "м", "ж"]),
        ("shift_jis", ["年齢", "性別", "男性", "女性"]),
        ("shift_jis", ["体重", "回答", "はい", "いいえ"]),
        ("cp1252", ["Größe", "Stadt", "München", "Århus"]),
        ("cp1252", ["µg/m³", "âge", "São Paulo", "l’été – €"]),
        ("utf-8", ["возраст", "性別", "Köln", "€"]),
    ],
)
def test_an_alphabet_is_recognized(read, encoding, words):
    table = pd.DataFrame({words[0]: range(40), words[1]: words[2:] * 20})
    assert_frame_equal(read(table.to_csv(index=False).encode(encoding)), table)


@pytest.mark.parametrize(
    ("first", "below", "cases"),
    [
        ("Al Ek", "Cy Do,,\n", 4),
        ("Al", "Cy Do,,\nDi Fu,,\n", 5),
        ("Al Ek", "Cy Do,,\n\nSee page 2,,\n", 4),
        ("Al Ek", "Cy Do,,\nSource: the registry,,\n", 4),
        ("Al Ek", "See page 2\n", 3),
        ("Al Ek", ",,\nSee page 2,,\nand page 3,,\n", 3),
        ("17", "See page 2,,\n", 3),
    ],
)
def test_a_last_case_with_gaps_is_no_footnote(read, first, below, cases):
    assert len(read("who,x,y\n" + f"{first},1,2\n" * 3 + below)) == cases


def test_a_last_case_with_gaps_in_a_file_with_every_other_line_empty(read):
    assert len(read("who,x,y\n\nAl Ek,1,2\n\nBo Li,3,4\n\nCy Do,,\n")) == 3


def test_the_marks_of_a_gap_can_be_replaced(read):
    text = "region,x,y\nNA,1,-99\nEU,?,5\n,3,6\n"
    assert read(text).isna().sum().tolist() == [2, 1, 0]
    assert read(text, gaps=[]).fillna("").iloc[:, :2].to_numpy().tolist() == [
        ["NA", "1"],
        ["EU", "?"],
        ["", "3"],
    ]
    table = read(text, gaps=["?", "-99"])
    assert table.isna().sum().tolist() == [1, 1, 1] and table["y"].max() == 6


def test_the_cells_as_typed(read):
    cells = [["007", "1.50", "5%", "NA"], ["8", "1.5", "7%", "1e3"], ["9", "", "0", "-"]]
    table = read("Title\na,b,c,d\n" + "".join(" , ".join(row) + "\n" for row in cells))
    assert as_typed(table).to_numpy().tolist() == cells
    assert as_typed(table.iloc[[1, 0]], ["b"])["b"].tolist() == ["1.5", "1.50"]
    table["b"] *= 2
    assert as_typed(table)["b"].tolist() == ["3", "3", ""]
    book = workbook(Data=pd.DataFrame({"a": [0.125, 2.0], "b": ["1.2340", "x"]}))
    assert as_typed(read(bytes_of(book))).to_numpy().tolist() == [["0.125", "1.2340"], ["2", "x"]]


def test_a_dropped_column_is_not_saved_with_the_table(read):
    table = read("name,x\nAnn Secret,1\nBo,2\n").drop(columns="name")
    assert b"Secret" not in pickle.dumps(table) and "Secret" not in json.dumps(table.attrs)


def test_900_columns_with_long_names(read):
    table = pd.DataFrame(np.arange(2700).reshape(3, 900)).add_prefix("expression of gene number ")
    assert_frame_equal(read(table.to_csv(index=False)), table)


@pytest.mark.parametrize(
    ("late", "value"),
    [("007", "007"), ("inf", "inf"), ("12345678901234567", "12345678901234567"), ("5.5", 5.5)],
)
def test_one_cell_far_down_a_column_of_digits_counts(read, late, value):
    table = read("a,b\n" + "1,2\n" * 701 + f"{late},2\n" + "1,2\n" * 300)
    assert table["a"][701] == value and table["b"].dtype == "int64"


ODD_LINES = {
    "none": BODY.splitlines()[0],
    "empty": "",
    "only separators": " , ,,",
    "the names again": HEAD,
    "short": "1,2,Köln",
    "long": "1,2,Köln,0,9",
    "short and long": "1,2,Köln\n1,2,Köln,0,9",
    "a code": '"007",2,Köln,0',
    "a word": "1,high,Köln,0",
    "gaps": "NA,?,,0",
    "a comma in quotes": '1,2,"Köln, DE",0',
    "two lines in quotes": '1,2,"Köln\nDE",0',
    "an unclosed quote": '1,2,"Köln,0',
    "a control character": "1,2,Kö\x1fln,0",
}
LONG_FORMS = [{"body": BODY * 200 + line + "\n" + BODY * 200} for line in ODD_LINES.values()]
LONG_FORMS += [{"tail": tail} for tail in ["\n\n", "Total,1,,2\n", "Source: us,,,\n", "1,2,x,0"]]
LONG_FORMS += [{"head": head} for head in ["", "Study,,,\n", f"Study,,,\n{HEAD}\n", f"{HEAD},\n"]]


def both_ways(read, monkeypatch, content):
    """What comes of a file when it counts as long, and when every row is checked."""
    results = []
    for size in (len(content) // 4, 10**9):
        monkeypatch.setattr(cells, "LONG", size)
        try:
            table = read(content)
            results.append(
                (table.to_csv(), str(table.dtypes), as_typed(table).to_csv(), said(table))
            )
        except TableError as error:
            results.append(str(error))
    return results


@pytest.mark.parametrize("parts", LONG_FORMS, ids=range(len(LONG_FORMS)))
def test_the_quick_way_through_a_long_file_changes_nothing(read, monkeypatch, parts):
    parts = {"head": HEAD + "\n", "body": BODY * 400, "tail": ""} | parts
    quick, slow = both_ways(read, monkeypatch, "".join(parts.values()))
    assert quick == slow


@pytest.mark.parametrize("form", FORMS)
def test_a_long_file_in_each_form(read, monkeypatch, form):
    monkeypatch.setattr(cells, "LONG", 5000)
    content, end = FORMS[form], "\r" if "Mac" in form else "\n"
    text = content if isinstance(content, str) else content.decode(form)
    (last,) = (line for line in text.split(end) if "49" in line)
    text = text.replace(last, end.join([last] * 601))
    table = read(text if isinstance(content, str) else text.encode(form))
    assert_frame_equal(table, CLEAN.iloc[[*range(6), *[5] * 600]].reset_index(drop=True))


def test_a_long_plain_file_is_not_checked_row_by_row(read, monkeypatch):
    monkeypatch.setattr(cells, "LONG", 5000)
    monkeypatch.delattr(tables, "checked")
    assert len(read(TEXT + BODY * 400)) == 6 * 401


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, table in sheets.items():
        sheet = book.create_sheet(name)
        for row in [list(table), *table.to_numpy(object).tolist()]:
            sheet.append(row)
    return book


def bytes_of(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_hidden_sheet_is_read_only_by_name(read):
    book = workbook(Shown=CLEAN, Old=pd.concat([CLEAN] * 3))
    book["Old"].sheet_state = "hidden"
    assert_frame_equal(read(bytes_of(book)), CLEAN)
    assert len(read(bytes_of(book), sheet="Old")) == 18


@pytest.mark.parametrize("cell", ["Z1048576", "XFD1048576"])
def test_a_stray_cell_far_away_takes_no_memory(read, cell):
    book = workbook(Data=CLEAN)
    book["Data"][cell] = " "
    assert_frame_equal(read(bytes_of(book)), CLEAN)
    book["Data"][cell] = "x"
    with pytest.raises(TableError, match=f"row 1,048,576 and column {cell[:-7]},"):
        read(bytes_of(book))


@pytest.mark.parametrize("style", ["0%", "0.00%", "0.0%;[Red]-0.0%"])
def test_a_workbook_shows_what_its_text_would(read, style):
    book = workbook(Data=pd.DataFrame({"rate": [0.05, 0.06135, 0, 6.22], "x": [622, 6.135, 9, 1]}))
    for cell in book["Data"]["A"][1:]:
        cell.number_format = style
    table = read(bytes_of(book))
    assert table.to_dict("list") == {"rate": [5, 6.135, 0, 622], "x": [622, 6.135, 9, 1]}
    assert table.attrs["units"] == read("rate,x\n5%,1\n").attrs["units"] == {"rate": "%"}


def test_a_workbook_with_a_title_on_a_later_sheet(read):
    file = io.BytesIO()
    with pd.ExcelWriter(file, engine="openpyxl") as book:
        pd.DataFrame({"about": ["Our study"]}).to_excel(book, sheet_name="Notes", index=False)
        CLEAN.to_excel(book, sheet_name="Data", index=False, startrow=3, startcol=1)
        book.sheets["Data"]["B2"] = "Our study"
    table = read(file.getvalue())
    assert_frame_equal(table, CLEAN)
    assert "'Data', and not 'Notes'" in said(table) and "Line 4 names" in said(table)
    assert list(read(file.getvalue(), sheet="Notes")) == ["about"]
    with pytest.raises(TableError, match="There are: 'Notes', 'Data'"):
        read(file.getvalue(), sheet="Results")


@pytest.mark.parametrize("decimal", [None, ","])
def test_an_old_workbook_keeps_its_numbers_beside_typed_commas(read, decimal):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Data")
    for (row, column), cell in np.ndenumerate(np.array([["a", "b"], [1.234, "2,5"]], object)):
        sheet.write(row, column, cell)
    book.save(file)
    assert read(file.getvalue(), decimal=decimal).to_dict("list") == {"a": [1.234], "b": [2.5]}


def test_libreoffice_errors_and_a_row_of_averages(read):
    table = read("who,x\nAl,1\nBo,Err:502\nCy,3\nAverage,2\n")
    np.testing.assert_array_equal(table["x"], [1, np.nan, 3])


def test_limits(tmp_path, read, monkeypatch):
    with pytest.raises(TableError, match="no file"):
        read_table(tmp_path / "absent.csv")
    monkeypatch.setattr(text_files, "MAX_CELLS", 20)
    with pytest.raises(TableError, match="cells, and the limit is 20"):
        read(TEXT)
    monkeypatch.setattr(tables, "MAX_MEGABYTES", 1)
    with pytest.raises(TableError, match="2 MB, and the limit is 1"):
        read(b"1" * 1_500_000)


def test_other_lessons_do_not_import_the_readers():
    slow = {"chardet", "python_calamine", "sklearn", "statsmodels", "helpers.own_data"}
    code = f"import sys, helpers; assert not {slow} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


WORDS = st.sampled_from(["red", "Zoë", "a, b", "x;y", 'say "hi"', "it's", "None", "=1+1", "p|q"])
NUMBERS = st.floats(-1e12, 1e12) | st.integers(-9999, 9999).map(lambda n: n / 100)


@SEEDED
@given(
    rows=st.lists(st.tuples(NUMBERS, WORDS, st.integers(0, 10**9)), min_size=3, max_size=12),
    sep=st.sampled_from(",;\t|"),
    decimal=st.sampled_from(".,"),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    title=st.sampled_from(["", "Our study"]),
)
def test_whatever_pandas_writes_comes_back(read, rows, sep, decimal, end, encoding, title):
    table = pd.DataFrame([*rows, (0.5, "red", 1)], columns=["size", "label", "count"])
    text = title + end + table.to_csv(index=False, sep=sep, decimal=decimal, lineterminator=end)
    assert_frame_equal(read(text.encode(encoding)), table, check_exact=True)


@SEEDED
@given(st.text('01a,;.\t\n" -', max_size=40))
def test_any_text_gives_a_table_or_a_message(read, text):
    try:
        assert len(read(text)) > 0
    except TableError as error:
        assert str(error)
