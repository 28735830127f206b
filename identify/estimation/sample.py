"""A table, matched to a graph's variables and reduced to its distinct rows."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hedgerow.identify.errors import InputError
from hedgerow.identify.estimation.readings import Flags, Floats, Integers
from hedgerow.identify.graph import Graph
from hedgerow.identify.wording import listed

Bins = int | Sequence[float]

# A numeric variable with more values than this counts as continuous.
MANY_VALUES = 20
MISSING = frozenset(("", "?", "na", "n/a", "nan", "null", "#n/a", "."))
_COUNTS = ("count", "counts", "freq", "frequency")
_TRUTH = {"true": 1.0, "false": 0.0}


class NeedsBins(InputError):
    """These variables have too many values to count. Grouping their values into bins would give a number."""

    def __init__(self, variables: Sequence[str]) -> None:
        self.variables = tuple(variables)
        super().__init__(f"This needs counts, and there are too many values of {listed(variables)}. Put them in bins.")


@dataclass(frozen=True)
class Column:
    """`codes[row]` indexes `labels` and, if the variable is numeric, `numbers`."""

    name: str
    codes: Integers
    labels: tuple[str, ...]
    numbers: Floats | None

    @property
    def is_continuous(self) -> bool:
        return self.numbers is not None and len(self.labels) > MANY_VALUES

    def code(self, value: str) -> int:
        """The position of a value, whatever its letter case or the spelling of its number."""
        if value in self.labels:
            return self.labels.index(value)
        for position, label in enumerate(self.labels):
            if label.casefold() == value.strip().casefold() or _number(label) == _number(value):
                return position
        if self.is_continuous:
            raise InputError(
                f"No row has {self.name} = {value}. It has many values: put them in bins, and ask about a bin."
            )
        raise InputError(f"No row has {self.name} = {value}. Its values are {listed(self.labels)}.")

    def shares(self, weights: Floats) -> Floats:
        """The share of the cases that has each value."""
        return np.asarray(np.bincount(self.codes, weights) / weights.sum(), float)

    def ranks(self, weights: Floats) -> Floats:
        """Each value's mid-rank among the cases, from 0 to 1."""
        shares = self.shares(weights)
        return np.cumsum(shares) - shares / 2

    def values(self) -> Floats:
        """The number for each label."""
        if self.numbers is None:
            words = [label for label in self.labels if math.isnan(_number(label))]
            if len(words) < len(self.labels):
                raise _stray(self.name, words[0])
            raise InputError(
                f"{self.name} is not numeric, so it has no mean. Ask for one value: {listed(self.labels, 'or')}."
            )
        return self.numbers


@dataclass(frozen=True)
class Sample:
    """In `graph`, every variable without a column is unobserved. `weights` says how often each distinct row occurs."""

    graph: Graph
    columns: Mapping[str, Column]
    weights: Floats
    lost: int
    unmeasured: tuple[str, ...]
    notes: tuple[str, ...]

    @property
    def size(self) -> int:
        return int(self.weights.sum())

    def column(self, name: str) -> Column:
        if name not in self.columns:
            why = "no column of the data matches it" if name in self.unmeasured else "it is marked unobserved"
            raise InputError(f"Nothing can be estimated about {name}, because {why}.")
        return self.columns[name]

    def where(self, values: Mapping[str, str]) -> Flags:
        """Which distinct rows have these values."""
        rows = np.ones(len(self.weights), bool)
        for name, value in values.items():
            rows &= self.column(name).codes == self.column(name).code(value)
        return rows


def match_columns(names: Collection[str], headers: Collection[str]) -> dict[str, str]:
    """The header for each name that has one: the same, or else the only one that differs just in case and signs."""

    def plain(text: str) -> str:
        return re.sub(r"[\W_]", "", text.casefold())

    spare: dict[str, list[str]] = {}
    for header in headers:
        if header not in names:
            spare.setdefault(plain(header), []).append(header)
    found = {name: name for name in names if name in headers}
    for key, group in itertools.groupby(sorted(set(names) - found.keys(), key=plain), plain):
        rivals, fitting = list(group), spare.get(key, [])
        if key and len(rivals) == len(fitting) == 1:
            found[rivals[0]] = fitting[0]
    return found


def likely_count(headers: Iterable[str], used: Collection[str | None]) -> str | None:
    return next((header for header in headers if header.casefold() in _COUNTS and header not in used), None)


