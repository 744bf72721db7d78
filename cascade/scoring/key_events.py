"""The events of MUC keys, in the shape that annotated stories give them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from cascade.extraction.domain import Domain
from cascade.formats.keys import objects, slots
from cascade.formats.keys.annotated import Alternatives, KeyEvent, Words
from cascade.formats.keys.annotated_names import spelling_in
from cascade.formats.keys.muc_table import is_slot_form
from cascade.formats.keys.slots.entries import SlotEntry
from cascade.scoring.metrics import PathLike
from merger import Schema


def muc_events(domain: Domain, file: PathLike) -> dict[str, list[KeyEvent]]:
    """Each story's top-level templates, with their fills as bare strings.

    Pointers are left out, and so are the types and slots that the schema lacks.
    """
    schema = domain.schema
    if not is_slot_form(domain):
        stories = objects.read(file, is_key=True).stories
        return {story: list(_object_events(its, schema)) for story, its in stories.items()}
    layout = slots.layout_of(domain)
    return {
        story: [_event(schema, layout.template, _record_fills(r)) for r in records if r.real]
        for story, records in slots.read(file, layout, is_key=True).messages.items()
    }


def _record_fills(record: slots.Record) -> dict[str, list[Alternatives]]:
    return {name: list(map(_record_fill, entries)) for name, entries in record.slots.items()}


def _record_fill(entry: SlotEntry) -> Alternatives:
    """The parts of a location, or the ends of a range, are one fill and not alternatives."""
    if entry.is_compound:
        return (Words(entry.text.removeprefix("?").strip()),)
    return tuple(map(Words, entry.alternatives))


def _object_events(story: Sequence[objects.LinkedObject], schema: Schema) -> Iterator[KeyEvent]:
    content = [one for one in story if one.type != objects.ROOT]
    entries = (e for one in content for s in one.slots.values() for its in s.lists for e in its)
    nested = {entry.value for entry in entries if entry.kind == "pointer"}
    for one in content:
        if one.name not in nested and (type_name := spelling_in(schema.types, one.type)):
            fills = {name: _object_fills(slot.lists) for name, slot in one.slots.items()}
            yield _event(schema, type_name, fills)


def _object_fills(lists: Iterable[Sequence[objects.ObjectEntry]]) -> list[Alternatives]:
    """A slot's alternatives are whole lists, so those of the first one's length are lined up."""
    values = [[Words(e.value) for e in its if e.kind != "pointer"] for its in lists]
    alike = [its for its in values if len(its) == len(values[0])]
    return [tuple(dict.fromkeys(each)) for each in zip(*alike, strict=True)]


def _event(schema: Schema, type_name: str, fills: Mapping[str, list[Alternatives]]) -> KeyEvent:
    declared = schema.types[type_name].public_slots
    flat = [name for name, slot in declared.items() if slot.type not in schema.types]
    spelt = ((spelling_in(flat, name), its) for name, its in fills.items())
    return KeyEvent(type_name, (), {name: its for name, its in spelt if name and its})
