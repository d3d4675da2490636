"""`save_table` writes a new file, whole, in which text stays text."""

import errno

import pandas as pd
import pytest

from helpers import TableError, save_table
from tests.helpers.own_data.tables import patients


def test_saved_text_is_no_formula(tmp_path):
    table = pd.DataFrame({"=a": ["=1+1", "@x", "-2+3", "-2", "Zoë", None], "p": -0.5, "n": 1})
    save_table(table, tmp_path / "out.csv")
    lines = (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()
    texts = ["'=1+1", "'@x", "'-2+3", "-2", "Zoë", ""]
    assert lines == ["'=a,p,n", *(f"{text},-0.5,1" for text in texts)]


def test_saving_never_overwrites(tmp_path):
    (tmp_path / "mine.csv").write_text("mine")
    for name in ["mine.csv", "mine.xlsx", "absent/out.csv"]:
        with pytest.raises(TableError):
            save_table(patients(), tmp_path / name)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_a_full_disk_leaves_no_half_file(tmp_path, monkeypatch):
    def fill_the_disk(table, file, **options):
        file.write(b"Age,town\n61,")
        file.flush()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(pd.DataFrame, "to_csv", fill_the_disk)
    with pytest.raises(TableError, match="Nothing was saved.*No space"):
        save_table(patients(), tmp_path / "out.csv")
    assert not list(tmp_path.iterdir())
