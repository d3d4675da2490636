import pytest

from helpers.drawing import figures
from tests.course import as_in_jupyter
from tests.helpers.own_data.tables import PLAIN
from tests.notebooks.own_data import run_with


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run lesson 14 on a table, as a European spreadsheet saves it, or else on a named FILE."""

    def run(table, answered=True, **settings):
        mine = {"FILE": "mine.csv", "TARGET": "ill", "POSITIVE": "yes"}
        if answered:
            mine |= {name.upper(): answer for name, answer in PLAIN.items()}
        if table is not None:
            table.to_csv("mine.csv", index=False, sep=";", decimal=",")
            mine["LEAVE_OUT"] = ["id"] * (answered and "id" in table)
        return run_with(**mine | settings)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(figures, "display", lambda *_, **__: None)
    with as_in_jupyter():
        yield run
