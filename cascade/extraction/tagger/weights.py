"""One stage's linear classifier: its scores, its reasons, and its form in a model file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from cascade.engine.memo import Memo
from cascade.extraction.tagger.features import Features, packed, unpacked, with_template
from cascade.extraction.tagger.table import Floats, Ints
from cascade.extraction.tagger.vocabulary import NUMBERS, UNKNOWN, Vocabulary

MOST_REASONS = 6
_AT_ONCE = 2000
"""How many candidates' weights are gathered at a time, which bounds the memory."""
_PER_UNIT = 1000
"""A model file holds weights as whole thousandths."""
_PAST_ALL_KEYS = np.iinfo(np.int64).max


class Weights:
    """For each label, the log odds that a candidate has it, as a sum of its features' weights."""

    def __init__(
        self,
        templates: Sequence[str],
        keys: Ints,
        weights: Floats,
        bias: Floats,
        vocabulary: Vocabulary,
    ) -> None:
        """`keys` are sorted. `weights` has a row for each of them, and a column for each label."""
        self._templates = list(templates)
        self._keys = np.append(keys, _PAST_ALL_KEYS)
        # The last row is for features that have no weight.
        self._weights = np.vstack([weights, np.zeros(len(bias))]).astype(np.float32)
        self._bias = bias
        self._vocabulary = vocabulary
        numbers = {name: number for number, name in enumerate(templates)}
        self._numbers = Memo[tuple[str, ...], Ints](
            lambda names: np.array([numbers.get(n, len(numbers)) for n in names])
        )
        self._names = Memo(self._name)

    def __reduce__(self) -> tuple[Any, ...]:
        parts = self._templates, self._keys[:-1], self._weights[:-1], self._bias, self._vocabulary
        return Weights, parts

    def _rows(self, number: int | Ints, values: Ints) -> Ints:
        keys = with_template(number, values)
        rows = np.searchsorted(self._keys, keys)
        return np.where(self._keys[rows] == keys, rows, len(self._keys) - 1)

    def scores(self, features: Features) -> Floats:
        """A row for each candidate."""
        numbers: Ints = self._numbers[tuple(features.templates)]
        fixed, exact = len(features.keys), len(features.keys) - len(features.amounts)
        scores = np.tile(self._bias, (features.count, 1))
        # Candidates share most of their bags' words, so each column is looked up only once.
        bags = [
            (bag, self._rows(number, bag.column))
            for number, bag in zip(numbers[fixed:], features.bags, strict=True)
        ]
        for start in range(0, features.count, _AT_ONCE):
            some = slice(start, start + _AT_ONCE)
            weights = self._weights.take(
                self._rows(numbers[:fixed, None], features.keys[:, some]), 0
            )
            weights[exact:] *= features.amounts[:, some, None]
            scores[some] += weights.sum(0)
            for bag, looked_up in bags:
                bounds = bag.bounds[start : start + _AT_ONCE + 1]
                inside = slice(bounds[0], bounds[-1])
                if len(filled := np.flatnonzero(np.diff(bounds))):
                    weights = self._weights.take(looked_up[bag.rows[inside]], 0)
                    weights *= bag.amounts[inside, None]
                    scores[start + filled] += np.add.reduceat(weights, bounds[filled] - bounds[0])
        return scores

    def reasons(self, features: Features, chosen: Ints, labels: Ints) -> list[tuple[str, ...]]:
        """For some candidates, the features that did most for their labels, with their weights."""
        numbers: Ints = self._numbers[tuple(features.templates)]
        exact = len(features.keys) - len(features.amounts)
        rows = self._rows(numbers[:exact, None], features.keys[:exact, chosen]).T
        effects = self._weights[rows, labels[:, None]]
        best = np.argsort(-effects, axis=1, kind="stable")[:, :MOST_REASONS]
        rows, effects = (np.take_along_axis(each, best, 1).tolist() for each in (rows, effects))
        return [
            tuple(f"{self._names[row]} {w:+.2f}" for row, w in zip(*each, strict=True) if w > 0)
            for each in zip(rows, effects, strict=True)
        ]

    def _name(self, row: int) -> str:
        *values, number = (int(part) for part in unpacked(self._keys[row]))
        asked = zip(self._templates[number].split(" & "), values, strict=False)
        return " & ".join(f"{name} = {self._vocabulary.strings[n] or 'none'}" for name, n in asked)

    def to_data(self, strings: Vocabulary) -> dict[str, Any]:
        """`strings` grows to hold the values that the features name, and numbers them anew."""
        *columns, numbers = unpacked(self._keys[:-1])
        known = self._vocabulary.strings
        values = np.array(
            [[n if n < NUMBERS else strings[known[n]] for n in c.tolist()] for c in columns],
            np.int64,
        ).T
        data = {}
        for number, name in enumerate(self._templates):
            rows = np.flatnonzero(numbers == number)
            features, labels = np.nonzero(self._weights[rows])
            if len(features):
                weights = np.round(self._weights[rows][features, labels] * _PER_UNIT).astype(int)
                data[name] = {
                    "values": values[rows, : name.count(" & ") + 1].T.tolist(),
                    "counts": np.bincount(features, minlength=len(rows)).tolist(),
                    "labels": labels.tolist(),
                    "weights": weights.tolist(),
                }
        return {"bias": np.round(self._bias, 3).tolist(), "features": data}

    @classmethod
    def from_data(cls, data: Mapping[str, Any], vocabulary: Vocabulary) -> Weights:
        bias = np.array(data["bias"], float)
        all_keys, all_weights = [np.zeros(0, np.int64)], [np.zeros((0, len(bias)), np.float32)]
        for number, each in enumerate(data["features"].values()):
            values = np.zeros((3, len(each["counts"])), np.int64)
            values[: len(each["values"])] = each["values"]
            if values.min() < 0 or values.max() >= len(vocabulary.strings) or UNKNOWN in values:
                raise ValueError("A feature has a value that the model does not list.")
            weights = np.zeros((values.shape[1], len(bias)), np.float32)
            features = np.repeat(np.arange(len(weights)), each["counts"])
            weights[features, each["labels"]] = np.array(each["weights"]) / _PER_UNIT
            all_keys.append(with_template(number, packed(*values)))
            all_weights.append(weights)
        order = np.argsort(keys := np.concatenate(all_keys))
        weights = np.concatenate(all_weights)[order]
        return cls(list(data["features"]), keys[order], weights, bias, vocabulary)
