"""Predictions and the model, each in a new file that is written whole, or not at all."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from operator import methodcaller
from pathlib import Path
from typing import Any, BinaryIO

import joblib
import numpy as np
import pandas as pd
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.pipeline import make_pipeline

from helpers.own_data.declaring.columns import as_amounts
from helpers.own_data.declaring.features import Feature
from helpers.own_data.declaring.new_rows import levels_of
from helpers.own_data.fitting.pipeline import calls, side_by_side
from helpers.own_data.messages import TableError, quoted
from helpers.own_data.reading.numbers import ERROR, NO_NUMBER, is_number
from helpers.own_data.reading.typed import as_typed

FORMULA = re.compile(r"(?s)(?!-[\d.]+\Z)\s*[-+=@].")


def write_new(path: str | Path, ending: str, write: Callable[[BinaryIO], object]) -> None:
    """Make a file, and never over one that exists."""
    if not isinstance(path, str | Path) or not str(path).lower().endswith(ending):
        raise TableError(
            f"Give a file's name in quotes, ending in {ending or '.joblib'}: {path!r}."
        )
    path = Path(path).expanduser()
    try:
        file = path.open("xb")
        try:
            with file:
                write(file)
        except BaseException:  # a full disk, or the stop button: half would pass for the whole
            path.unlink()
            raise
    except FileExistsError:
        raise TableError(
            f"Nothing was saved: {path} exists. Choose another name, or None to keep that file."
        ) from None
    except OSError as error:
        raise TableError(f"Nothing was saved ({error}). Choose another place.") from None


def save_table(table: pd.DataFrame, path: str | Path) -> None:
    """Write a new CSV file, in which no text is a formula to a spreadsheet. Never overwrites."""
    safe = table.rename(columns=_as_text)
    for i, (_, column) in enumerate(table.items()):
        if column.dtype.kind == "O":
            safe.isetitem(i, np.array(list(map(_as_text, column.tolist())), dtype=object))
    write_new(path, ".csv", partial(safe.to_csv, index=False, encoding="utf-8-sig"))  # for Excel


def _as_text(cell: Any) -> Any:
    risky = isinstance(cell, str) and FORMULA.match(cell) and not is_number(cell)
    return f"'{cell}" if risky else cell


def save_model(
    model: Any, X: pd.DataFrame, table: pd.DataFrame, threshold: float, path: str | Path
) -> str:
    """Write a model, fitted to `X`, as a pipeline that takes the table's own columns.

    It needs only pandas and scikit-learn, and its `predict` uses the threshold. The result is
    the lines of Python that use it.
    """
    recipe, some = X.attrs["recipe"], X[~X.index.duplicated()][:5000]
    names = as_typed(table, [name for name in recipe if recipe[name].levels])
    parts = [
        (_levels(feature, names[name]) if feature.levels else _amounts(feature, table.attrs), name)
        for name, feature in recipe.items()
    ]
    unnamed = {i: f"column {i + 1}" for i in range(table.shape[1])}
    reading = make_pipeline(
        calls(*(methodcaller("rename", columns=how) for how in (unnamed, str.strip))),
        side_by_side(parts),
        calls(partial(pd.DataFrame, columns=list(X))),
    )
    try:
        found = reading.fit_transform(as_typed(table.loc[some.index], list(recipe)))
        if not (same := np.isclose(found, some, rtol=1e-9, atol=0, equal_nan=True)).all():
            raise ValueError(quoted(X.columns[~same.all(axis=0)]))
    except ValueError as error:
        raise TableError(
            f"The model was not saved, since pandas alone would misread your cells ({error}). "
            "Write them as plain numbers in the file."
        ) from None
    deciding = FixedThresholdClassifier(FrozenEstimator(model), threshold=threshold)
    deciding.fit(X[:2], [0, 1])  # the model is frozen, so this only marks the step as ready
    write_new(path, "", partial(joblib.dump, make_pipeline(reading, deciding)))
    sep = table.attrs.get("sep", ",")
    call = f"read_csv(file, sep={sep!r}" if sep else "read_excel(file, engine='calamine'"
    return (
        f"rows = pd.{call}, dtype=str, keep_default_na=False)\n"
        f"joblib.load({str(path)!r}).predict_proba(rows)[:, 1]"
    )


def _levels(feature: Feature, cells: pd.Series) -> Any:
    """A step that looks a cell up, as text or as what pandas makes of that text."""
    cases = (change(it) for it in feature.levels for change in (str.lower, str.upper, str.title))
    found = levels_of([*feature.levels, *cells.unique(), *cases], feature)
    known: dict[Any, Any] = {cell: feature.levels.index(level) for cell, level in found.items()}
    for cell, position in list(known.items()):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", cell):
            known |= dict.fromkeys([pd.Timestamp(cell), f"{cell} 00:00:00"], position)
        with suppress(ValueError):
            number = float({"true": 1, "false": 0}.get(cell.lower(), cell))
            if number == number and known.setdefault(number, position) != position:
                known[number] = f"{cell} is a name: read {cells.name} with dtype=str"  # it raises
    columns = pd.DataFrame(np.eye(len(feature.levels))[:, 1:])
    return calls(
        methodcaller("astype", object),
        methodcaller("replace", r"^\s+|\s+$", "", regex=True),
        methodcaller("map", known),
        methodcaller("astype", float),
        columns.reindex,
        np.asarray,
    )


def _amounts(feature: Feature, read: dict[Any, Any]) -> Any:
    """A step that reads numbers as the table wrote them. Any other text raises a ValueError."""
    gaps = [*(NO_NUMBER if read.get("gaps") is None else read["gaps"]), ""]
    gaps += [code for code in feature.codes if isinstance(code, str)]
    words = "|".join(map(re.escape, sorted(gaps)))
    errors = f"|{ERROR.pattern}" * (read.get("gaps") is None)
    thousands = "." if read.get("decimal") == "," else ","
    stored = feature.unit == "%" and not read.get("sep", ",")  # pandas gets 0.05 from a workbook
    changes = [
        (rf"(?i)^\s*({words}{errors})\s*$", "nan"),
        *[(rf"(?i)\s*{re.escape(feature.unit)}s?", "e-2" * stored)] * bool(feature.unit),
        (rf"(?<=\d)[{thousands}\s'’](?=(\d\d,)*\d\d\d(?!\d))", ""),
        (",", "."),
        ("−", "-"),
    ]
    return calls(
        *(methodcaller("replace", old, new, regex=True) for old, new in changes),
        methodcaller("astype", float),
        *[methodcaller("mul", 100), methodcaller("round", 10)] * stored,
        methodcaller("replace", as_amounts(feature.codes, read), np.nan),
        methodcaller("to_frame"),
        np.asarray,
    )
