"""The stage that infers a parent for a template that nothing links to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from merger.policies.protocol import Action, Question
from merger.policies.wrapup.features import (
    Discourse,
    at_least,
    categories,
    contents,
)
from merger.policies.wrapup.key_objects import RECALL_WEIGHT, KeyObjects
from merger.policies.wrapup.links import (
    NEIGHBOURS,
    identified,
    level_of,
    link_to,
    linked_identities,
)
from merger.policies.wrapup.stage import (
    ChangeStage,
    Proposal,
    StageKind,
    Wanted,
    by_template,
)
from merger.template import Fill, Template

RULE = "orphans"
"""What an inferred parent's sources give as their rule."""


class InferParent(NamedTuple):
    at: int
    parent_type: str
    slot: str
    """The parent's slot that is to hold the orphan."""

    @property
    def about(self) -> tuple[object, ...]:
        return (self.parent_type,)


class Orphans(ChangeStage[InferParent]):
    """Infers a parent of this level for a template of the level below that nothing links to."""

    kind = StageKind.ORPHANS
    learns_from_score = False

    def propose(
        self, discourse: Discourse, templates: Sequence[Template], wanted: Wanted
    ) -> Iterator[Proposal[InferParent]]:
        schema = self.schema
        parents = [
            each for each in schema.types.values() if level_of(schema, each.name) == self.level
        ]
        linked = linked_identities(templates)
        for at, orphan in enumerate(templates):
            if level_of(schema, orphan.type) == self.level - 1 and orphan.identity not in linked:
                for parent in parents:
                    for slot in parent.slots.values():
                        question = Question(Action.INFER, parent.name, slot.name)
                        if slot.type in schema.lineage(orphan.type) and wanted(question):
                            features = _orphan_features(templates, at, parent.name, linked)
                            yield question, features, InferParent(at, parent.name, slot.name)

    def apply(
        self, templates: Sequence[Template], changes: Sequence[InferParent]
    ) -> list[Template]:
        grouped = by_template(changes)
        result = []
        for at, template in enumerate(templates):
            result.append(identified(template, at) if at in grouped else template)
            for change in grouped.get(at, ())[:1]:
                sources = tuple(
                    evolve(source, rule=RULE, inferred=True) for source in template.sources
                )
                slots = {change.slot: (link_to(result[-1], RULE),)}
                result.append(Template(change.parent_type, slots, sources))
        return result

    def gain_by_key(
        self, key: KeyObjects, templates: Sequence[Template], change: InferParent
    ) -> float:
        """It is right if the key has such a parent, and no template stands for that one yet."""
        taken = [key.identities(each) for each in templates if change.slot in each.slots]
        parents = key.of_type(change.parent_type)
        free = [each for each in parents if all(map(each.identity.isdisjoint, taken))]
        return RECALL_WEIGHT if key.holds(free, change.slot, Fill(templates[change.at])) else -1

    def training_variant(self, templates: Sequence[Template]) -> Sequence[Template]:
        """Real orphans are few, so it also learns from each story with its parents taken away."""
        return [each for each in templates if level_of(self.schema, each.type) < self.level]


def _orphan_features(
    templates: Sequence[Template], at: int, parent: str, linked: set[frozenset[str]]
) -> set[str]:
    """What the orphan is, and whether the parent or a twin of the orphan is there already."""
    orphan = templates[at]
    near = templates[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1]
    has_parent = any(other.type == parent for other in near)
    found = {f"{each}&parent-exists={has_parent}" for each in categories(orphan)}
    found.update(contents(orphan, words=True))
    found.update(at_least("trigger-count", len(orphan.sources)))
    found.update(f"rule:{source.rule}" for source in orphan.sources)
    if any(other.identity in linked and categories(other) == categories(orphan) for other in near):
        found.add("twin-is-linked")
    return found
