"""The profile of a table, and the five questions for which it is the evidence."""

from textwrap import fill, shorten
from typing import Any

import pandas as pd

from helpers.own_data.declaring.columns import FEW, has_words_among_numbers, numbers_in
from helpers.own_data.declaring.settings import Declared, line
from helpers.own_data.messages import TableError, quoted, text_of

WHOLE, TEXT = "whole numbers", "text"
ASKED = {
    "features": "Which columns describe a case, and are known before its outcome is?",
    "categorical": "Which columns of numbers are only names, like clinics 1, 2 and 3?",
    "missing": 'Does any value stand for "unknown", like an age of 999 or a weight of 0?',
    "group": "What is one row: a whole person or thing, or one of several looks at it?",
    "count": "Is one row a single case, or a tally of many?",
}
ALTERNATIVES = {
    "missing": """\
   Look in profile(table) at the ends of each range, and at the commonest values.
      If none does, MISSING = {}
      If some do, name each with its column: MISSING = {"age": [999]}""",
    "group": """\
   Visits by one patient belong together, and so do pupils of one school.
      If no two rows belong together, GROUP = False
      If some do, name the column that says whose row it is: GROUP = "patient"
      If its numbers start again in each center, name both: GROUP = ["center", "patient"]
   If no column says so, or ids look like P01-visit2, add a column for the person.""",
    "count": """\
      If it is a single case, COUNT = False
      If a column says how many such cases there were, name it: COUNT = "n"
      If TARGET counts the cases of class 1, say out of what: OUT_OF = "tested"
      If the two classes have a column each, name both: OUT_OF = ["ill", "well"]
   With OUT_OF, POSITIVE is not used.""",
}


def profile(table: pd.DataFrame) -> pd.DataFrame:
    """A row for each column: its kind, gaps, different values, range or levels, and commonest.

    >>> profile(pd.DataFrame({"age": [61, 999, 999, None]})).to_numpy().tolist()
    [['whole numbers', 1, 2, '61, 999', '999 (2)']]
    """
    read = table.attrs | {"told": True}  # a doubt about a decimal mark can wait
    rows = [_described(column, read) for _, column in table.items()]
    names = ["kind", "gaps", "different", "range or levels", "commonest"]
    return pd.DataFrame(rows, table.columns, names)


def _described(column: pd.Series, read: dict[Any, Any]) -> list[Any]:
    values, unit = numbers_in(column, read, surely=False) or (column.astype(object), None)
    counts = values.value_counts()
    if counts.empty:
        return ["empty", len(values), 0, "", ""]
    if unit is None:
        kind = "numbers, words" if has_words_among_numbers(counts.index) else TEXT
        levels = sorted(map(text_of, counts.index))
    else:
        kind = f"numbers in {unit}" if unit else "decimals" if any(counts.index % 1) else WHOLE
        levels = [f"{number:.10g}" for number in sorted(counts.index[: FEW + 1])]
    if unit is not None and len(counts) > FEW:
        span = f"{values.min():.10g} to {values.max():.10g}"
    else:
        span = shorten(", ".join(level[:20] for level in levels[:20]), 70, placeholder=" ...")
    top = text_of(counts.index[0]) if unit is None else f"{counts.index[0]:.10g}"
    return [kind, values.isna().sum(), len(counts), span, f"{top[:20]} ({counts.iloc[0]:,})"]


def suggested(table: pd.DataFrame, declared: Declared) -> tuple[list[Any], list[Any], list[Any]]:
    """A first draft of FEATURES, the columns that it passes over, and one of CATEGORICAL."""
    taken = [declared.target, *declared.leave_out, *declared.group, *declared.time]
    found = profile(table.drop(columns=taken + declared.count + declared.out_of))
    kind, different, filled = found["kind"], found["different"], len(table) - found["gaps"]
    blank = (different < 2) | (filled < len(table) / 2)
    like_ids = kind.isin([WHOLE, TEXT]) & (different > FEW) & (different >= 0.9 * filled)
    passed_over = blank | like_ids | ((kind == TEXT) & (different > 20))
    features = declared.features or list(found.index[~passed_over])
    few = found.index[(kind == WHOLE) & different.between(3, FEW)]
    return features, list(found.index[passed_over]), [name for name in few if name in features]


def ask(table: pd.DataFrame, declared: Declared, settings: dict[str, Any]) -> None:
    """Stop, if any of the five questions is open."""
    answered = ["count"] if declared.out_of else []
    if not (unanswered := [n for n in ASKED if settings[n] is None and n not in answered]):
        return
    features, passed_over, categorical = suggested(table, declared)
    help_with = ALTERNATIVES | {
        "features": _indented(
            "Here is a draft. Strike out every id, even one that repeats, and whatever is filled "
            "in after the outcome. A draft leaves out what is constant or mostly empty, whole "
            "numbers or text that hardly repeat, and text with over 20 levels"
            + (f": here, {quoted(passed_over, 30)}." if passed_over else ".")
        )
        + line("FEATURES", features).rstrip(),
        "categorical": _indented(
            f"Here are the features with 3 to {FEW} different whole numbers. "
            "Strike out the amounts, and add any other codes."
        )
        + line("CATEGORICAL", categorical).rstrip(),
    }
    opening = (
        "The run stops here, to ask what only you can know. Type each answer into the settings\n"
        "cell near the top, in place of None, and run all cells again."
    )
    questions = [f"{list(ASKED).index(n) + 1}. {ASKED[n]}\n{help_with[n]}" for n in unanswered]
    raise TableError("\n\n".join([opening, *questions]))


def _indented(text: str) -> str:
    return fill(text, 88, initial_indent="   ", subsequent_indent="   ")
