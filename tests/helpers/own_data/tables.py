"""Tables for the tests, and the answers that suit a plain one."""

import ast
import re

import numpy as np
import pandas as pd
import pytest

from helpers import TableError, prepare_study, sigmoid

M = 200
PLAIN = {"features": True, "categorical": [], "missing": {}, "group": False, "count": False}


def rng():
    return np.random.default_rng(0)


def patients(m=M, **columns):
    draw = np.random.default_rng(1)
    age = draw.integers(20, 81, m)
    table = {"dose": draw.normal(50, 10, m).round(1), "age": age, "sex": draw.choice(["f", "m"], m)}
    return pd.DataFrame(table | {"ill": 1 * (draw.random(m) < sigmoid((age - 50) / 10))} | columns)


def study(table, target="ill", positive=1, **settings):
    return prepare_study(table, target, positive, **PLAIN | settings)


def refused(table, *arguments, **settings):
    with pytest.raises(TableError) as caught:
        study(table, *arguments, **settings)
    return str(caught.value)


def offered(message):
    """The settings that a message offers as whole lines, as arguments for `study`."""
    lines = re.findall(r"(?m)^ +([A-Z_]+) = (.*)$", message)
    return {name.lower(): ast.literal_eval(value) for name, value in lines}
