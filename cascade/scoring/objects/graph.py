"""One story's objects, in the form that is quickest to compare."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from cascade.formats.keys.objects import CONTENT, ROOT, LinkedObject, ObjectEntry
from cascade.scoring.objects.settings import Settings

Token: TypeAlias = int | str
"""A pointer is its target's index in the story, and any other fill is the text to compare."""


class Field(NamedTuple):
    """A filled slot."""

    scored: bool
    optional: bool
    points: bool
    lists: tuple[frozenset[Token], ...]
    entries: tuple[Mapping[Token, ObjectEntry], ...]
    """The same lists, in order."""


class ObjectNode(NamedTuple):
    source: LinkedObject
    fields: Mapping[str, Field]
    """By the slot's row, `TYPE.SLOT`."""


class Graph(NamedTuple):
    nodes: Sequence[ObjectNode]
    types: Mapping[str, Sequence[int]]
    """Each type's nodes, pointed-to types first."""
    cyclic: bool
    """Whether there is no such order."""
    optional: frozenset[int]
    actual: int
    """The number of scored fills, as a response."""

    @property
    def content(self) -> list[int]:
        """The objects that are not the story's own `TEMPLATE`."""
        return [index for kind, its in self.types.items() if kind != ROOT for index in its]


EMPTY = Graph((), {}, False, frozenset(), 0)


def graph(objects: Sequence[LinkedObject], settings: Settings) -> Graph:
    indices = {one.name: index for index, one in enumerate(objects)}
    nodes = []
    parents: dict[int, set[int]] = {}
    members: dict[str, list[int]] = {}
    below: dict[str, set[str]] = {}
    actual = 0
    for index, one in enumerate(objects):
        members.setdefault(one.type, []).append(index)
        children = below.setdefault(one.type, set())
        fields = {}
        for name, slot in one.slots.items():
            if one.type == ROOT and name != CONTENT:
                continue
            row = f"{one.type}.{name}"
            entries = tuple([_tokens(row, its, indices, settings) for its in slot.lists])
            targets = [token for its in entries for token in its if isinstance(token, int)]
            for target in targets:
                parents.setdefault(target, set()).add(index)
                children.add(objects[target].type)
            scored = settings.is_scored(row)
            lists = tuple(map(frozenset, entries))
            fields[row] = Field(scored, slot.optional, bool(targets), lists, entries)
            actual += scored * len(entries[0])
        nodes.append(ObjectNode(one, fields))
    order, cyclic = _ordered(below)
    types = {kind: members[kind] for kind in order}
    return Graph(nodes, types, cyclic, _optional(objects, parents), actual)


def _tokens(
    row: str, entries: Sequence[ObjectEntry], indices: Mapping[str, int], settings: Settings
) -> dict[Token, ObjectEntry]:
    tokens: dict[Token, ObjectEntry] = {}
    repeats: dict[Token, int] = {}
    for entry in entries:
        token: Token
        if entry.kind != "pointer":
            token = settings.compared(row, entry)
        else:
            # A dangling pointer equals no other fill. Compared texts have no spaces.
            token = indices.get(entry.value, f" {id(entry)}")
        # Numbering the repeats lets sets stand for multisets.
        seen = repeats[token] = repeats.get(token, 0) + 1
        if seen == 1:
            tokens[token] = entry
        else:
            tokens[f"{token} {seen}" if isinstance(token, str) else f" {id(entry)}"] = entry
    return tokens


def _ordered(below: dict[str, set[str]]) -> tuple[list[str], bool]:
    order: list[str] = []
    cyclic = False
    while below:
        kind = min(below, key=lambda name: (len(below[name] - {name}), name == ROOT, name))
        cyclic |= bool(below.pop(kind))
        order.append(kind)
        for children in below.values():
            children.discard(kind)
    return order, cyclic


def _optional(objects: Sequence[LinkedObject], parents: Mapping[int, set[int]]) -> frozenset[int]:
    optional = {index for index, one in enumerate(objects) if one.optional}
    while optional and (
        more := [
            i
            for i, its in parents.items()
            if i not in optional and its - {i} <= optional and its != {i}
        ]
    ):
        optional.update(more)
    return frozenset(optional)
