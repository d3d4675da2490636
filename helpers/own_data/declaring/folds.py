"""Which rows train a model and which test it, given who they belong to and when they happened."""

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold

from helpers.own_data.messages import TableError, quoted, text_of
from helpers.own_data.reading.numbers import as_numbers

Folds = list[tuple[np.ndarray, np.ndarray]]  # positions of the training rows and the test rows


def folds_of(y: np.ndarray, groups: np.ndarray, times: pd.Series | None, notes: list[str]) -> Folds:
    """Up to five folds that keep each group whole. With times, only the latest rows are tested."""
    grouped = groups.max() + 1 < len(groups)
    if (fewest := min(len(np.unique(groups[y == label])) for label in (0, 1))) < 2:
        raise TableError(
            f"One class has a single {'group' if grouped else 'case'}. A model cannot both learn "
            "from it and be tested on it. Collect more cases of that class."
        )
    if times is not None:
        return _in_time(y, times, _dealt(y, groups) if grouped else None, notes)
    if grouped:
        fold = _dealt(y, groups)
        folds = [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in np.unique(fold)]
    else:
        folds = list(StratifiedKFold(min(5, fewest), shuffle=True, random_state=0).split(y, y))
    whole = ", which keep each group whole" * bool(grouped)
    notes.append(f"Each case is tested once, in {len(folds)} folds{whole}.")
    return folds


def _dealt(y: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each row's fold. The groups are dealt out like cards, in order of their share of class 1.

    scikit-learn's StratifiedGroupKFold does this job too, but loops over the groups in Python.
    """
    sizes = np.bincount(groups)
    luck = np.random.default_rng(0).random(len(sizes))
    order = np.lexsort((luck, sizes, np.bincount(groups, y) / sizes))
    return (np.argsort(order) % 5)[groups]


def _in_time(y: np.ndarray, times: pd.Series, fold: np.ndarray | None, notes: list[str]) -> Folds:
    """The latest quarter is tested, by a model of the earlier rows of other groups."""
    known = times.dropna().sort_values()
    cut = max(known.iloc[len(known) * 3 // 4], known.unique()[1])
    early, late = (times < cut).to_numpy(), (times >= cut).to_numpy()
    parts = [(early, late)]
    if fold is not None:
        parts = [(early & (fold != k), late & (fold == k)) for k in np.unique(fold[late])]
    if any(len(np.unique(y[rows])) < 2 for rows in [late, *(train for train, _ in parts)]):
        raise TableError(
            f"By TIME, the latest {late.sum():,} rows are for testing, and the rest for training. "
            "One of those parts has only one class. Collect more rows, or set TIME = None."
        )
    then, now = (
        " to ".join(text_of(end).removesuffix(" 00:00:00") for end in (part.min(), part.max()))
        for part in (times[early], times[late])
    )
    notes.append(f"Only the latest {late.sum():,} cases are tested: {times.name!r} from {now}.")
    others = " of other groups" * (fold is not None)
    notes.append(f"Their model learns from earlier cases{others}: {times.name!r} from {then}.")
    if times.hasnans:
        notes.append(f"{times.isna().sum():,} case(s) with no time neither train nor test it.")
    return [(np.flatnonzero(train), np.flatnonzero(test)) for train, test in parts]


def thinned(folds: Folds, y: pd.Series, most: int = 20_000) -> Folds:
    """The same folds, on a random sample of at most `most` rows. A rare class keeps some rows."""
    if len(y) <= most:
        return folds
    strata = y.to_numpy().copy()
    for k, (_, test) in enumerate(folds, 1):
        strata[test] += 2 * k
    rows = pd.Series(strata).sample(frac=1, random_state=0)
    spare = most - 20 * rows.nunique()
    quota = 20 + rows.map(rows.value_counts()) * spare // len(y)
    kept = rows.index[rows.groupby(rows).cumcount() < quota]
    return [(train[np.isin(train, kept)], test[np.isin(test, kept)]) for train, test in folds]


def times_in(column: pd.Series) -> pd.Series:
    """A column of dates or of whole numbers. As a decimal, 10.2023 would come after 9.2024."""
    cells = pd.Series(list(map(text_of, column.dropna().unique())), dtype=str)
    if (numbers := as_numbers(cells.tolist())) is not None:
        times = pd.Series(numbers).where((numbers % 1 == 0) & ~cells.str.match(r"0\d{3}"))
    else:
        times = _dates(column.name, cells)
    if times.hasnans:
        raise TableError(
            f"TIME takes dates, such as 2024-01-31, or whole numbers, but {column.name!r} has "
            f"{quoted(cells[times.isna()], 4)}. Write a month as 2024-01."
        )
    if times.nunique() < 2:
        raise TableError(f"TIME needs earlier and later rows, but {column.name!r} never changes.")
    return times.reindex(pd.factorize(column)[0]).rename(column.name)


def _dates(name: object, cells: pd.Series) -> pd.Series:
    """Each cell's date, or a gap if it does not give its year."""
    dates = pd.to_datetime(cells, format="ISO8601", errors="coerce", utc=True)
    if dates.hasnans:
        first = _day_comes_first(name, cells)
        dates = pd.to_datetime(cells, format="mixed", dayfirst=first, errors="coerce", utc=True)
    return dates.dt.tz_localize(None).mask((dates.dt.year < 1000) | cells.str.match(r"\d\d?:"))


def _day_comes_first(name: object, cells: pd.Series) -> bool:
    """In 01/02/2024 it may or may not, so some other date in the column must have a day over 12."""
    parts = cells.str.extract(r"^(\d\d?)[-/.](\d\d?)[-/.](\d+)").dropna().astype(int)
    if parts.empty:
        return False
    first, second, _ = parts.max() > 12
    year_first = first and parts[2].max() <= 31 and parts[2].nunique() > parts[0].nunique()
    if first == second or year_first or cells.str.match(r"\d{4}[-/.]").any():
        raise TableError(
            f"The dates in {name!r}, such as {quoted(cells[:3])}, do not show whether the day or "
            "the month comes first, or the year. Write them all as 2024-01-31."
        )
    return bool(first)
