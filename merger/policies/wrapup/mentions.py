"""The stages that rate single mentions and that merge them. Each has one classifier."""

from __future__ import annotations

from collections.abc import Sequence

from merger.policies.classifiers import Features
from merger.policies.incremental import Baseline, merge_in_order
from merger.policies.protocol import Action, Question
from merger.policies.wrapup.features import (
    Discourse,
)
from merger.policies.wrapup.key_objects import KeyObjects, sign
from merger.policies.wrapup.stage import (
    Classifiers,
    Record,
    Stage,
    StageKind,
)
from merger.tally import Tally
from merger.template import Template
from merger.workspace import Group, Workspace


class MentionRating(Stage):
    """Rates each unmerged template, for later stages to read. It changes no template."""

    kind = StageKind.MENTION_RATING
    question = Question(Action.RATE)

    def run(
        self,
        discourse: Discourse,
        templates: Sequence[Template],
        classifiers: Classifiers,
        record: Record,
    ) -> Sequence[Template]:
        if gated := classifiers.get(self.question):
            ratings = list(map(gated.classifier.probability, self.features(discourse, templates)))
            discourse.ratings.rate_mentions(templates, ratings)
        return templates

    def features(self, discourse: Discourse, templates: Sequence[Template]) -> list[Features]:
        return [discourse.of_template(templates, at) for at in range(len(templates))]

    def gain_by_key(self, key: KeyObjects, mention: Template) -> float:
        """1 if the mention stands for one of the key's objects, and otherwise -1."""
        return sign(bool(key.matching(mention)))

    def gain_by_score(self, alone: Tally) -> float:
        """From the score of a mention alone: 1 if any of it is right, or 0 if none is scored."""
        return sign(alone.right > 0) if alone.actual else 0


class SlotMerge(Stage):
    """Merges in text order: where its classifier agrees or, with none, wherever it can."""

    kind = StageKind.SLOT_MERGE
    question = Question(Action.MERGE)

    def run(
        self,
        discourse: Discourse,
        templates: Sequence[Template],
        classifiers: Classifiers,
        record: Record,
    ) -> Sequence[Template]:
        policy = classifiers.get(self.question, Baseline())
        merged = policy.merge(self.schema, templates, discourse.text)
        record.decisions += merged.decisions
        return merged.templates

    def gains_by_key(self, key: KeyObjects, workspace: Workspace) -> list[tuple[Features, float]]:
        """Merge as the key says, and label each pair by whether it stands for one object.

        Labels from the score are those of the other merge policies.
        """
        found: list[tuple[Features, float]] = []

        def gate(earlier: Group, later: Group) -> bool:
            one, other = map(key.identities, workspace.of([earlier, later]))
            gain = sign(not one.isdisjoint(other)) if one or other else 0
            found.append((workspace.questions(earlier, later), gain))
            return gain >= 0

        merge_in_order(workspace, gate)
        return found
