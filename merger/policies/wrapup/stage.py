"""What a stage of Wrap-Up is.

Most stages propose changes to a story's templates, ask a classifier about each, and make those
that are accepted. Such a stage also says how its changes are labelled for training: by what they
add to the story's score, or by comparing them with the key's objects.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum, auto
from typing import Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from attrs import define, field

from merger.policies.classifiers import Features
from merger.policies.incremental import Gated
from merger.policies.protocol import Decision, Question, Ruling
from merger.policies.wrapup.features import Discourse
from merger.policies.wrapup.key_objects import KeyObjects
from merger.schema import Schema
from merger.template import Template

Classifiers: TypeAlias = Mapping[Question, Gated]
"""A stage's classifiers, each with its threshold, by the question that it answers."""
Wanted: TypeAlias = Callable[[Question], bool]
"""Whether a question has a classifier. Features are worked out only if it has."""
Worth: TypeAlias = Callable[[Sequence[Template]], float]
"""What some templates would add to the score, if they were the story's answer."""


class StageKind(StrEnum):
    """Model files store these values, so they must not change."""

    MENTION_RATING = auto()
    MENTION_FILTER = auto()
    SLOT_MERGE = auto()
    ROLE_FILLING = auto()
    SLOT_FILTER = auto()
    TEMPLATE_FILTER = auto()
    LINKS = auto()
    ORPHANS = auto()
    LINKS_OF_INFERRED_PARENTS = auto()
    LINKS_MERGE = auto()
    SLOT_DEFAULTS = auto()


class StageId(NamedTuple):
    kind: StageKind
    level: int = 0
    """For a linking stage, the level of the schema that it works on."""

    def __str__(self) -> str:
        name = self.kind.replace("_", " ")
        return f"{name}, level {self.level}" if self.level else name


@define
class Record:
    """What the stages have decided so far about one story."""

    decisions: list[Decision] = field(factory=list)
    rulings: list[Ruling] = field(factory=list)


class Stage(ABC):
    """One step of Wrap-Up, from a story's templates to its templates."""

    kind: StageKind

    def __init__(self, schema: Schema, level: int = 0) -> None:
        self.schema = schema
        self.level = level
        self.id = StageId(self.kind, level)

    @abstractmethod
    def run(
        self,
        discourse: Discourse,
        templates: Sequence[Template],
        classifiers: Classifiers,
        record: Record,
    ) -> Sequence[Template]:
        """The templates after this stage. Its decisions are added to `record`."""


class Change(Protocol):
    """Each stage has a type of change of its own."""

    @property
    def at(self) -> int:
        """The position of the template to be changed."""

    @property
    def about(self) -> tuple[object, ...]:
        """The fills, other templates or value that the change concerns."""


C = TypeVar("C", bound=Change)
Proposal: TypeAlias = tuple[Question, Features, C]
"""A change, the question that decides it, and the features that the classifier is given."""


class Judged(NamedTuple, Generic[C]):
    question: Question
    change: C
    accepted: bool
    probability: float
    features: tuple[str, ...]


class ChangeStage(Stage, Generic[C]):
    """A stage that proposes changes, and makes those that its classifiers accept."""

    learns_from_score = True
    """Whether one of its changes, made alone, can alter the score."""
    score_threshold: float | None = None
    """With labels from the score, the probability above which it acts, if not the learner's."""
    is_always_trained = False
    """Whether it needs classifiers even where they cannot be shown to help."""
    shares_examples = False
    """Whether it also learns from earlier stages' examples of the same question."""

    @abstractmethod
    def propose(
        self, discourse: Discourse, templates: Sequence[Template], wanted: Wanted
    ) -> Iterator[Proposal[C]]:
        """Every change that could be made, of those whose questions are wanted."""

    @abstractmethod
    def apply(self, templates: Sequence[Template], changes: Sequence[C]) -> list[Template]:
        """Make some changes. They come likeliest first, which settles any that conflict."""

    @abstractmethod
    def gain_by_key(self, key: KeyObjects, templates: Sequence[Template], change: C) -> float:
        """Positive if the key's objects bear a change out, negative if not, and 0 if unknown."""

    def gains_by_score(
        self, worth: Worth, templates: Sequence[Template], changes: Sequence[C]
    ) -> Iterator[float]:
        """What each change, made alone, adds to the story's score."""
        before = worth(templates)
        return (worth(self.apply(templates, [change])) - before for change in changes)

    def training_variant(self, templates: Sequence[Template]) -> Sequence[Template]:
        """A stage with few natural examples also learns from stories with templates taken away."""
        return templates

    def run(
        self,
        discourse: Discourse,
        templates: Sequence[Template],
        classifiers: Classifiers,
        record: Record,
    ) -> Sequence[Template]:
        if not classifiers:
            return templates
        judged = judge(self.propose(discourse, templates, classifiers.__contains__), classifiers)
        name = str(self.id)
        record.rulings += [
            Ruling(
                name,
                question,
                templates[change.at],
                change.about,
                accepted,
                probability,
                classifiers[question].classifier,
                features,
                classifiers[question].threshold,
            )
            for question, change, accepted, probability, features in judged
        ]
        return self.apply(templates, [each.change for each in judged if each.accepted])


def judge(proposals: Iterable[Proposal[C]], classifiers: Classifiers) -> list[Judged[C]]:
    """The verdict on each proposal that has a classifier, the likeliest first."""
    judged = []
    for question, features, change in proposals:
        if gated := classifiers.get(question):
            probability = gated.classifier.probability(features)
            kept = tuple(features)
            judged.append(
                Judged(question, change, probability > gated.threshold, probability, kept)
            )
    return sorted(judged, key=lambda each: -each.probability)


def by_template(changes: Sequence[C]) -> dict[int, list[C]]:
    """The changes, grouped by the position of their template."""
    grouped: dict[int, list[C]] = {}
    for change in changes:
        grouped.setdefault(change.at, []).append(change)
    return grouped
