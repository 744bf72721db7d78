"""The `flat` view of a domain that declares none, made from the shape of its events.

If no type of event has more than one `many` slot, each slot is a column, and an event has a row
for each fill of that slot. Otherwise each fill has a row, which names its slot. Either way the
rows never outnumber the fills, as they would if every combination of fills had one.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve, frozen

from cascade.engine.items import Item
from cascade.engine.symbols import EDGE
from cascade.extraction.actions.program import Action
from cascade.extraction.actions.scope import Scope, Setting
from merger import DATE, TEXT, Evidence, Fill, Schema, Slot, Source, Template, TemplateType, Text

FLAT = "flat"
"""The view whose events are written one fact to a row."""
STORY_COLUMNS = ("story_id", "story_title", "story_date")
TYPE_COLUMN = "event_type"
LAST_COLUMNS = ("confidence", "sentence")
LINK_COLUMNS = ("story_ids", "first_date", "last_date")
FIXED_COLUMNS = (*STORY_COLUMNS, TYPE_COLUMN, *LAST_COLUMNS, *LINK_COLUMNS)
"""The columns that a table adds, and so the names that no slot of a row may have."""
EVENT_DATE = "event_date"
_EVENT_NUMBER = "event_number"


def with_subtypes(schema: Schema, names: Sequence[str]) -> list[TemplateType]:
    """The named types and all that are kinds of them, in declared order."""
    return [each for each in schema.types.values() if {*names} & {*schema.lineage(each.name)}]


def nested_slot(schema: Schema, event_types: Sequence[str]) -> tuple[str, Slot] | None:
    """A type of event, with a slot of it that holds a template which is no entity."""
    for each in with_subtypes(schema, event_types):
        for slot in each.public_slots.values():
            if slot.type in schema.types and not schema.types[slot.type].entity:
                return each.name, slot
    return None


@frozen
class AutomaticView:
    """Turns the events of the default view into rows."""

    row_type: TemplateType
    has_row_for_each_fill: bool
    anchor_date: Action | None
    """General English's `event_date` of the phrase `it`, if the grammar imports that."""

    def rows(self, setting: Setting, events: Sequence[Template]) -> Iterator[Template]:
        for number, event in enumerate(events, 1):
            shared = {
                _EVENT_NUMBER: Fill(Text(str(number))),
                TYPE_COLUMN: Fill(Text(event.type)),
                EVENT_DATE: self._date(setting, event),
            }
            spread = _row_for_each_fill if self.has_row_for_each_fill else _column_for_each_slot
            for cells, own_fill in list(spread(setting.schema, event)) or [({}, None)]:
                row = {**shared, **cells}
                slots = {name: (fill,) for name in self.row_type.slots if (fill := row.get(name))}
                yield Template(self.row_type.name, slots, _sources(setting, event, own_fill))

    def _date(self, setting: Setting, event: Template) -> Fill | None:
        """That of the event's date slot, or else of its triggers, a stated date coming first."""
        slot = _date_slot(setting.schema.types[event.type])
        if slot and slot in event.slots:
            return event.slots[slot][0]
        assumed = None
        for source in event.sources:
            if self.anchor_date and source.anchor:
                scope = _scope_of_anchor(setting, source, *source.anchor)
                found: Sequence[Fill] = self.anchor_date.evaluate(scope)
                if found and set(found[0].evidence) - set(scope.origin):
                    return found[0]
                assumed = assumed or next(iter(found), None)
        return assumed


def automatic_view(
    schema: Schema, event_types: Sequence[str], anchor_date: Action | None
) -> AutomaticView:
    """The view for types of event that have no `nested_slot`."""
    types = with_subtypes(schema, event_types)
    slots = [slot for each in types for slot in each.public_slots.values()]
    most_many = max((sum(s.many for s in each.public_slots.values()) for each in types), default=0)
    columns = [Slot(_EVENT_NUMBER, TEXT, numeric=True)] if most_many else []
    if len(types) > 1:
        columns.append(Slot(TYPE_COLUMN, TEXT))
    if most_many > 1:
        columns += [Slot("slot", TEXT), Slot("value", TEXT)]
        if any(slot.numeric for slot in slots):
            columns.append(Slot("number", TEXT, numeric=True))
    else:
        columns += _slot_columns(schema, slots)
    columns.append(Slot(EVENT_DATE, DATE))
    name = "Row"
    while name in schema.types:
        name += "_"
    row_type = TemplateType(name, {column.name: column for column in columns})
    return AutomaticView(row_type, most_many > 1, anchor_date)


