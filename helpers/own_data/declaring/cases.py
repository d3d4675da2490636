"""From rows to cases: how many of each class a row stands for, and whose they are."""

from typing import Any

import numpy as np
import pandas as pd

from helpers.own_data.declaring.columns import blanked, categories, matching, numbers_in
from helpers.own_data.declaring.settings import Declared, line, several
from helpers.own_data.messages import TableError, counted, quoted, text_of

MAX_CASES = 1_000_000
Classes = tuple[list[str], list[str]]  # the target's values for class 1, and those for class 0


def classes_of(table: pd.DataFrame, declared: Declared, positive: Any, negative: Any) -> Classes:
    """What POSITIVE and NEGATIVE mean, in the table's own spelling."""
    if declared.out_of:
        return [], []
    counts = _labels(table, declared, []).value_counts(sort=False)
    found = f"{declared.target!r} holds {counted(counts.items()) or 'nothing'}."
    exact = declared.target in declared.categorical
    for value in several(positive) + several(negative):
        if not matching([value], counts.index, exact):
            raise TableError(f"No row has the value {value!r}. {found}")
    ones, zeros = (matching(several(side), counts.index, exact) for side in (positive, negative))
    if negative is None:
        if ones and len(counts) > 2 and not pd.api.types.is_list_like(positive):
            raise TableError(
                f"{found} If those are counts of cases, set OUT_OF. If they are labels, name class "
                "0 in NEGATIVE (negative= in a program), and other rows are dropped. Or give the "
                f"positive value as a list, [{positive!r}], and all the rest are class 0."
            )
        zeros = [value for value in counts.index if value not in ones]
    if not ones or not zeros or set(ones) & set(zeros):
        raise TableError(f"Two classes are needed, each with values of its own. {found}")
    return ones, zeros


def tally_of(
    table: pd.DataFrame, declared: Declared, classes: Classes, notes: list[str]
) -> np.ndarray:
    """For each row, its number of cases of class 1, and of class 0."""
    tally = (
        _out_of(table, declared, notes)
        if declared.out_of
        else _labeled(table, declared, classes, notes)
    )
    if (declared.count or declared.out_of) and tally.sum() > MAX_CASES:
        raise TableError(
            f"The counts add up to {tally.sum():,.0f} cases, and the limit is {MAX_CASES:,}. "
            "For more, use statsmodels' GLM, with freq_weights."
        )
    return tally.astype(int)


