"""Agglomerative merging over a whole story, the most similar pair first (Kehler 1998)."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from heapq import nsmallest
from typing import Any

from attrs import frozen

from merger.comparison.pairs import REACH, WINDOW
from merger.comparison.questions import NEGATION, distance
from merger.policies.agglomeration import Proposal, agglomerate
from merger.policies.classifiers import Features, Linear
from merger.policies.incremental import REFUSED, Attempts, decisions
from merger.policies.protocol import Merged
from merger.schema import Schema
from merger.template import Template
from merger.unification import Clash
from merger.workspace import Group, Partition, Workspace

PAPER_THRESHOLD = 0.49


@frozen(slots=False)
class Clustering:
    """Merges the most similar pair in the story, again and again, down to a threshold."""

    weights: Mapping[str, float]
    """By question. `not-` before a name gives the weight to the answer no."""
    threshold: float = PAPER_THRESHOLD
    takes_candidates = False

    @cached_property
    def similarity(self) -> Linear:
        weights: dict[str, float] = {}
        bias = 0.0
        for name, weight in self.weights.items():
            question = name.removeprefix(NEGATION)
            weights[question] = weights.get(question, 0) + (weight if question == name else -weight)
            bias += 0 if question == name else weight
        return Linear(bias, weights)

    def accepts(self, features: Features) -> bool:
        return self.similarity.probability(features) > self.threshold

    @property
    def is_empty(self) -> bool:
        """Whether it accepts every merge without looking at any feature."""
        return self.similarity.is_constant and self.accepts(frozenset())

    def partition(self, workspace: Workspace, attempts: Attempts | None = None) -> Partition:
        similarity = self.similarity.probability

        def propose(one: Group, other: Group) -> Proposal | None:
            if not workspace.types_agree(one, other):
                return None
            earlier, later = (
                (one, other) if workspace.first(one) < workspace.first(other) else (other, one)
            )
            alike = similarity(workspace.questions(earlier, later))
            if alike > self.threshold:
                apart = distance(workspace.profile(earlier), workspace.profile(later))
                return -alike, apart, earlier, later
            if attempts is not None:
                attempts.append((earlier, later, REFUSED))
            return None

        def join(earlier: Group, later: Group) -> Group | None:
            outcome = workspace.join(earlier, later)
            if attempts is not None:
                attempts.append((earlier, later, outcome))
            return None if isinstance(outcome, Clash) else outcome

        pairs = (
            (earlier, later)
            for later, partners in enumerate(workspace.partners)
            for earlier in partners
        )
        groups = agglomerate(workspace.size, pairs, propose, join, partial(_nearest, workspace))
        return tuple(sorted(groups, key=workspace.first))

    def merge(self, schema: Schema, templates: Sequence[Template], text: str) -> Merged:
        workspace, attempts = Workspace(schema, templates, text), Attempts()
        merged = workspace.of(self.partition(workspace, attempts))
        return Merged(merged, decisions(workspace, attempts, self.similarity, self.threshold))

    def lines(self) -> Iterator[str]:
        yield from list(Linear(0, self.weights).lines())[1:]
        yield f"It merges above a similarity of {self.threshold:.3f}."

    def to_data(self) -> dict[str, Any]:
        return {"threshold": self.threshold, "weights": dict(self.weights)}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Clustering:
        weights = {str(name): float(weight) for name, weight in data["weights"].items()}
        return cls(weights, float(data.get("threshold", PAPER_THRESHOLD)))


def _nearest(workspace: Workspace, group: Group, others: set[Group]) -> list[Group]:
    """A group inherits only so many partners, which keeps a long story linear."""
    here = workspace.first(group)
    return nsmallest(
        WINDOW + REACH, others, lambda o: (abs(workspace.first(o) - here), workspace.first(o))
    )
