"""The probability that an event is right, by a logistic model of its features."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import fsum, isfinite
from typing import Any

from attrs import frozen

from cascade.extraction.analysis import Analysis
from cascade.extraction.event_features import EventFeatures, features_of
from cascade.extraction.grammar import Grammar
from merger import Merged, Source, Template
from merger.policies.classifiers import logistic

ABSENT = ""
"""The value of a feature that an event does not have."""
DIGITS = 3


@frozen
class ConfidenceModel:
    """A feature adds the mean weight of its values to the log-odds.

    Each feature's weights average zero over the training events. So a value that has no weight,
    such as a rule that was written after training, counts as an average one.
    """

    bias: float
    weights: Mapping[str, Mapping[str, float]]
    """By feature, and then by value."""

    @cached_property
    def _with_no_feature(self) -> float:
        return self.bias + fsum(weights.get(ABSENT, 0.0) for weights in self.weights.values())

    def log_odds(self, features: EventFeatures) -> float:
        # An event has few of the model's features, so only those are visited.
        terms = [self._with_no_feature]
        for name, values in features.items():
            if values and (weights := self.weights.get(name)):
                # An exact sum does not depend on the order of a set.
                mean = fsum(filter(None, map(weights.get, values))) / len(values)
                terms.append(mean - weights.get(ABSENT, 0.0))
        return fsum(terms)

    def probability(self, features: EventFeatures) -> float:
        return round(logistic(self.log_odds(features)), DIGITS)

    def lines(self) -> Iterator[str]:
        """The weights, largest first."""
        yield f"{self.bias:+8.3f}  (always)"
        listed = [
            (w, name, value) for name, its in self.weights.items() for value, w in its.items()
        ]
        for weight, name, value in sorted(listed, key=lambda each: -abs(each[0])):
            yield f"{weight:+8.3f}  {name}: {value or 'no'}"

    def to_data(self) -> dict[str, Any]:
        return {"bias": self.bias, "weights": self.weights}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> ConfidenceModel:
        weights = {
            name: {value: _finite(weight) for value, weight in its.items()}
            for name, its in data["weights"].items()
        }
        return cls(_finite(data["bias"]), weights)


def _finite(number: float) -> float:
    if not isfinite(number):
        raise ValueError("A weight must be a finite number.")
    return number


@frozen
class Confidence:
    """Gives each event of a view its probability."""

    model: ConfidenceModel
    borrowed_from: Grammar | None = None
    """The grammar with its default view, if the model is that view's and the events are not."""

    def of(
        self, analysis: Analysis, merged: Merged, events: Sequence[Template]
    ) -> tuple[float, ...]:
        if not events:
            return ()
        if self.borrowed_from is None:
            return self._probabilities(analysis, merged, events)
        defaults = self.borrowed_from.events(analysis.setting, merged.templates)
        partners = _partners(events, defaults)
        borrowed = self._probabilities(analysis, merged, defaults)
        # An event whose template gives no default event is judged by its own features.
        own = self._probabilities(analysis, merged, events) if None in partners else ()
        return tuple(own[n] if at is None else borrowed[at] for n, at in enumerate(partners))

    def _probabilities(
        self, analysis: Analysis, merged: Merged, events: Sequence[Template]
    ) -> tuple[float, ...]:
        found = features_of(analysis.document, analysis.story.title, events, merged.decisions)
        return tuple(map(self.model.probability, found))


def _partners(events: Sequence[Template], others: Sequence[Template]) -> list[int | None]:
    """For each event, the other one from the same template that shares most of its values."""
    by_source: dict[Source, list[int]] = defaultdict(list)
    for number, other in enumerate(others):
        for source in other.sources:
            by_source[source].append(number)
    values = list(map(_values, others))

    def partner(event: Template) -> int | None:
        related = sorted({n for source in event.sources for n in by_source.get(source, ())})
        own = _values(event)
        return max(related, key=lambda number: len(own & values[number]), default=None)

    return list(map(partner, events))


def _values(event: Template) -> set[str]:
    return {str(fill.value) for _, fill in event.leaves()}