def _slot_columns(schema: Schema, slots: Sequence[Slot]) -> list[Slot]:
    """Slots with one name share a column, which holds text if their types differ."""
    columns: dict[str, Slot] = {}
    for slot in slots:
        name = _column_name(slot)
        column = Slot(name, TEXT if slot.type in schema.types else slot.type, numeric=slot.numeric)
        columns[name] = column if columns.get(name, column) == column else Slot(name, TEXT)
    return [column for name, column in columns.items() if name != EVENT_DATE]


def _column_name(slot: Slot) -> str:
    is_event_date = slot.name == EVENT_DATE and slot.type == DATE
    is_taken = slot.name in (*FIXED_COLUMNS, _EVENT_NUMBER, EVENT_DATE) and not is_event_date
    return f"{slot.name}_" if is_taken else slot.name


def _date_slot(event_type: TemplateType) -> str | None:
    """The date slot named `event_date`, or else the only date slot."""
    dates = [name for name, slot in event_type.public_slots.items() if slot.type == DATE]
    if EVENT_DATE in dates:
        return EVENT_DATE
    return dates[0] if len(dates) == 1 else None


_Rows = Iterator[tuple[Mapping[str, Fill | None], Fill | None]]
"""The cells of each row, with the fill that sets it apart from the event's other rows."""


def _row_for_each_fill(schema: Schema, event: Template) -> _Rows:
    for name, slot in schema.types[event.type].public_slots.items():
        for fill in event.slots.get(name, ()):
            if plain := _plain(schema, fill):
                text = evolve(plain, value=Text(str(plain.value)))
                number = text if slot.numeric else None
                yield {"slot": Fill(Text(name)), "value": text, "number": number}, fill


def _column_for_each_slot(schema: Schema, event: Template) -> _Rows:
    slots = schema.types[event.type].public_slots
    filled = [(slots[name], fills) for name, fills in event.slots.items() if fills]
    cells = {_column_name(slot): _plain(schema, fills[0]) for slot, fills in filled}
    for slot, fills in filled:
        if len(fills) > 1:
            yield from ((cells | {_column_name(slot): _plain(schema, f)}, f) for f in fills)
            return
    yield cells, None


def _plain(schema: Schema, fill: Fill) -> Fill | None:
    """An entity goes by its slot `name`, or else by a key slot, or else by its first value."""
    entity = fill.value
    if not isinstance(entity, Template):
        return evolve(fill, tag=None)
    slots = schema.types[entity.type].slots
    names = sorted(entity.slots, key=lambda name: (name != "name", not slots[name].key))
    named = (_plain(schema, inner) for name in names for inner in entity.slots[name])
    first = next(filter(None, named), None)
    return first and Fill(Text(str(first.value)), fill.evidence or first.evidence)


def _sources(setting: Setting, event: Template, fill: Fill | None) -> tuple[Source, ...]:
    """The event's matches in the sentences that hold the fill, or all if there are none."""
    starts = [each.start for each in fill.evidence] if fill else []

    def holds_fill(source: Source) -> bool:
        start, end, _ = setting.document.sentences[source.sentence]
        return any(start <= each < end for each in starts)

    return tuple(filter(holds_fill, event.sources)) or event.sources


def _scope_of_anchor(setting: Setting, source: Source, start: int, end: int) -> Scope:
    """A scope whose `it` is the largest phrase that a trigger's last word heads."""
    if setting.body and source.sentence >= setting.document.lead:
        setting = setting.body
    items, at = setting.document.position(Item(EDGE, start, end))
    words = [token for token in items[at].tokens() if token.start < end]
    phrase = setting.document.enclosing(words[-1]) if words else items[at]
    return Scope(setting, Evidence(source.start, source.end, source.rule), phrase, phrase)
