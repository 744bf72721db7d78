"""Checks that the templates of a declared `flat` view can be the rows of one table."""

from __future__ import annotations

from collections.abc import Iterator, Set

from cascade.errors import GrammarError
from cascade.extraction.flat_view import FIXED_COLUMNS, with_subtypes
from cascade.language.sources import Sources
from merger import Schema, Slot


def row_mistakes(sources: Sources, schema: Schema, row_types: Set[str]) -> Iterator[GrammarError]:
    """A mistake at the declaration of each slot that cannot be a column."""
    declared = {
        (node.parts[1].text, member.parts[1].text): member.parts[1]
        for node in sources.nodes("template")
        for member in node.parts[3:]
        if member.kind == "slot"
    }
    columns: dict[str, Slot] = {}
    for row_type in with_subtypes(schema, sorted(row_types)):
        for name, slot in row_type.public_slots.items():
            if fault := _fault(schema, slot, columns.setdefault(name, slot)):
                owner = next(k for k in schema.lineage(row_type.name) if (k, name) in declared)
                message = f"{row_type.name} is a row of the view 'flat', and '{name}' {fault}"
                yield declared[owner, name].mistake(message)


def _fault(schema: Schema, slot: Slot, column: Slot) -> str | None:
    if slot.name in FIXED_COLUMNS:
        return "is a column that Cascade adds. Give the slot another name."
    if slot.many:
        return "holds many values. Make a row for each, with 'for'."
    if slot.type in schema.types:
        return f"holds a {slot.type}. Give each of its values a slot of the row."
    if (slot.type, slot.numeric) != (column.type, column.numeric):
        return "has another type in another row. Give them one type, or two names."
    return None
