"""What a merge policy is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import Any, NamedTuple, Protocol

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
    threshold: float | None = field(default=None, eq=False, repr=False)
    """The probability above which the model merges, if one was asked."""

    @property
    def probability(self) -> float | None:
        """The chance that the merge is right, if a model was asked."""
        return self.classifier.probability(self.features) if self.classifier else None

    @property
    def reasons(self) -> tuple[str, ...]:
        """The features that weighed most, if a model was asked."""
        return self.classifier.reasons(self.features) if self.classifier else ()

    @property
    def merged(self) -> bool:
        """Whether the merge was made."""
        return isinstance(self.outcome, Template)


class Action(StrEnum):
    """What a classifier of Wrap-Up decides to do. Model files store these values."""

    RATE = auto()
    MERGE = auto()
    DISCARD = auto()
    ADD = auto()
    LINK = auto()
    SPLIT = auto()
    INFER = auto()
    FILL = auto()


class Question(NamedTuple):
    """What one classifier of Wrap-Up is asked. Parts that do not apply are empty."""

    action: Action
    type: str = ""
    slot: str = ""
    value: str = ""
    """The member of a set that would fill the slot, or the role that would be added."""

    def __str__(self) -> str:
        path = ".".join(filter(None, (self.type, self.slot)))
        subject = "=".join(filter(None, (path, self.value)))
        return f"{self.action} {subject}".rstrip()


@frozen
class Ruling:
    """A change that a policy weighed, other than a merge: to discard, link, split or fill."""

    stage: str
    """The name of the stage, for a person to read."""
    asked: Question
    template: Template
    about: tuple[object, ...]
    """The fills, other templates or value that the change concerns."""
    accepted: bool
    probability: float
    classifier: Classifier = field(eq=False, repr=False)
    features: tuple[str, ...] = field(eq=frozenset, repr=False)
    """In no order. A long story has a million rulings, and a set takes ten times the room."""
    threshold: float | None = field(default=None, eq=False, repr=False)
    """The probability above which the change is made."""

    @property
    def question(self) -> str:
        """What was asked, for a person to read: "discard Recall.product"."""
        return str(self.asked)

    @property
    def reasons(self) -> tuple[str, ...]:
        """The features that weighed most."""
        return self.classifier.reasons(frozenset(self.features))


@frozen
class Merged:
    """A policy's answer: the merged templates, and what it decided on the way."""

    templates: tuple[Template, ...]
    decisions: tuple[Decision, ...] = ()
    rulings: tuple[Ruling, ...] = ()


class Policy(Protocol):
    """Decides which of a story's templates to merge. Any object with this method is one."""

    def merge(self, schema: Schema, templates: Sequence[Template], text: str) -> Merged:
        """Merge one story's templates, which come in text order."""


class LearnedPolicy(Policy, Protocol):
    """A policy that training makes, and that can be stored."""

    @property
    def is_empty(self) -> bool:
        """Whether training found nothing to learn, so that the baseline would do as well."""

    def lines(self) -> Iterator[str]:
        """The model, for a person to read."""

    def to_data(self) -> dict[str, Any]:
        """Plain data, from which the class's `from_data` makes the policy again."""
