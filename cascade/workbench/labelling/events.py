"""Events as the page edits them, made from results or keys and turned back into keys.

On the page an event has a `type`, a list of `triggers`, and `slots`. Each fill is a list of
alternatives, and each of those has a `text` and perhaps a `start` and an `end`. An event that came
from the key file has its position there as `origin`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from cascade.errors import InputError
from cascade.extraction.domain import Domain
from cascade.extraction.result import Result
from cascade.formats.keys.annotated import Alternatives, KeyEvent, Words
from cascade.formats.keys.annotated_names import slot_paths, spelling_in
from cascade.formats.keys.annotated_reader import read_event
from cascade.scoring.metric import check_size
from cascade.scoring.spans.facts import words as plain_words
from merger import Fill, Period, Schema, Template

Data = dict[str, Any]


def event_forms(domain: Domain) -> list[Data]:
    """The types that can be labelled, with their slots. A declared template needs no rule."""
    schema = domain.schema
    names = list(domain.event_types)
    if not domain.grammar.views:
        held = {slot.type for each in schema.types.values() for slot in each.slots.values()}
        rows = {name for view in domain.grammar.named_views.values() for name in view.event_types}
        names = [
            name
            for name, each in schema.types.items()
            if name in names
            or not (each.entity or name in rows or held.intersection(schema.lineage(name)))
        ]
    return [{"name": name, "slots": list(_slot_forms(schema, name))} for name in names]


def _slot_forms(schema: Schema, type_name: str) -> Iterator[Data]:
    for path, slot in slot_paths(schema, type_name).items():
        values = list(schema.sets[slot.type].parents) if slot.type in schema.sets else None
        # A key lists the fills of all the nested templates under one path.
        yield {"name": path, "many": slot.many or "." in path, "values": values}


def proposed_events(result: Result) -> list[Data]:
    """The model's events, as a starting point."""
    return [_page_event(_as_key(event, result.story.text)) for event in result.events]


def _as_key(event: Template, text: str) -> KeyEvent:
    anchors = sorted({each.anchor for each in event.sources if each.anchor})
    slots: dict[str, list[Alternatives]] = {}
    for path, fill in event.leaves():
        fills = slots.setdefault(path, [])
        fills += [(each,) for each in _words_of(fill, text) if (each,) not in fills]
    triggers = [Words(text[start:end], start, end) for start, end in anchors if start < end]
    return KeyEvent(event.type, triggers, slots)


def _words_of(fill: Fill, text: str) -> list[Words]:
    """Each piece of evidence is a fill of the key, since that is how a result is scored.

    A text that a rule has composed, such as a place with its country, is given as a bare string.
    """
    spans = [] if isinstance(fill.value, str) else [(e.start, e.end) for e in fill.evidence]
    quoted = [Words(text[start:end], start, end) for start, end in dict.fromkeys(spans)]
    quoted = [each for each in quoted if each.text.strip()]
    value = str(fill.value)
    is_quoted = any(plain_words(each.text) == plain_words(value) for each in quoted)
    return quoted if is_quoted or (quoted and isinstance(fill.value, Period)) else [Words(value)]


def saved_events(events: Sequence[KeyEvent], schema: Schema) -> list[Data]:
    """A key's events, in the schema's spelling. Names that the schema lacks stay as they are."""
    return [_page_event(_respelt(each, schema)) | {"origin": at} for at, each in enumerate(events)]


def _respelt(event: KeyEvent, schema: Schema) -> KeyEvent:
    if (type_name := spelling_in(schema.types, event.type)) is None:
        return event
    paths = slot_paths(schema, type_name)
    slots: dict[str, list[Alternatives]] = {}
    for name, fills in event.slots.items():
        slots.setdefault(spelling_in(paths, name) or name, []).extend(fills)
    return KeyEvent(type_name, event.triggers, slots)


def _page_event(event: KeyEvent) -> Data:
    slots = {
        name: [[_page_words(words) for words in fill] for fill in fills]
        for name, fills in event.slots.items()
    }
    return {"type": event.type, "triggers": list(map(_page_words, event.triggers)), "slots": slots}


def _page_words(words: Words) -> Data:
    return {"text": words.text} if words.start is None else words._asdict()


def key_events(edited: Any, earlier: Sequence[Data], text: str, schema: Schema) -> list[Data]:
    """Check the page's events, and give them as a key file holds them.

    `earlier` are the events of the story's line. Whatever the edit did not touch is kept as it was
    written there, with any fields that Cascade does not know.
    """
    if not isinstance(edited, list):
        raise InputError("The events must be a list.")
    events = [read_event(each, text, schema) for each in edited]
    check_size(max(Counter(event.type for event in events).values(), default=0))
    origins = dict(enumerate(earlier))
    return [
        _written(event, origins.get(origin) if type(origin) is int else None, text, schema)
        for event, origin in zip(events, (each.get("origin") for each in edited), strict=True)
    ]


def _written(event: KeyEvent, earlier: Data | None, text: str, schema: Schema) -> Data:
    if earlier and _respelt(read_event(earlier, text), schema) == event:
        return earlier
    earlier = earlier or {}
    old_triggers = _by_meaning(earlier.get("triggers"), text)
    old_slots = earlier.get("slots") or {}
    slots = {}
    for name, fills in event.slots.items():
        old_fills = _by_meaning(old_slots.get(spelling_in(old_slots, name)), text)
        slots[name] = [old_fills.get(fill) or _written_fill(fill) for fill in fills]
    triggers = [old_triggers.get((each,)) or _written_fill((each,)) for each in event.triggers]
    # The anchors of `sources` are read as triggers, so they would bring back one that was removed.
    kept = {name: value for name, value in earlier.items() if name != "sources"}
    return kept | {"type": event.type, "triggers": triggers, "slots": slots}


def _by_meaning(written: Any, text: str) -> dict[Alternatives, Any]:
    """Some triggers or fills as they were written, by what they are read as."""
    found = {}
    for each in written if isinstance(written, list) else [written]:
        fills = read_event({"type": "", "slots": {"": [each]}}, text).slots.get("", ())
        if len(fills) == 1:
            found[fills[0]] = each
    return found


def _written_fill(fill: Alternatives) -> object:
    written = [
        text if start is None else {"start": start, "end": end, "text": text}
        for text, start, end in fill
    ]
    return written[0] if len(written) == 1 else written
