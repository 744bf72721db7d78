"""Merging each template, in text order, into the nearest earlier one that will take it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from attrs import frozen

from merger.policies.classifiers import Classifier, Features, classifier_from
from merger.policies.protocol import Decision, Merged
from merger.schema import Schema
from merger.template import Template
from merger.unification import Clash
from merger.workspace import Group, Partition, Workspace

Gate: TypeAlias = Callable[[Group, Group], bool]
Attempts: TypeAlias = list[tuple[Group, Group, Group | Clash]]
REFUSED = Clash("", "the model refused it")


def merge_in_order(
    workspace: Workspace, gate: Gate | None, attempts: Attempts | None = None
) -> Partition:
    """Merge each template into the nearest earlier group that unifies with it, if `gate` agrees.

    The distance to a group is that to its latest template. Each try is added to `attempts`.
    """
    standing = list(range(workspace.size))
    homes = standing.copy()
    for later, partners in enumerate(workspace.partners):
        for home in dict.fromkeys([homes[earlier] for earlier in partners]):
            outcome = workspace.join(standing[home], later)
            if gate and not isinstance(outcome, Clash) and not gate(standing[home], later):
                outcome = REFUSED
            if attempts is not None:
                attempts.append((standing[home], later, outcome))
            if not isinstance(outcome, Clash):
                standing[home], homes[later] = outcome, home
                break
    return tuple(group for number, group in enumerate(standing) if homes[number] == number)


def decisions(
    workspace: Workspace,
    attempts: Attempts,
    classifier: Classifier | None = None,
    threshold: float | None = None,
) -> tuple[Decision, ...]:
    found = []
    for earlier, later, outcome in attempts:
        asked = classifier if outcome is REFUSED or not isinstance(outcome, Clash) else None
        features = workspace.questions(earlier, later) if asked else frozenset()
        result = outcome if isinstance(outcome, Clash) else workspace.templates[outcome]
        sides = workspace.templates[earlier], workspace.templates[later]
        found.append(Decision(*sides, result, asked, features, threshold if asked else None))
    return tuple(found)


@frozen
class NoMerging:
    """Leaves every template as it is, for texts in which each mention is an event of its own."""

    takes_candidates = False

    def merge(self, schema: Schema, templates: Sequence[Template], text: str) -> Merged:
        return Merged(Workspace(schema, templates, text).own)


@frozen
class Baseline:
    """Merges whatever unifies. It needs no training."""

    takes_candidates = False

    def merge(self, schema: Schema, templates: Sequence[Template], text: str) -> Merged:
        workspace, attempts = Workspace(schema, templates, text), Attempts()
        return Merged(
            workspace.of(merge_in_order(workspace, None, attempts)), decisions(workspace, attempts)
        )


@frozen
class Gated:
    """Merges only where a classifier's probability is above a threshold."""

    classifier: Classifier
    threshold: float = 0.5
    takes_candidates = False

    def accepts(self, features: Features) -> bool:
        return self.classifier.probability(features) > self.threshold

    @property
    def is_empty(self) -> bool:
        """Whether it accepts every merge without looking at any feature."""
        return self.classifier.is_constant and self.accepts(frozenset())

    def gate(self, workspace: Workspace) -> Gate:
        return lambda earlier, later: self.accepts(workspace.questions(earlier, later))

    def partition(self, workspace: Workspace, attempts: Attempts | None = None) -> Partition:
        return merge_in_order(workspace, self.gate(workspace), attempts)

    def merge(self, schema: Schema, templates: Sequence[Template], text: str) -> Merged:
        workspace, attempts = Workspace(schema, templates, text), Attempts()
        merged = workspace.of(self.partition(workspace, attempts))
        return Merged(merged, decisions(workspace, attempts, self.classifier, self.threshold))

    def lines(self) -> Iterator[str]:
        yield from self.classifier.lines()
        yield f"It merges above {self.threshold:.2f}."

    def to_data(self) -> dict[str, Any]:
        return {"threshold": self.threshold, "classifier": self.classifier.to_data()}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Gated:
        return cls(classifier_from(data["classifier"]), float(data["threshold"]))