def prepare(
    graph: Graph,
    data: pd.DataFrame,
    count: str | None = None,
    columns: Mapping[str, str | None] | None = None,
    bins: Mapping[str, Bins] | None = None,
    about: Collection[str] | None = None,
    extra: Collection[str] = (),
) -> Sample:
    """Matches `data` to `graph`, and drops the rows that lack a value.

    `count` names a column of counts, or is "" for none. `columns` overrides a variable's match; None is no column.
    `bins` gives a number of equally full bins, or the cuts between them. With `about`, only those variables and their
    ancestors are read, so no row is lost to a column that does not matter. `extra` names more columns to carry along.
    """
    if not isinstance(data, pd.DataFrame):
        raise InputError(f"The data must be a pandas DataFrame, not {type(data).__name__}.")
    data, bins = data.rename(columns=str), bins or {}
    for name in (*bins, *(columns or ())):
        if name not in graph.nodes:
            raise InputError(f"The graph has no variable named {name}.")
    observable = [name for name in graph.nodes if name not in graph.latent]
    matched = {**match_columns(observable, list(data.columns)), **(columns or {})}
    unmeasured = tuple(name for name in observable if not matched.get(name))
    diagram = graph.diagram()
    wanted = graph.nodes if about is None else diagram.names_of(diagram.ancestors(diagram.set_of(about)))
    headers = {name: matched.get(name) for name in wanted if name not in graph.latent} | {
        h: matched.get(h, h) for h in extra
    }
    notes: list[str] = []
    read = [_read(name, _series(data, header), notes) for name, header in headers.items() if header]
    if count is None and (likely := likely_count(data.columns, matched.values())):
        raise InputError(
            f"The data have a column named {likely}. If each row stands for that many cases, name it as the count "
            f"(--count {likely}). If not, give an empty count (--count '')."
        )
    weights = _counts(_series(data, count)) if count else np.ones(len(data))
    complete = np.ones(len(data), bool)
    for column in read:
        complete &= column.codes >= 0
    kept = np.flatnonzero(complete & (weights > 0))
    if not len(kept):
        empty = [column.name for column in read if not column.labels]
        raise InputError(f"No row has a value for {listed(empty) if empty and len(data) else 'every variable'}.")
    if gappy := [column.name for column in read if (column.codes < 0).any()]:
        notes.append(f"The lost rows lack a value for {listed(gappy, 'or')}.")
    read = [_on_rows(column, kept) for column in read]
    read = [_binned(c, bins[c.name], weights[kept], notes) if c.name in bins else c for c in read]
    first, row_of = distinct([column.codes for column in read], len(kept))
    if missing := [name for name in unmeasured if name in wanted]:
        notes.append(f"No column matches {listed(missing, 'or')}, and a variable with none counts as unobserved.")
    return Sample(
        graph.replace(latent=(*graph.latent, *unmeasured)),
        {column.name: _on_rows(column, first) for column in read},
        np.bincount(row_of, weights[kept]).astype(float),
        int(weights[~complete].sum()),
        unmeasured,
        tuple(notes),
    )


def distinct(columns: Sequence[Integers], rows: int) -> tuple[Integers, Integers]:
    """One row for each combination of codes, in sorted order, and for each row the position of its combination."""
    key, room = np.zeros(rows, np.int64), 1
    for codes in columns:
        size = int(codes.max()) + 1
        if room * size >= 2**62:
            key, seen = pd.factorize(key, sort=True)
            room = len(seen)
        key, room = key * size + codes, room * size
    position, seen = pd.factorize(key, sort=True)
    first = np.empty(len(seen), np.intp)
    first[position] = np.arange(rows)
    return first, position


def _stray(name: str, word: str) -> InputError:
    return InputError(f"{name} holds numbers, and also “{word}”. Correct that, or leave it blank.")


def _series(data: pd.DataFrame, header: str) -> pd.Series:
    found = match_columns([header], list(data.columns)).get(header)
    if found is None:
        raise InputError(f"The data have no column named {header}. Their columns are {listed(list(data.columns))}.")
    if list(data.columns).count(found) > 1:
        raise InputError(f"Two columns of the data are named {found}.")
    return data[found]


def _number(text: str) -> float:
    """NaN if the text is not a finite number."""
    try:
        number = _TRUTH.get(text.strip().casefold())
        number = float(text.replace("_", "!")) if number is None else number
    except ValueError:
        return math.nan
    return number if math.isfinite(number) else math.nan


def _numeric(name: str, codes: Integers, numbers: Floats) -> Column:
    """A column from the number for each code. Equal numbers are one value, and NaN is missing."""
    position, levels = pd.factorize(np.where(np.isfinite(numbers), numbers, np.nan), sort=True)
    return Column(name, np.append(position, -1)[codes], tuple(f"{x:.15g}" for x in levels.tolist()), levels)