def cases_in(tally: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each case, the position of its row, and its class."""
    rows, y = np.divmod(np.repeat(np.arange(tally.size), tally.ravel()), 2)
    return rows, 1 - y


def _labels(table: pd.DataFrame, declared: Declared, notes: list[str]) -> pd.Series:
    name, exact = declared.target, declared.target in declared.categorical
    return categories(blanked(table[name], declared.missing.get(name, []), exact), exact, notes)


def _labeled(
    table: pd.DataFrame, declared: Declared, classes: Classes, notes: list[str]
) -> np.ndarray:
    name, labels, sizes = declared.target, _labels(table, declared, notes), np.ones(len(table))
    if declared.count:
        sizes = _counts(table, declared.count[0], declared)
        if gaps := np.isnan(sizes).sum():
            notes.append(f"Dropped {gaps:,} row(s) with no {declared.count[0]!r}.")
        sizes = np.nan_to_num(sizes)
    counts = pd.Series(sizes).groupby(labels.array, observed=False).sum().map(int)
    ones, zeros = (matching(side, counts.index, name in declared.categorical) for side in classes)
    for label, side in [(1, ones), (0, zeros)]:
        notes.append(f"Class {label} is {name!r} = {counted(counts[side].items()) or 'nothing'}.")
    if len(rest := counts.drop(ones + zeros)):
        unit = "case(s)" if declared.count else "row(s)"
        notes.append(f"Dropped {rest.sum():,} {unit} in neither class: {counted(rest.items())}.")
    if gaps := labels.isna().sum():
        notes.append(f"Dropped {gaps:,} row(s) with no {name!r}.")
    return np.column_stack([labels.isin(ones), labels.isin(zeros)]) * sizes[:, None]


def _out_of(table: pd.DataFrame, declared: Declared, notes: list[str]) -> np.ndarray:
    name, whole = declared.target, " + ".join(map(repr, declared.out_of))
    ones = _counts(table, name, declared)
    zeros = sum(_counts(table, each, declared) for each in declared.out_of) - ones
    if (zeros < 0).any():
        raise TableError(
            f"In {(zeros < 0).sum():,} row(s), {name!r} is more than {whole}, so it cannot be out "
            "of that. If the two classes have a column each, type:"
            + line("OUT_OF", list(dict.fromkeys([name, *declared.out_of])))
        )
    tally = np.where(np.isnan(zeros), 0, [ones, zeros]).T
    notes.append(f"Class 1 is the cases that {name!r} counts ({tally[:, 0].sum():,.0f}).")
    notes.append(f"Class 0 is the rest ({tally[:, 1].sum():,.0f}), out of {whole}.")
    if gaps := np.isnan(zeros).sum():
        notes.append(f"Dropped {gaps:,} row(s) with a gap in those counts.")
    return tally


def _counts(table: pd.DataFrame, name: Any, declared: Declared) -> np.ndarray:
    column = blanked(table[name], declared.missing.get(name, []))
    found = numbers_in(column, table.attrs, surely=True)
    odd = column.dropna() if found is None else column[(found[0] < 0) | (found[0] % 1 != 0)]
    if found is None or odd.notna().any():
        raise TableError(
            f"A count is a whole number of cases, but {name!r} has "
            f"{quoted(map(text_of, odd.dropna().unique()), 4)}. "
            "Survey weights and shares are not counts."
        )
    return found[0].to_numpy()


def refuse_totals(
    table: pd.DataFrame, declared: Declared, tally: np.ndarray, notes: list[str]
) -> None:
    """Refuse counts in which, throughout, one of three levels or more is the sum of the others."""
    counts = declared.count or [declared.target, *declared.out_of]
    rows = table.drop(columns=counts)[tally.any(axis=1)]
    cells = {name: pd.factorize(rows[name], use_na_sentinel=False)[0] for name in rows}
    tally = tally[tally.any(axis=1)]
    for name, codes in cells.items():
        sizes = np.bincount(codes, tally.sum(axis=1))
        if len(sizes) < 3 or 2 * sizes.max() < sizes.sum():
            continue
        total = codes == sizes.argmax()
        # Compare like with like, by the columns whose every value has a row of the total too.
        alike = [each for each in cells.values() if np.isin(each[~total], each[total]).all()]
        signed = pd.DataFrame(np.where(total[:, None], tally, -tally))
        signed = signed.sum(axis=1).to_frame() if name == declared.target else signed
        sums = signed.assign(parts=~total).groupby([np.zeros(len(rows)), *alike]).sum()
        if sums[sums.pop("parts") > 0].any(axis=None):
            continue
        label = rows[name][total].iloc[:1].dropna()
        notes.append(
            f"Under {name!r}, the counts for {quoted(label.map(text_of)) or 'a gap'} are the sum "
            "of the others throughout. If those rows are totals, delete them from the file, or "
            "each case is counted twice."
        )
        if not declared.vouches_for(name):
            way_out = line("CATEGORICAL", [*declared.categorical, name])
            raise TableError(f"{notes[-1]} If they are cases of their own, type:{way_out}")


def groups_of(owners: pd.DataFrame, declared: Declared, notes: list[str]) -> np.ndarray:
    """A number for each combination of values. A row with a gap is a group by itself."""
    columns = [blanked(owners[name], declared.missing.get(name, []), True) for name in owners]
    codes = np.column_stack([pd.factorize(column)[0] for column in columns])
    if (alone := (codes < 0).any(axis=1)).any():
        notes.append(f"{alone.sum():,} row(s) have a gap in GROUP, so each is a group by itself.")
    return numbered(np.column_stack([codes, alone * alone.cumsum()]))


def numbered(rows: np.ndarray) -> np.ndarray:
    """A number for each different row, in order of appearance."""
    table = pd.DataFrame(rows)
    return table.groupby(list(table), sort=False, dropna=False).ngroup().to_numpy()
