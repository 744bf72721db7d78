"""When two fills are the same thing, whatever their evidence and spelling."""

from __future__ import annotations

from collections.abc import Hashable, Iterable

from merger.schema import Schema
from merger.template import Fill, Template, Text, Value


def entities_in(fills: Iterable[Fill]) -> list[Template]:
    """Every occurrence of an entity in the fills, at any depth and in tags."""
    found = []
    queue = list(fills)
    for fill in queue:
        if fill.tag is not None:
            queue.append(fill.tag)
        value = fill.value
        if isinstance(value, Template):
            if value.identity:
                found.append(value)
            for nested in value.slots.values():
                queue += nested
    return found


class Equivalence:
    """Gives equal signatures to fills that are the same thing.

    Two entities are the same if a chain of the given `entities` joins their identities.
    """

    def __init__(self, schema: Schema, entities: Iterable[Template] = ()) -> None:
        self._types = schema.types
        self._links: dict[str, str] = {}
        for entity in entities:
            if len(entity.identity) > 1:
                first, *others = {self._root(member) for member in entity.identity}
                self._links.update(dict.fromkeys(others, first))

    def of_fill(self, fill: Fill) -> Hashable:
        return self.of_value(fill.value), fill.tag and self.of_fill(fill.tag)

    def of_value(self, value: Value) -> Hashable:
        if isinstance(value, Text):
            return Text, value.key
        if not isinstance(value, Template):
            return value
        if value.identity:
            return Template, self._root(next(iter(value.identity)))
        names = self.filled_keys(value) or value.slots
        content = [(name, frozenset(map(self.of_fill, value.slots[name]))) for name in names]
        return value.type, frozenset(content)

    def filled_keys(self, template: Template) -> list[str]:
        declared = self._types[template.type].slots
        return [name for name in template.slots if declared[name].key]

    def _root(self, member: str) -> str:
        links = self._links
        while member in links:
            parent = links[member]
            links[member] = links.get(parent, parent)
            member = links[member]
        return member
