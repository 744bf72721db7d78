"""Matches the types and slots of annotated stories with those of a schema."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from cascade.errors import InputError, suggestion
from merger import Schema, Slot


def legal_name(name: str) -> str:
    """The nearest name that a grammar can declare: `Life:Be-Born` gives `Life_Be_Born`."""
    joined = "_".join(re.findall(r"\w+", name))
    return joined if re.match(r"[^\W\d]", joined) else f"_{joined}"


def slot_paths(schema: Schema, type_name: str) -> dict[str, Slot]:
    """The slots of a type that hold values, with a dotted path for those of nested templates."""
    return dict(_paths(schema, type_name, (type_name,)))


def _paths(schema: Schema, type_name: str, outer: tuple[str, ...]) -> Iterator[tuple[str, Slot]]:
    for name, slot in schema.types[type_name].public_slots.items():
        if slot.type not in schema.types:
            yield name, slot
        for inner in schema.types:
            if inner not in outer and slot.type in schema.lineage(inner):
                below = _paths(schema, inner, (*outer, inner))
                yield from ((f"{name}.{path}", leaf) for path, leaf in below)


class Names:
    """Gives the schema's spelling of a name, whatever its letter case and punctuation.

    Without a schema, every name stays as it is written.
    """

    def __init__(self, schema: Schema | None) -> None:
        self._schema = schema
        self._slots: dict[str, Collection[str]] = {}

    def type(self, name: str) -> str:
        if self._schema is None:
            return name
        return _declared(name, self._schema.types, "The domain has no type")

    def slot(self, type_name: str, name: str) -> str:
        if self._schema is None:
            return name
        if type_name not in self._slots:
            self._slots[type_name] = slot_paths(self._schema, type_name)
        return _declared(name, self._slots[type_name], f"The type {type_name} has no slot")


def spelling_in(known: Collection[str], name: str) -> str | None:
    """The known name that `name` stands for, if there is one."""
    if name in known:
        return name
    wanted = legal_name(name).casefold()
    return next((each for each in known if legal_name(each).casefold() == wanted), None)


def _declared(name: str, known: Collection[str], complaint: str) -> str:
    if found := spelling_in(known, name):
        return found
    advice = suggestion(name, known) or f" It has {', '.join(known) or 'none'}."
    raise InputError(f"{complaint} {name!r:.80}.{advice}")
