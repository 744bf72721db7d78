"""The features of many candidates at once, as arrays of keys.

A feature is a template with up to three values, such as `trigger+side` with "steal" and 1. Its key
packs the template's number and the values' numbers into one integer, so that no string is built
until a feature has to be shown.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from cascade.extraction.tagger.table import Floats, Ints
from cascade.extraction.tagger.vocabulary import BITS

Values: TypeAlias = Ints | tuple[Ints, ...]
_MASK = (1 << BITS) - 1


class Bag(NamedTuple):
    """For each candidate, a feature for every row of a column from `start` up to `stop`."""

    column: Ints
    start: Ints
    stop: Ints
    weight: float = 1.0
    """Divided by the root of the bag's size, so that a long sentence counts for no more."""


class Features:
    def __init__(
        self,
        exact: Mapping[str, Values],
        bags: Mapping[str, Bag] | None = None,
        amounts: Mapping[str, Floats] | None = None,
    ) -> None:
        bags, amounts = bags or {}, amounts or {}
        self.templates = [*exact, *amounts, *bags]
        columns = [each if isinstance(each, tuple) else (each,) for each in exact.values()]
        self.count = len(columns[0][0])
        self.keys = np.zeros((len(exact) + len(amounts), self.count), np.int64)
        """For each template that every candidate has one feature of, each candidate's values."""
        for row, values in zip(self.keys, columns, strict=False):
            row[:] = values[0]
            for at, more in enumerate(values[1:], 1):
                row += np.left_shift(more, at * BITS, dtype=np.int64)
        self.amounts = np.array(list(amounts.values()), np.float32).reshape(
            len(amounts), self.count
        )
        """What the last of those features are multiplied by."""
        self.bags = [_spread(bag) for bag in bags.values()]


class SpreadBag(NamedTuple):
    column: Ints
    rows: Ints
    """The rows of the column that each candidate has, one candidate after another."""
    amounts: Floats
    bounds: Ints
    """Where each candidate's rows start, and where the last one's end."""

    @property
    def keys(self) -> Ints:
        return np.asarray(self.column[self.rows])


def _spread(bag: Bag) -> SpreadBag:
    sizes = np.maximum(bag.stop - bag.start, 0)
    bounds = np.concatenate([[0], np.cumsum(sizes)])
    amounts = (bag.weight / np.sqrt(np.maximum(sizes, 1))).astype(np.float32)
    return SpreadBag(bag.column, ranges(bag.start, sizes), np.repeat(amounts, sizes), bounds)


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """The numbers of all these ranges, one range after another."""
    stops = np.cumsum(sizes)
    offsets = np.repeat(starts - stops + sizes, sizes)
    return np.asarray(offsets + np.arange(len(offsets)))


def with_template(number: int | Ints, keys: Ints) -> Ints:
    return keys + np.left_shift(number, 3 * BITS, dtype=np.int64)


def unpacked(keys: Ints) -> Sequence[Ints]:
    """The three values of each key, and then its template's number."""
    return [*((keys >> at * BITS) & _MASK for at in range(3)), keys >> 3 * BITS]


def packed(first: Ints, second: Ints, third: Ints) -> Ints:
    return np.asarray(first + (second << BITS) + (third << 2 * BITS))


def probability(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.maximum(log_odds, -30))))


def percent(chance: Floats) -> Ints:
    """A probability as one of a few whole percentages, which lie closer together near zero."""
    steps = np.round(np.sqrt(np.clip(chance, 0, 1)) * 9)
    whole: Ints = np.minimum(np.round(steps**2 / 0.81), 99).astype(np.int64)
    return whole


def bucket(counts: Ints) -> Ints:
    """A count, rounded down to one of a few."""
    return _BUCKETS[np.minimum(counts, len(_BUCKETS) - 1)]


_BUCKETS = np.array([0, 1, 2, 3, 4, 4, 6, 6, 6, 9, 9, 9, 9, 9, 14])
