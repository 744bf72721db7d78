"""The stage that adds to a template a well-rated phrase which no rule took."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from merger.policies.protocol import Action, Question
from merger.policies.wrapup.features import (
    Discourse,
    at_least,
    categories,
)
from merger.policies.wrapup.key_objects import KeyObjects, sign
from merger.policies.wrapup.ratings import grades
from merger.policies.wrapup.stage import (
    ChangeStage,
    Proposal,
    StageKind,
    Wanted,
)
from merger.role_candidates import Mention
from merger.template import Template
from merger.unification import distinct

LEAST_ODDS = -1.5
"""A role candidate with lower log odds is not considered."""
MOST_CANDIDATES = 20
"""Only this many of a story's role candidates are considered, the likeliest ones."""


class AddRole(NamedTuple):
    at: int
    addition: Template
    """What the role's action made of the phrase."""

    @property
    def about(self) -> tuple[object, ...]:
        return (self.addition,)


class RoleFilling(ChangeStage[AddRole]):
    """Gives each likely role candidate that no template holds to the nearest template."""

    kind = StageKind.ROLE_FILLING

    def propose(
        self, discourse: Discourse, templates: Sequence[Template], wanted: Wanted
    ) -> Iterator[Proposal[AddRole]]:
        likely = [each for each in discourse.ratings.candidates if each.odds > LEAST_ODDS]
        if not likely:
            return
        held = discourse.ratings.held_by(
            f for t in templates for fs in t.slots.values() for f in fs
        )
        free = [each for each in likely if each not in held]
        for rated in sorted(free, key=lambda each: -each.odds)[:MOST_CANDIDATES]:
            if not wanted(question := Question(Action.ADD, value=rated.candidate.role)):
                continue
            for made in rated.best.make():
                hosts = [
                    (_apart(each, rated.best), at)
                    for at, each in enumerate(templates)
                    if made.type in self.schema.lineage(each.type)
                ]
                for (sentences, characters), at in sorted(hosts)[:1]:
                    host = templates[at]
                    found = discourse.outline(templates, at)
                    # Stored models know this feature by this name.
                    found.update(grades("contender", rated.odds), *rated.best.own, categories(host))
                    found.update(at_least("sentences-apart", sentences, (1, 2, 4)))
                    found.update(at_least("characters-apart", characters, (30, 80, 160)))
                    found.update(f"taken:{slot}" for slot in made.slots if slot in host.slots)
                    yield question, found, AddRole(at, made)

    def apply(self, templates: Sequence[Template], changes: Sequence[AddRole]) -> list[Template]:
        result = list(templates)
        for change in changes:
            host, addition = result[change.at], change.addition
            slots, declared = dict(host.slots), self.schema.types[host.type].slots
            for name, fills in addition.slots.items():
                if declared[name].many:
                    slots[name] = distinct(self.schema, [*slots.get(name, ()), *fills])
                else:
                    slots.setdefault(name, fills)
            result[change.at] = evolve(host, slots=slots)
        return result

    def gain_by_key(self, key: KeyObjects, templates: Sequence[Template], change: AddRole) -> float:
        objects = key.matching(templates[change.at])
        added = [(slot, fill) for slot, fills in change.addition.slots.items() for fill in fills]
        return sign(any(key.holds(objects, slot, fill) for slot, fill in added)) if objects else 0


def _apart(template: Template, mention: Mention) -> tuple[int, int]:
    """How far a mention is from a template: in sentences, and then in characters."""
    gaps = (
        (abs(s.sentence - mention.sentence), abs(s.start - mention.start)) for s in template.sources
    )
    return min(gaps, default=(0, 0))
