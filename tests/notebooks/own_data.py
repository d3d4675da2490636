"""Lesson 14, run with other settings."""

import io
from contextlib import redirect_stdout

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from helpers import sigmoid
from tests.course import read

CELLS = [cell for cell in read("14").cells if cell.cell_type == "code"]


def run_with(names=None, also=(), after_reading="", **settings):
    """The lesson's variables, and what it printed, with these settings in place of its own.

    The figures and the rival take most of the time, so they run only if named in `also`.
    """
    names, printed = {} if names is None else names, io.StringIO()
    with redirect_stdout(printed), plt.rc_context():
        for cell in CELLS:
            kinds = {*cell.metadata.get("tags", []), "trees" * ("h_trees" in cell.source)}
            if not kinds & {"drawing", "trees", "check"} - set(also):
                exec(cell.source, names)
            if "settings" in kinds:
                assert set(settings) <= set(names)
                names.update(settings)
            exec(after_reading if "table = read_table" in cell.source else "", names)
    return names, printed.getvalue()


def patients(m):
    rng = np.random.default_rng(0)
    dose, ward = rng.normal(50, 10, m).round(1), rng.choice(["east", "north", "west"], m)
    ill = rng.random(m) < sigmoid((dose - 50) / 10 + (ward == "west"))
    return pd.DataFrame(
        {"id": range(m), "dose": dose, "ward": ward, "ill": np.where(ill, "yes", "no")}
    )
