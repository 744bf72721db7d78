"""The stages that link templates. A link is a fill that holds the other template.

Each stage works on one level of the schema, the lowest first, so that what a template links to is
already complete. A template that is linked to stays in the story's list, and gets an identity.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from attrs import evolve, frozen

from merger.comparison.pairs import WINDOW
from merger.policies.wrapup.features import (
    MOST_SIBLINGS,
    REMEMBERED,
    Discourse,
    at_least,
    categories,
    contents,
)
from merger.policies.wrapup.stages import Change, Wanted, by_template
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
    starts = ",".join(str(source.start) for source in template.sources[:1])
    identity = template.identity or frozenset([f"{template.type}@{starts}#{at}"])
    return evolve(template, identity=identity)


def _link(child: Template, rule: str) -> Fill:
    return Fill(child, tuple(Evidence(s.start, s.end, rule) for s in child.sources[:1]))


def _linked(templates: Sequence[Template]) -> set[frozenset[str]]:
    return {
        fill.value.identity
        for template in templates
        for fills in template.slots.values()
        for fill in fills
        if isinstance(fill.value, Template)
    }


@frozen
class Links:
    level: int
    inferred: bool = False
    """It links the parents that the orphans stage has just made."""

    @property
    def name(self) -> str:
        return f"links{' of inferred parents' * self.inferred}, level {self.level}"

    def changes(
        self, discourse: Discourse, templates: Sequence[Template], wanted: Wanted
    ) -> Iterator[Change]:
        schema = discourse.schema
        levels = {name: level_of(schema, name) for name in schema.types}
        linked, spacing = _linked(templates), _Spacing(templates)
        for at, parent in enumerate(templates):
            if levels[parent.type] != self.level or _is_inferred(parent) != self.inferred:
                continue
            near = range(max(0, at - NEIGHBOURS), min(len(templates), at + NEIGHBOURS + 1))
            rivals = [n for n in near if levels[templates[n].type] == self.level]
            features: dict[int, set[str]] = {}
            for slot in schema.types[parent.type].slots.values():
                name = f"link {slot.name}"
                is_full = slot.name in parent.slots and (self.inferred or not slot.many)
                if is_full or not wanted(name):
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
                    yield Change(
                        name,
                        features[other],
                        at,
                        slot.name,
                        others=(other,),
                        about=(child,),
                        is_sole=not slot.many,
                    )

    def apply(self, templates: Sequence[Template], changes: Sequence[Change]) -> list[Template]:
        result = list(templates)
        for change in changes:
            parent, other = result[change.at], change.others[0]
            fills = parent.slots.get(change.slot, ())
            if not (fills and change.is_sole):
                child = result[other] = identified(result[other], other)
                slots = {**parent.slots, change.slot: (*fills, _link(child, "links"))}
                result[change.at] = evolve(parent, slots=slots)
        return result


def _is_inferred(template: Template) -> bool:
    return bool(template.sources) and template.sources[0].rule == Orphans.RULE


class _Spacing:
    """How far apart templates are, by number. Each pair is asked about for all its neighbours."""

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


@frozen
class LinksMerge:
    """Splits a template into copies where two of its links in one slot cannot stand together."""

    level: int

    @property
    def name(self) -> str:
        return f"links merge, level {self.level}"

    def changes(
        self, discourse: Discourse, templates: Sequence[Template], wanted: Wanted
    ) -> Iterator[Change]:
        for at, parent in enumerate(templates):
            if level_of(discourse.schema, parent.type) == self.level:
                for slot, fills in parent.slots.items():
                    children = [f.value for f in fills if isinstance(f.value, Template)]
                    if len(children) > 1 and wanted(name := f"split {slot}"):
                        for pair in combinations(range(len(children))[:MOST_SIBLINGS], 2):
                            one, other = (children[number] for number in pair)
                            features = discourse.of_link(one, other)
                            features.update(contents(parent, "above.", words=True))
                            about = tuple(fills[number] for number in pair)
                            yield Change(name, features, at, slot, others=pair, about=about)

    def apply(self, templates: Sequence[Template], changes: Sequence[Change]) -> list[Template]:
        grouped = by_template(changes)
        return [
            copy
            for at, template in enumerate(templates)
            for copy in (_split(template, grouped[at]) if at in grouped else [template])
        ]


def _split(template: Template, changes: Sequence[Change]) -> list[Template]:
    """Along the slot of the likeliest change. Each link joins the first copy that can take it."""
    slot = changes[0].slot
    apart = {change.others for change in changes if change.slot == slot}
    fills = template.slots[slot]
    groups: list[list[int]] = []
    for number in range(len(fills)):
        home = next((g for g in groups if all((other, number) not in apart for other in g)), None)
        if home is None:
            groups.append([number])
        else:
            home.append(number)
    return [
        evolve(template, slots={**template.slots, slot: tuple(fills[n] for n in group)})
        for group in groups
    ]


@frozen
class Orphans:
    """Infers a parent of this level for a template of the level below that nothing links to."""

    level: int
    RULE = "orphans"

    @property
    def name(self) -> str:
        return f"orphans, level {self.level}"

    def changes(
        self, discourse: Discourse, templates: Sequence[Template], wanted: Wanted
    ) -> Iterator[Change]:
        schema = discourse.schema
        parents = [
            each for each in schema.types.values() if level_of(schema, each.name) == self.level
        ]
        linked = _linked(templates)
        for at, orphan in enumerate(templates):
            if level_of(schema, orphan.type) == self.level - 1 and orphan.identity not in linked:
                for parent in parents:
                    for slot in parent.slots.values():
                        name = f"infer {parent.name}.{slot.name}"
                        if slot.type in schema.lineage(orphan.type) and wanted(name):
                            features = _orphan_features(templates, at, parent.name, linked)
                            yield Change(
                                name, features, at, slot.name, parent.name, about=(parent.name,)
                            )

    def apply(self, templates: Sequence[Template], changes: Sequence[Change]) -> list[Template]:
        grouped = by_template(changes)
        result = []
        for at, template in enumerate(templates):
            result.append(identified(template, at) if at in grouped else template)
            for change in grouped.get(at, ())[:1]:
                sources = tuple(evolve(source, rule=self.RULE) for source in template.sources)
                slots = {change.slot: (_link(result[-1], self.RULE),)}
                result.append(Template(change.value, slots, sources))
        return result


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