def _read(name: str, series: pd.Series, notes: list[str]) -> Column:
    codes, raw = pd.factorize(series)
    if pd.api.types.is_numeric_dtype(raw) and not pd.api.types.is_bool_dtype(raw):
        # By way of text, a 32-bit 0.2 stays 0.2.
        return _numeric(name, codes, (raw.astype(str) if raw.dtype == np.float32 else raw).to_numpy(float))
    texts = [str(value).strip() for value in raw]
    spellings: dict[str, set[str]] = {}
    for text in texts:
        if text.casefold() not in MISSING:
            spellings.setdefault(text.casefold(), set()).add(text)
    words = [key for key in spellings if math.isnan(_number(key))]
    merging = not words and len(set(map(_number, spellings))) < len(spellings)
    if merging and any(re.match(r"0\d", key) for key in spellings):
        return _categories(name, codes, texts, spellings, None)  # Such as 01 and 1, which are codes.
    if merging:
        notes.append(f"In {name}, different spellings of one number, such as 1.1 and 1.10, are read as one value.")
    if not words and not spellings.keys() & _TRUTH.keys():
        return _numeric(name, codes, np.array([_number(text) for text in texts], float))
    if words and len(spellings) > max(MANY_VALUES, 10 * len(words)):
        raise _stray(name, min(spellings[words[0]]))
    if mixed := [" = ".join(sorted(same)) for same in spellings.values() if len(same) > 1]:
        notes.append(f"In {name}, values that differ only in letter case are read as one: {listed(mixed)}.")
    return _categories(
        name, codes, texts, spellings, None if words else np.array([_number(k) for k in sorted(spellings)])
    )


def _categories(
    name: str, codes: Integers, texts: list[str], spellings: dict[str, set[str]], numbers: Floats | None
) -> Column:
    position = {key: i for i, key in enumerate(sorted(spellings))}
    recoded = np.array([*(position.get(text.casefold(), -1) for text in texts), -1], np.intp)[codes]
    return Column(name, recoded, tuple(min(spellings[key]) for key in position), numbers)


def _counts(series: pd.Series) -> Floats:
    counts = pd.to_numeric(series, errors="coerce").to_numpy(float, na_value=np.nan)
    if (bad := ~np.isfinite(counts) | (counts < 0) | (counts != np.round(counts))).any():
        row = int(bad.argmax())
        raise InputError(f"Counts must be whole numbers, but row {row + 1} of {series.name} has “{series.iloc[row]}”.")
    return counts


def _on_rows(column: Column, rows: Integers) -> Column:
    """The column on some rows, without the values that they do not have."""
    codes = column.codes[rows]
    present = np.bincount(codes, minlength=len(column.labels)) > 0
    numbers = None if column.numbers is None else column.numbers[present]
    return Column(
        column.name, (np.cumsum(present) - 1)[codes], tuple(itertools.compress(column.labels, present)), numbers
    )


def _binned(column: Column, bins: Bins, weights: Floats, notes: list[str]) -> Column:
    """A cut belongs to the bin below it. A bin's number is the mean of its values."""
    if column.numbers is None:
        raise InputError(f"{column.name} is not numeric, so it cannot be put in bins.")
    numbers, counts = column.numbers, np.bincount(column.codes, weights)
    if isinstance(bins, str):
        raise InputError(f"Give the bins of {column.name} as a number or a list of cuts, not as text.")
    if isinstance(bins, int | np.integer):
        if not 2 <= bins <= MANY_VALUES:
            raise InputError(f"{column.name} can have from 2 to {MANY_VALUES} bins, not {bins}.")
        # A cut at the largest value would cut nothing off.
        cuts = numbers[
            np.searchsorted(np.cumsum(counts) / counts.sum(), np.arange(1, bins) / bins).clip(max=len(numbers) - 2)
        ]
    else:
        cuts = np.sort(np.array(bins, float))
    _, starts, bin_of = np.unique(np.searchsorted(cuts, numbers), return_index=True, return_inverse=True)
    if len(starts) < min(2, len(numbers)):
        raise InputError(
            f"These cuts leave all of {column.name} in one bin. It runs from {numbers[0]:g} to {numbers[-1]:g}."
        )
    ends = np.append(starts[1:], len(numbers)) - 1
    digits = 4 if len(np.unique([f"{x:.4g}" for x in numbers[starts]])) == len(starts) else 15
    labels = tuple(
        " to ".join(dict.fromkeys(f"{x:.{max(digits, len(str(int(x))))}g}" for x in numbers[[a, b]]))
        for a, b in zip(starts, ends, strict=True)
    )
    notes.append(f"{column.name} is in {len(labels)} bins: {'; '.join(labels)}. Differences within a bin are ignored.")
    means = np.bincount(bin_of, counts * numbers) / np.bincount(bin_of, counts)
    return Column(column.name, bin_of[column.codes], labels, means)
