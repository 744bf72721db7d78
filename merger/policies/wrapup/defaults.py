"""The stage that fills empty slots of closed sets, and so makes a template's choices."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from merger.policies.protocol import Action, Question
from merger.policies.wrapup.features import (
    Discourse,
    contents,
)
from merger.policies.wrapup.key_objects import KeyObjects, sign
from merger.policies.wrapup.stage import (
    ChangeStage,
    Proposal,
    StageKind,
    Wanted,
    by_template,
)
from merger.provenance import all_sources
from merger.template import Evidence, Fill, Template

RULE = "slot defaults"
"""What the evidence of such a fill gives as its rule."""


class FillSlot(NamedTuple):
    at: int
    slot: str
    member: str

    @property
    def about(self) -> tuple[object, ...]:
        return (self.member,)


class SlotDefaults(ChangeStage[FillSlot]):
    """Fills an empty slot of a closed set. A template that others link to changes in them too."""

    kind = StageKind.SLOT_DEFAULTS

    def propose(
        self, discourse: Discourse, templates: Sequence[Template], wanted: Wanted
    ) -> Iterator[Proposal[FillSlot]]:
        questions = {
            name: list(filter(wanted, self._questions(name)))
            for name in {t.type for t in templates}
        }
        linking: dict[frozenset[str], list[Template]] = {}
        # Nothing links to a template that has no identity.
        for template in templates if any(each.identity for each in templates) else ():
            for _, fill in template.walk():
                if isinstance(fill.value, Template) and fill.value.identity:
                    linking.setdefault(fill.value.identity, []).append(template)
        for at, template in enumerate(templates):
            if asked := [
                each for each in questions[template.type] if each.slot not in template.slots
            ]:
                features = discourse.of_template(templates, at)
                for parent in linking.get(template.identity, ())[-4:]:
                    features.update(contents(parent, "above."))
                for question in asked:
                    yield question, features, FillSlot(at, question.slot, question.value)

    def _questions(self, type_name: str) -> list[Question]:
        """One for each member of each closed set that a type's slots hold."""
        sets = self.schema.sets
        return [
            Question(Action.FILL, type_name, slot.name, member)
            for slot in self.schema.types[type_name].slots.values()
            if slot.type in sets
            for member in sets[slot.type].parents
        ]

    def apply(self, templates: Sequence[Template], changes: Sequence[FillSlot]) -> list[Template]:
        result = list(templates)
        added: dict[frozenset[str], dict[str, tuple[Fill, ...]]] = {}
        for at, its in by_template(changes).items():
            template = templates[at]
            evidence = tuple(Evidence(s.start, s.end, RULE) for s in all_sources(template)[:1])
            slots: dict[str, tuple[Fill, ...]] = {
                c.slot: (Fill(c.member, evidence),) for c in its[::-1]
            }
            result[at] = evolve(template, slots={**template.slots, **slots})
            if template.identity:
                added[template.identity] = slots
        return [_with_added(template, added) for template in result] if added else result

    def gain_by_key(
        self, key: KeyObjects, templates: Sequence[Template], change: FillSlot
    ) -> float:
        objects = key.matching(templates[change.at])
        return sign(key.holds(objects, change.slot, Fill(change.member))) if objects else 0


def _with_added(
    template: Template, added: dict[frozenset[str], dict[str, tuple[Fill, ...]]]
) -> Template:
    slots = {
        name: tuple(
            evolve(fill, value=_with_added(fill.value, added))
            if isinstance(fill.value, Template)
            else fill
            for fill in fills
        )
        for name, fills in template.slots.items()
    }
    return evolve(template, slots=slots | added.get(template.identity, {}))
