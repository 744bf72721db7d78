"""Unification: the most general template that says all that two templates say."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from attrs import field, frozen

from merger.equivalence import Equivalence, entities_in
from merger.provenance import earliest, in_text_order, pool
from merger.schema import Constraint, Schema
from merger.template import Fill, Period, Template, Text, Value


class Violation(NamedTuple):
    """The constraint that forbade a merge."""

    constraint: Constraint
    declared_by: str
    prefix: str
    """The path to the nested templates that broke it, with a final dot. Empty for the outermost."""


@frozen
class Clash:
    """Why two templates cannot be merged."""

    path: str
    """The dotted path of the slot at fault, or empty if it is the templates as a whole."""
    reason: str
    violation: Violation | None = field(default=None, eq=False, repr=False)

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}" if self.path else self.reason


def unify(schema: Schema, a: Template, b: Template) -> Template | Clash:
    """Unify two templates. Entities that become one do so everywhere in the result."""
    unifier = _Unifier(schema, strict=True)
    try:
        return unifier.share_entities(unifier.templates((a, b), ""))
    except _ClashError as error:
        return Clash(error.args[0].lstrip("."), error.args[1])


def distinct(schema: Schema, fills: Iterable[Fill]) -> tuple[Fill, ...]:
    """The fills in text order, with those that are the same thing joined.

    Where two are the same thing and yet clash in a slot, the one given first wins there.
    """
    fills = tuple(fills)
    return fills if len(fills) < 2 else _Unifier(schema, strict=False).union(fills, "")


class _ClashError(Exception):
    """Carries a path and a reason out of the recursion."""


class _Unifier:
    """Each method takes all the things to be joined at once, which keeps a long run linear."""

    def __init__(self, schema: Schema, strict: bool) -> None:
        self.schema = schema
        self.strict = strict

    def templates(self, templates: Sequence[Template], path: str) -> Template:
        first = templates[0]
        name, kept = first.type, [first]
        for other in templates[1:]:
            narrower = name if other.type == name else self.schema.narrower_type(name, other.type)
            if narrower is None:
                self._clash(path, name, other.type)
            else:
                name = narrower
                if other is not first:
                    kept.append(other)
        if len(kept) == 1:
            return first
        given: dict[str, list[Fill]] = {}
        for template in kept:
            for slot_name, filled in template.slots.items():
                given.setdefault(slot_name, []).extend(filled)
        slots: dict[str, tuple[Fill, ...]] = {}
        for slot in self.schema.types[name].slots.values():
            if fills := given.get(slot.name):
                if len(fills) == 1:
                    slots[slot.name] = (fills[0],)
                else:
                    join = self.union if slot.many else self._only
                    slots[slot.name] = join(fills, f"{path}.{slot.name}", slot.type)
        sources = first.sources
        for other in kept[1:]:
            sources = pool(sources, other.sources)
        return Template(name, slots, sources, first.identity.union(*[t.identity for t in kept]))

    def union(self, fills: Sequence[Fill], path: str, holds: str = "") -> tuple[Fill, ...]:
        equivalence = Equivalence(self.schema, entities_in(fills))
        groups: dict[Hashable, list[Fill]] = {}
        for fill in fills:
            groups.setdefault(equivalence.of_fill(fill), []).append(fill)
        if len(groups) == 1:
            return self._only(fills, path, holds)
        if len(groups) < len(fills):
            fills = [self.one(group, path, holds) for group in groups.values()]
        return in_text_order(fills)

    def _only(self, fills: Sequence[Fill], path: str, holds: str = "") -> tuple[Fill, ...]:
        return (self.one(fills, path, holds),)

    def one(self, fills: Sequence[Fill], path: str, holds: str = "") -> Fill:
        first = fills[0]
        if len(fills) == 1:
            return first
        value, evidence = first.value, first.evidence
        nested = [fill.value for fill in fills if isinstance(fill.value, Template)]
        if len(nested) == len(fills):
            value, kept = self.templates(nested, path), fills
        else:
            value, kept = self._atoms(fills, path, holds)
        for other in kept[1:]:
            evidence = pool(evidence, other.evidence)
        tags = [fill.tag for fill in kept if fill.tag is not None]
        return Fill(value, evidence, self.one(tags, path) if tags else None)

    def _atoms(self, fills: Sequence[Fill], path: str, holds: str) -> tuple[Value, Sequence[Fill]]:
        value, kept = fills[0].value, [fills[0]]
        for fill in fills[1:]:
            met = self._meet(value, fill.value, holds)
            if met is None:
                self._clash(path, value, fill.value)
            else:
                value = met
                kept.append(fill)
        if isinstance(value, Text):
            value = min(kept, key=lambda fill: (earliest(fill), str(fill.value))).value
        return value, kept

    def _meet(self, a: Value, b: Value, holds: str) -> Value | None:
        if isinstance(a, Text) and isinstance(b, Text):
            return a if a.key == b.key else None
        if isinstance(a, Period) and isinstance(b, Period):
            return a.intersection(b)
        if isinstance(a, str) and isinstance(b, str) and holds in self.schema.sets:
            return self.schema.sets[holds].narrower(a, b)
        return a if a == b else None

    def _clash(self, path: str, a: Value, b: Value) -> None:
        if self.strict:
            shown = [value.type if isinstance(value, Template) else value for value in (a, b)]
            raise _ClashError(path, f"'{shown[0]}' does not unify with '{shown[1]}'")

    def share_entities(self, template: Template) -> Template:
        """Make all occurrences of each entity alike. Joining two can join others inside them."""
        while True:
            entities = entities_in(chain.from_iterable(template.slots.values()))
            if _are_shared(entities):
                return template
            equivalence = Equivalence(self.schema, entities)
            groups: dict[Hashable, list[Template]] = {}
            for entity in entities:
                groups.setdefault(equivalence.of_value(entity), []).append(entity)
            if all(group.count(group[0]) == len(group) for group in groups.values()):
                return template
            shared = _Sharing(self, equivalence, groups).within(template, "", ())
            if shared == template:
                return template
            template = shared


def _are_shared(entities: list[Template]) -> bool:
    """The usual case, which is quick to see: all that is known by one name is one object."""
    known: dict[str, Template] = {}
    for entity in entities:
        for member in entity.identity:
            if known.setdefault(member, entity) is not entity:
                return False
    return True


@frozen
class _Sharing:
    """One pass that replaces each entity by the unification of all its occurrences."""

    unifier: _Unifier
    equivalence: Equivalence
    groups: dict[Hashable, list[Template]]

    def within(self, template: Template, path: str, above: tuple[Hashable, ...]) -> Template:
        slots: dict[str, tuple[Fill, ...]] = {}
        for name, fills in template.slots.items():
            here = f"{path}.{name}"
            fills = tuple([self._fill(fill, here, above) for fill in fills])
            slots[name] = self.unifier.union(fills, here) if len(fills) > 1 else fills
        return Template(template.type, slots, template.sources, template.identity)

    def _fill(self, fill: Fill, path: str, above: tuple[Hashable, ...]) -> Fill:
        value = fill.value
        if isinstance(value, Template):
            value = self._nested(value, path, above)
        return Fill(value, fill.evidence, fill.tag and self._fill(fill.tag, path, above))

    def _nested(self, template: Template, path: str, above: tuple[Hashable, ...]) -> Template:
        if not template.identity:
            return self.within(template, path, above)
        signature = self.equivalence.of_value(template)
        entity = self.unifier.templates([template, *self.groups[signature]], path)
        if signature in above:
            # An entity inside itself would unfold for ever, so there it is only a reference.
            return Template(entity.type, identity=entity.identity)
        return self.within(entity, path, (*above, signature))
