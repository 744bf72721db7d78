"""The stages that link templates. A link is a fill that holds the other template.

Each stage works on one level of the schema, the lowest first, so that what a template links to is
already complete. A template that is linked to stays in the story's list, and gets an identity.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from merger.comparison.pairs import WINDOW
from merger.policies.protocol import Action, Question
from merger.policies.wrapup.features import (
    MOST_SIBLINGS,
    REMEMBERED,
    Discourse,
    at_least,
)
from merger.policies.wrapup.key_objects import RECALL_WEIGHT, KeyObjects
from merger.policies.wrapup.stage import (
    ChangeStage,
    Proposal,
    StageKind,
    Wanted,
)
from merger.provenance import all_sources
from merger.schema import Schema
from merger.template import Evidence, Fill, Template

NEIGHBOURS = 2 * WINDOW
"""How many templates on each side of one it may link to."""


def level_of(schema: Schema, name: str, above: tuple[str, ...] = ()) -> int:
    """How many links deep a template of this type can go."""
    below = {slot.type for slot in schema.types[name].slots.values()} - {name, *above}
    inner = (level_of(schema, each, (*above, name)) for each in below if each in schema.types)
    return 1 + max(inner, default=-1)


def identified(template: Template, at: int) -> Template:
    """The template with an identity, which the links to it share."""
    starts = ",".join(str(source.start) for source in template.sources[:1])
    identity = template.identity or frozenset([f"{template.type}@{starts}#{at}"])
    return evolve(template, identity=identity)


def link_to(child: Template, rule: str) -> Fill:
    return Fill(child, tuple(Evidence(s.start, s.end, rule) for s in child.sources[:1]))


def linked_identities(templates: Sequence[Template]) -> set[frozenset[str]]:
    """Those of the templates that something links to."""
    return {
        fill.value.identity
        for template in templates
        for fills in template.slots.values()
        for fill in fills
        if isinstance(fill.value, Template)
    }


class Link(NamedTuple):
    at: int
    slot: str
    child_at: int
    child: Template
    is_exclusive: bool
    """The slot takes one fill, so the likeliest link shuts out the others."""

    @property
    def about(self) -> tuple[object, ...]:
        return (self.child,)


class Links(ChangeStage[Link]):
    """Points a slot of a template that a rule made at a nearby template of a lower level."""

    kind = StageKind.LINKS
    learns_from_score = False
    shares_examples = True
    inferred = False
    """Whether it links the parents that the orphans stage made, in place of the others."""

    def propose(
        self, discourse: Discourse, templates: Sequence[Template], wanted: Wanted
    ) -> Iterator[Proposal[Link]]:
        schema = self.schema
        levels = {name: level_of(schema, name) for name in schema.types}
        linked, spacing = linked_identities(templates), _Spacing(templates)
        for at, parent in enumerate(templates):
            if levels[parent.type] != self.level or _is_inferred(parent) != self.inferred:
                continue
            near = range(max(0, at - NEIGHBOURS), min(len(templates), at + NEIGHBOURS + 1))
            rivals = [n for n in near if levels[templates[n].type] == self.level]
            features: dict[int, set[str]] = {}
            for slot in schema.types[parent.type].slots.values():
                question = Question(Action.LINK, slot=slot.name)
                is_full = slot.name in parent.slots and (self.inferred or not slot.many)
                if is_full or not wanted(question):
                    continue
                children = [
                    n
                    for n in near
                    if levels[templates[n].type] < self.level
                    and slot.type in schema.lineage(templates[n].type)
                ]
                for rank, other in enumerate(children):
                    child = templates[other]
                    if other not in features:
                        ahead = spacing.nearer(at, children, other)
                        features[other] = discourse.of_link(parent, child) | {
                            *at_least("to-rank", rank, (1, 2)),
                            *at_least("children", len(children)),
                            *at_least("nearer-children", ahead, (1, 2)),
                            *at_least("nearer-parents", spacing.nearer(other, rivals, at), (1, 2)),
                            *(["to-is-linked"] if child.identity in linked else []),
                        }
                    yield (
                        question,
                        features[other],
                        Link(at, slot.name, other, child, not slot.many),
                    )

    def apply(self, templates: Sequence[Template], changes: Sequence[Link]) -> list[Template]:
        result = list(templates)
        for change in changes:
            parent, other = result[change.at], change.child_at
            fills = parent.slots.get(change.slot, ())
            if not (fills and change.is_exclusive):
                child = result[other] = identified(result[other], other)
                slots = {**parent.slots, change.slot: (*fills, link_to(child, "links"))}
                result[change.at] = evolve(parent, slots=slots)
        return result

    def gain_by_key(self, key: KeyObjects, templates: Sequence[Template], change: Link) -> float:
        parents = key.matching(templates[change.at])
        return RECALL_WEIGHT if key.holds(parents, change.slot, Fill(change.child)) else -1


class LinksOfInferredParents(Links):
    """The same, for the parents that the orphans stage has just made."""

    kind = StageKind.LINKS_OF_INFERRED_PARENTS
    inferred = True


def _is_inferred(template: Template) -> bool:
    return bool(template.sources) and template.sources[0].inferred


class _Spacing:
    """The distances between templates, by position. They are remembered, since each recurs."""

    def __init__(self, templates: Sequence[Template]) -> None:
        self._own = [each.sources[:MOST_SIBLINGS] for each in templates]
        self._all = [all_sources(each)[:MOST_SIBLINGS] for each in templates]
        self._gaps: dict[tuple[int, int], int] = {}

    def nearer(self, one: int, others: Sequence[int], than: int) -> int:
        limit = self._apart(one, than)
        return sum(self._apart(one, other) < limit for other in others)

    def _apart(self, one: int, other: int) -> int:
        if (gap := self._gaps.get((one, other))) is None:
            if len(self._gaps) > REMEMBERED:
                self._gaps.clear()
            gaps = (
                abs(a.start - b.start) + 200 * abs(a.sentence - b.sentence)
                for a in self._all[one]
                for b in self._own[other]
            )
            gap = self._gaps[one, other] = min(gaps, default=0)
        return gap
