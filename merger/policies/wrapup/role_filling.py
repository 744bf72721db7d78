"""Giving a likely candidate that no template holds to the nearest one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from merger.policies.wrapup.features import Discourse, at_least, categories
from merger.policies.wrapup.ratings import grades
from merger.policies.wrapup.stages import Change, Wanted
from merger.role_candidates import Mention
from merger.schema import Schema
from merger.template import Template
from merger.unification import distinct

LEAST_ODDS = -1.5
MOST_CANDIDATES = 20
"""Only the likeliest of a story are weighed."""


@frozen
class RoleFilling:
    schema: Schema
    name = "casting"

    def changes(
        self, discourse: Discourse, templates: Sequence[Template], wanted: Wanted
    ) -> Iterator[Change]:
        held = {
            r
            for t in templates
            for fills in t.slots.values()
            for r in discourse.ratings.held_by(fills)
        }
        free = [
            each
            for each in discourse.ratings.candidates
            if each.odds > LEAST_ODDS and each not in held
        ]
        for rated in sorted(free, key=lambda each: -each.odds)[:MOST_CANDIDATES]:
            if not wanted(name := f"add {rated.candidate.role}"):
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
                    found.update(grades("contender", rated.odds), rated.best.own, categories(host))
                    found.update(at_least("sentences-apart", sentences, (1, 2, 4)))
                    found.update(at_least("characters-apart", characters, (30, 80, 160)))
                    found.update(f"taken:{slot}" for slot in made.slots if slot in host.slots)
                    yield Change(name, found, at, about=(made,))

    def apply(self, templates: Sequence[Template], changes: Sequence[Change]) -> list[Template]:
        result = list(templates)
        for change in changes:
            host, [addition] = result[change.at], change.about
            slots, declared = dict(host.slots), self.schema.types[host.type].slots
            for name, fills in addition.slots.items():
                if declared[name].many:
                    slots[name] = distinct(self.schema, [*slots.get(name, ()), *fills])
                else:
                    slots.setdefault(name, fills)
            result[change.at] = evolve(host, slots=slots)
        return result


def _apart(template: Template, mention: Mention) -> tuple[int, int]:
    """In sentences, and in characters."""
    gaps = (
        (abs(s.sentence - mention.sentence), abs(s.start - mention.start)) for s in template.sources
    )
    return min(gaps, default=(0, 0))
