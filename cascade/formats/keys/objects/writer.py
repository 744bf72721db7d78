"""Writing events as objects that point to each other."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from cascade.extraction.result import Result
from cascade.formats.escapes import inert
from cascade.formats.keys.objects.entries import (
    CONTENT,
    ROOT,
    LinkedObject,
    ObjectEntry,
    ObjectSlot,
)
from merger import Equivalence, Fill, Schema, Template, Value, distinct, entities_in

_encode = json.JSONEncoder(ensure_ascii=False).encode
_UNFIT_FOR_A_LABEL = re.compile(r"[^\w./:-]")
_FIT_TO_BE_BARE = re.compile(r"[^\W_](?:[\w ./-]*\w)?")
_END_OF_AN_ID = re.compile(
    r'^ *(?:\S+: )?<\S+(?=-\d+>(?: :=)?$)|^    DOC_NR: ".*(?="$)', re.MULTILINE
)


def render(schema: Schema, result: Result) -> str:
    story, lines = result.story.id, []
    for index, one in enumerate(linked(result.events, schema)):
        lines.append(f"{_label(one.name, story)} :=")
        if not index:
            lines.append(f"    DOC_NR: {_quote(story)}")
        for name, entries in one.slots.items():
            head = f"    {name}: "
            texts = (written(entry, story) for entry in entries.lists[0])
            lines.append(head + ("\n" + " " * len(head)).join(texts))
    return "\n".join(lines) + "\n"


def suffixed(text: str, suffix: str) -> str:
    """What `render` gave for one story, with a suffix on the story's id."""
    return _END_OF_AN_ID.sub(lambda found: found[0] + suffix, text)


def linked(events: Sequence[Template], schema: Schema) -> list[LinkedObject]:
    """One story's objects, numbered by type in the order in which they are first pointed to."""
    return _Linker(schema, events).objects() if events else [LinkedObject(ROOT, "1")]


def written(entry: ObjectEntry, story: str) -> str:
    if entry.kind == "pointer":
        return entry.value if entry.value.startswith("<") else _label(entry.value, story)
    return entry.value if entry.kind == "member" else _quote(entry.value)


class _Linker:
    def __init__(self, schema: Schema, events: Sequence[Template]) -> None:
        self._content = [Fill(event) for event in events]
        self._sameness = Equivalence(schema, entities_in(self._content))
        uses = self._content + [fill for event in events for _, fill in event.walk()]
        shared = distinct(schema, (Fill(use.value) for use in uses if self._is_shared(use.value)))
        self._joined = {self._sameness.of_value(fill.value): fill.value for fill in shared}
        self._names: dict[Hashable, str] = {}
        self._counts = Counter([ROOT])
        self._queue: list[tuple[LinkedObject, Template]] = []

    def objects(self) -> list[LinkedObject]:
        content = [self._entry(fill) for fill in self._content]
        events = {entry.value: index for index, entry in reversed(list(enumerate(content)))}
        root = LinkedObject(ROOT, "1", {CONTENT: _once_each(content)})
        # Filling an object's slots adds the objects that they point to.
        for one, template in self._queue:
            one.event = events.get(one.name)
            for name, fills in template.slots.items():
                one.slots[name.upper()] = _once_each([self._entry(fill) for fill in fills])
        return [root, *(one for one, _ in self._queue)]

    def _entry(self, fill: Fill) -> ObjectEntry:
        value = fill.value
        if isinstance(value, str) and _FIT_TO_BE_BARE.fullmatch(value):
            return ObjectEntry("member", value, fill)
        if not isinstance(value, Template):
            return ObjectEntry("string", str(value), fill)
        if not self._is_shared(value):
            return ObjectEntry("pointer", self._add(value), fill)
        signature = self._sameness.of_value(value)
        if signature not in self._names:
            joined = self._joined.get(signature)
            self._names[signature] = self._add(joined if isinstance(joined, Template) else value)
        return ObjectEntry("pointer", self._names[signature], fill)

    def _add(self, template: Template) -> str:
        kind = template.type.upper()
        self._counts[kind] += 1
        one = LinkedObject(kind, str(self._counts[kind]))
        self._queue.append((one, template))
        return one.name

    def _is_shared(self, value: Value) -> bool:
        return isinstance(value, Template) and bool(
            value.identity or self._sameness.filled_keys(value)
        )


def _once_each(entries: Iterable[ObjectEntry]) -> ObjectSlot:
    first: dict[tuple[str, str], ObjectEntry] = {}
    for entry in entries:
        first.setdefault((entry.kind, entry.value), entry)
    # A bare word after a quoted one would be read as a stray line.
    return ObjectSlot([sorted(first.values(), key=lambda entry: entry.kind != "member")])


def _label(name: str, story: str) -> str:
    kind, _, number = name.partition("-")
    return f"<{kind}-{_UNFIT_FOR_A_LABEL.sub(_percent_encode, story)}-{number}>"


def _quote(text: str) -> str:
    return inert(_encode(text))


def _percent_encode(match: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in match[0].encode("utf-8", "surrogatepass"))
