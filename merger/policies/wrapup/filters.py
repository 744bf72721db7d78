"""The stages that discard templates and fills."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from merger.policies.incremental import Baseline
from merger.policies.protocol import Action, Question
from merger.policies.wrapup.features import (
    Discourse,
    contents,
)
from merger.policies.wrapup.key_objects import RECALL_WEIGHT, KeyObjects
from merger.policies.wrapup.stage import (
    ChangeStage,
    Proposal,
    StageKind,
    Wanted,
    Worth,
    by_template,
)
from merger.template import Fill, Template

CANDIDATE_THRESHOLD = 0.75
"""For discarding a candidate. It is high, since one that is kept still meets later filters."""
DISCARD_THRESHOLD = 0.6
"""For other discards. F is flat up to here, and 0.5 loses much where keys are fuller."""


class DiscardTemplate(NamedTuple):
    at: int

    @property
    def about(self) -> tuple[object, ...]:
        return ()


class DiscardFill(NamedTuple):
    at: int
    slot: str
    position: int
    fill: Fill

    @property
    def about(self) -> tuple[object, ...]:
        return (self.fill,)


class TemplateFilter(ChangeStage[DiscardTemplate]):
    """Discards merged templates that are irrelevant."""

    kind = StageKind.TEMPLATE_FILTER
    score_threshold = DISCARD_THRESHOLD

    def propose(
        self, discourse: Discourse, templates: Sequence[Template], wanted: Wanted
    ) -> Iterator[Proposal[DiscardTemplate]]:
        for at, template in enumerate(templates):
            if wanted(question := Question(Action.DISCARD, template.type)):
                features = discourse.of_template(templates, at)
                if discourse.reads_words:
                    features |= discourse.story_words
                yield question, features, DiscardTemplate(at)

    def apply(
        self, templates: Sequence[Template], changes: Sequence[DiscardTemplate]
    ) -> list[Template]:
        discarded = {change.at for change in changes}
        return [template for at, template in enumerate(templates) if at not in discarded]

    def gain_by_key(
        self, key: KeyObjects, templates: Sequence[Template], change: DiscardTemplate
    ) -> float:
        return -RECALL_WEIGHT if key.matching(templates[change.at]) else 1


class MentionFilter(TemplateFilter):
    """Discards the templates of candidate rules, before any merge."""

    kind = StageKind.MENTION_FILTER
    score_threshold = CANDIDATE_THRESHOLD
    # With no classifier, every candidate would be kept.
    is_always_trained = True

    def propose(
        self, discourse: Discourse, templates: Sequence[Template], wanted: Wanted
    ) -> Iterator[Proposal[DiscardTemplate]]:
        for at, template in enumerate(templates):
            is_candidate = all(source.candidate for source in template.sources)
            if is_candidate and wanted(question := Question(Action.DISCARD, template.type)):
                yield question, discourse.of_template(templates, at), DiscardTemplate(at)

    def gains_by_score(
        self, worth: Worth, templates: Sequence[Template], changes: Sequence[DiscardTemplate]
    ) -> Iterator[float]:
        """Each candidate is judged by what it adds, once merged, to the other rules' templates."""

        def worth_without(discarded: Sequence[DiscardTemplate]) -> float:
            kept = self.apply(templates, discarded)
            return worth(Baseline().merge(self.schema, kept, "").templates)

        with_no_candidate = worth_without(changes)
        for change in changes:
            yield with_no_candidate - worth_without([each for each in changes if each != change])


class SlotFilter(ChangeStage[DiscardFill]):
    """Discards single fills, and then any template that has none left."""

    kind = StageKind.SLOT_FILTER
    score_threshold = DISCARD_THRESHOLD

    def propose(
        self, discourse: Discourse, templates: Sequence[Template], wanted: Wanted
    ) -> Iterator[Proposal[DiscardFill]]:
        for at, template in enumerate(templates):
            whole: set[str] = set()
            for slot, fills in template.slots.items():
                if wanted(question := Question(Action.DISCARD, template.type, slot)):
                    whole = whole or discourse.outline(templates, at).union(contents(template))
                    for position, features in enumerate(discourse.of_fills(template, slot)):
                        change = DiscardFill(at, slot, position, fills[position])
                        yield question, whole | features, change

    def apply(
        self, templates: Sequence[Template], changes: Sequence[DiscardFill]
    ) -> list[Template]:
        result = list(templates)
        for at, its in by_template(changes).items():
            discarded = {(change.slot, change.position) for change in its}
            slots = {
                slot: tuple(fill for n, fill in enumerate(fills) if (slot, n) not in discarded)
                for slot, fills in templates[at].slots.items()
            }
            result[at] = evolve(templates[at], slots={s: f for s, f in slots.items() if f})
        return [template for template in result if template.slots]

    def gains_by_score(
        self, worth: Worth, templates: Sequence[Template], changes: Sequence[DiscardFill]
    ) -> Iterator[float]:
        before = worth(templates)
        for change in changes:
            after = worth(self.apply(templates, [change]))
            # If losing a set's value loses the whole template, the template filter decides.
            others = [each for at, each in enumerate(templates) if at != change.at]
            loses_template = isinstance(change.fill.value, str) and after == worth(others)
            yield 0 if loses_template else after - before

    def gain_by_key(
        self, key: KeyObjects, templates: Sequence[Template], change: DiscardFill
    ) -> float:
        template = templates[change.at]
        # A slot that the keys always fill is left to the template filter.
        if (template.type, change.slot) not in key.slots.optional:
            return 0
        if key.holds(key.of_type(template.type), change.slot, change.fill):
            return -RECALL_WEIGHT
        return float(any(map(key.matching, self.apply([template], [change._replace(at=0)]))))
