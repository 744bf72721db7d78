"""What a merge policy is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from attrs import field, frozen

from merger.policies.classifiers import Classifier, Features
from merger.schema import Schema
from merger.template import Template
from merger.unification import Clash


@frozen
class Decision:
    """One merge that was made or refused."""

    earlier: Template
    later: Template
    outcome: Template | Clash
    classifier: Classifier | None = field(default=None, eq=False, repr=False)
    """The model that was asked, if one was."""
    features: Features = frozenset()

    @property
    def probability(self) -> float | None:
        return self.classifier.probability(self.features) if self.classifier else None

    @property
    def reasons(self) -> tuple[str, ...]:
        return self.classifier.reasons(self.features) if self.classifier else ()

    @property
    def merged(self) -> bool:
        return isinstance(self.outcome, Template)


@frozen
class Ruling:
    """A change that a policy weighed, other than a merge: to discard, link, split or fill."""

    stage: str
    question: str
    template: Template
    about: tuple[object, ...]
    """The fills, other templates or value that the change concerns."""
    accepted: bool
    probability: float
    classifier: Classifier = field(eq=False, repr=False)
    features: tuple[str, ...] = field(eq=frozenset, repr=False)
    """In no order. A long story has a million rulings, and a set takes ten times the room."""

    @property
    def reasons(self) -> tuple[str, ...]:
        return self.classifier.reasons(frozenset(self.features))


@frozen
class Merged:
    templates: tuple[Template, ...]
    decisions: tuple[Decision, ...] = ()
    rulings: tuple[Ruling, ...] = ()


class Policy(Protocol):
    def merge(self, schema: Schema, templates: Sequence[Template], text: str) -> Merged:
        """Merge one story's templates, which come in text order."""


class LearnedPolicy(Policy, Protocol):
    def lines(self) -> Iterator[str]:
        """The model, for a person to read."""

    def to_data(self) -> dict[str, Any]:
        """Plain data, from which the class's `from_data` makes the policy again."""
