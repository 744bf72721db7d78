"""Writes annotated stories as MUC keys, and says what is lost in either direction."""

from __future__ import annotations

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from cascade.conversion.annotations import Notes
from cascade.extraction.domain import Domain
from cascade.formats.keys import objects, slots
from cascade.formats.keys.annotated import Alternatives, AnnotatedStory, KeyEvent
from cascade.formats.keys.annotated_names import Names, spelling_in
from cascade.formats.keys.muc_table import is_slot_form
from cascade.formats.keys.slots import values
from cascade.formats.keys.slots.writer import render_key
from merger import Period, Schema


def render(domain: Domain, annotated: AnnotatedStory, notes: Notes) -> str:
    """One story's key, in the domain's MUC form."""
    story = annotated.story.id
    events = [_declared(each, domain.schema, story, notes) for each in annotated.events]
    fills = (fill for event in events for its in event.slots.values() for fill in its)
    if any(e.triggers for e in events) or any(w.start is not None for f in fills for w in f):
        notes.add("stories lose their triggers and offsets, which a MUC key cannot hold", story)
    if not is_slot_form(domain):
        return "".join(f"{line}\n" for line in _object_lines(events, domain.schema, story))
    layout, records = slots.layout_of(domain), []
    for event in events:
        if event.type not in layout.types:
            notes.add(f"'{event.type}' events are left out, as the MUC form lacks them", story)
            continue
        for name in event.slots.keys() - layout.kinds.keys():
            notes.add(f"'{name}' slots are left out, as the MUC form lacks them", story)
        records.append(
            {
                name: [[_value(kind, each.text) for each in fill] for fill in event.slots[name]]
                for name, kind in layout.kinds.items()
                if name in event.slots
            }
        )
    return render_key(layout, story, records)


def _value(kind: str, text: str) -> str | Period:
    """A date in the ISO form is written as MUC writes dates."""
    try:
        days = [None if x == ".." else datetime.date.fromisoformat(x) for x in text.split("/")]
    except ValueError:
        return text
    return Period(days[0], days[-1]) if kind == "date" else text


def _declared(event: KeyEvent, schema: Schema, story: str, notes: Notes) -> KeyEvent:
    """The event in the schema's spelling, without the slots of nested templates."""
    names = Names(schema)
    type = names.type(event.type)
    kept: dict[str, list[Alternatives]] = {}
    for given, fills in event.slots.items():
        if "." in (name := names.slot(type, given)):
            notes.add(f"'{name}' slots are left out, as they belong to nested templates", story)
        elif fills:
            kept.setdefault(name, []).extend(fills)
    return KeyEvent(type, event.triggers, kept)


def _object_lines(events: Sequence[KeyEvent], schema: Schema, story: str) -> Iterator[str]:
    def label(type: str) -> str:
        counts[type.upper()] += 1
        name = f"{type.upper()}-{counts[type.upper()]}"
        return objects.written(objects.ObjectEntry("pointer", name), story)

    counts = Counter[str]()
    yield f"{label(objects.ROOT)} :="
    yield from _slot_lines("DOC_NR", [[objects.written(objects.ObjectEntry("string", story), "")]])
    labels = [label(event.type) for event in events]
    yield from _slot_lines(objects.CONTENT, [labels])
    for name, event in zip(labels, events, strict=True):
        yield f"{name} :="
        for slot, fills in event.slots.items():
            closed = schema.sets.get(schema.types[event.type].slots[slot].type)
            members = list(closed.parents) if closed else []
            ways = [list(dict.fromkeys(_written(w.text, members) for w in fill)) for fill in fills]
            # The form's alternatives are whole lists, so the nth has each fill's nth wording.
            lists = [
                [its[min(n, len(its) - 1)] for its in ways] for n in range(max(map(len, ways)))
            ]
            yield from _slot_lines(slot.upper(), lists)


def _written(text: str, members: Sequence[str]) -> str:
    member = spelling_in(members, text)
    if member and member.isidentifier():
        return member
    return objects.written(objects.ObjectEntry("string", member or " ".join(text.split())), "")


def _slot_lines(name: str, lists: Sequence[Sequence[str]]) -> Iterator[str]:
    head = f"    {name}: "
    for number, texts in enumerate(lists):
        first = "/ ".rjust(len(head)) if number else head
        for at, text in enumerate(texts):
            yield (" " * len(head) if at else first) + text


def note_losses(domain: Domain, file: Path, notes: Notes) -> None:
    """Notes what a MUC key has that annotated stories have no place for."""
    if is_slot_form(domain):
        messages = slots.read(file, slots.layout_of(domain), is_key=True).messages
        found = ((id, what) for id, its in messages.items() for what in _record_losses(its))
    else:
        stories = objects.read(file, is_key=True).stories
        schema = domain.schema
        found = ((id, what) for id, its in stories.items() for what in _object_losses(its, schema))
    for story, what in found:
        notes.add(what, story)


_OPTIONAL = "optional templates and fills become required"


def _record_losses(records: Sequence[slots.Record]) -> Iterator[str]:
    for record in records:
        entries = [entry for its in record.slots.values() for entry in its]
        yield from [_OPTIONAL] * (record.optional + sum(entry.optional for entry in entries))
        for entry in entries:
            if entry.tags:
                yield "cross-references are left out"
            elif entry.is_compound and values.has_alternatives(entry.value):
                yield "the alternatives within a range or a location become one string"


def _object_losses(story: Sequence[objects.LinkedObject], schema: Schema) -> Iterator[str]:
    for one in story:
        if one.type == objects.ROOT:
            continue
        if (type := spelling_in(schema.types, one.type)) is None:
            yield f"{one.type} objects are left out, as the schema lacks them"
            continue
        yield from [_OPTIONAL] * (one.optional + sum(each.optional for each in one.slots.values()))
        for name, slot in one.slots.items():
            if any(entry.kind == "pointer" for its in slot.lists for entry in its):
                yield f"the objects that {one.type}.{name} points to are left out"
            elif spelling_in(schema.types[type].public_slots, name) is None:
                yield f"{one.type}.{name} slots are left out, as the schema lacks them"
            elif len(set(map(len, slot.lists))) > 1:
                yield "alternative lists with another number of fills are left out"
