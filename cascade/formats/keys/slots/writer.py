"""Writing events, so that no text of a story can turn into syntax."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from cascade.extraction.result import Result
from cascade.formats.escapes import inert
from cascade.formats.keys.slots.entries import Record, entry
from cascade.formats.keys.slots.layout import SlotLayout
from cascade.formats.keys.slots.values import EMPTY, ERROR
from merger import Fill, Period, Template, Text

_MARGIN = 36
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_UNFIT_FOR_AN_ID = re.compile(r"[\s\\]")
_HEDGING = re.compile(r"^\?|/")
_UNFIT_FOR_AN_ATOM = re.compile(r'^[?("]|[/:]')
_HYPHENS = re.compile("-")
_SYNTAX = re.compile(r'[-*:()"<]')


def render(layout: SlotLayout, result: Result) -> str:
    templates = [
        [(name,), *_columns(event, layout)] for name, _, event in numbered(result.events, layout)
    ]
    return _message(layout, result.story.id, templates)


def render_key(
    layout: SlotLayout, id: str, events: Sequence[Mapping[str, Sequence[Sequence[str | Period]]]]
) -> str:
    """A story's key. Each event gives each of its slots' fills as a list of alternatives."""
    templates = []
    for number, event in enumerate(events, 1):
        columns: list[Sequence[str]] = [(str(number),)]
        for slot in layout.slots:
            fills = event.get(slot.name, ())
            ways = (dict.fromkeys(_line(slot.kind, way, None) for way in its) for its in fills)
            columns.append([" / ".join(each) for each in ways] or ["-"])
        templates.append(columns)
    return _message(layout, id, templates)


def _message(layout: SlotLayout, id: str, templates: Sequence[Sequence[Sequence[str]]]) -> str:
    heads = [f"{label} ".ljust(_MARGIN) for label in layout.labels]
    story = inert(_UNFIT_FOR_AN_ID.sub(_escape, id))
    written = []
    for template in templates or [[("*",)] * (len(heads) - 1)]:
        for head, texts in zip(heads, [(story,), *template], strict=True):
            written.append(head + ("\n" + " " * len(head)).join(texts))
        written.append("")
    return "\n".join(written) + "\n"


def suffixed(layout: SlotLayout, text: str, suffix: str) -> str:
    """What `render` gave for one story, with a suffix on the story's id."""
    head = f"{layout.labels[0]} "
    return "\n".join(line + suffix if line.startswith(head) else line for line in text.split("\n"))


def records(events: Sequence[Template], layout: SlotLayout) -> list[Record]:
    """What writing the events and reading them back gives, with each entry's fill."""
    made = []
    for name, _, event in numbered(events, layout):
        slots = {}
        for slot, texts in lines(event, layout).items():
            found = (entry(layout.kinds[slot], text) for text in texts)
            pairs = zip(found, event.slots[slot], strict=True)
            if entries := tuple(one._replace(fill=fill) for one, fill in pairs if one):
                slots[slot] = entries
        made.append(Record(name, False, slots))
    return made or [Record("*", False, {})]


def numbered(events: Sequence[Template], layout: SlotLayout) -> Iterator[tuple[str, int, Template]]:
    """The events that the form has a place for, each with its template id and its index."""
    count = 0
    for index, event in enumerate(events):
        if event.type in layout.types:
            count += 1
            yield str(count), index, event


def lines(event: Template, layout: SlotLayout) -> dict[str, tuple[str, ...]]:
    """A line for each fill of each slot that applies."""
    kinds, barred = layout.kinds, _inapplicable(event, layout)
    return {
        name: tuple([_line(kinds[name], _text(f), f.tag and _text(f.tag)) for f in fills])
        for name, fills in event.slots.items()
        if name in kinds and name not in barred
    }


def _columns(event: Template, layout: SlotLayout) -> Iterator[Sequence[str]]:
    filled: Mapping[str, Sequence[str]] = lines(event, layout)
    barred = _inapplicable(event, layout)
    for slot in layout.slots:
        yield filled.get(slot.name) or ("*" if slot.name in barred else "-",)


def _inapplicable(event: Template, layout: SlotLayout) -> frozenset[str]:
    fills = event.slots.get(layout.type)
    return layout.inapplicable.get(str(fills[0].value) if fills else "", frozenset())


def _text(fill: Fill) -> str | Period:
    value = fill.value
    if isinstance(value, Text):
        return value.text
    if isinstance(value, Template):
        return next((_text(inner) for _, inner in value.walk()), "")
    return value


@lru_cache(maxsize=100_000)
def _line(kind: str, value: str | Period, tag: str | Period | None) -> str:
    text = _spelled(value)
    if kind == "date" and isinstance(value, Period):
        return text
    suffix = "" if tag is None or kind in ("date", "location") else f": {_quoted(_spelled(tag))}"
    if kind == "string" or not text:
        return _quoted(text) + suffix
    text = (_HEDGING if kind == "location" else _UNFIT_FOR_AN_ATOM).sub(_escape, text)
    # The grammar's own ranges and places stay as they are, unless they would be misread.
    for unfit in (_HYPHENS, _SYNTAX):
        found = entry(kind, text + suffix)
        if found and found.value not in (ERROR, *EMPTY) and not found.hedges:
            break
        text = unfit.sub(_escape, text)
    return text + suffix


def _spelled(value: str | Period) -> str:
    if isinstance(value, str):
        # The official scorer takes a quote after any backslash as escaped, so `\\` will not do.
        return inert(" ".join(value.split()).replace("\\", "\\u005c")).upper()
    if value.first and value.first == value.last:
        return _day(value.first)
    return f"{_day(value.first)} - {_day(value.last)}".strip()


def _day(day: datetime.date | None) -> str:
    return f"{day.day:02} {_MONTHS[day.month - 1]} {day.year % 100:02}" if day else ""


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '\\"') + '"'


def _escape(match: re.Match[str]) -> str:
    return f"\\U{ord(match[0]):04X}"
