"""Reads annotated stories, and Cascade's own results when they serve as keys."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from typing import Any

from cascade.errors import InputError, Place, suggestion
from cascade.files.reading import first_lines, read_unpacked
from cascade.formats.keys.annotated import Alternatives, AnnotatedStory, KeyEvent, Words
from cascade.formats.keys.annotated_names import Names
from cascade.formats.readers import records
from cascade.formats.readers.stories import input_files
from cascade.formats.result_lines import check_format
from cascade.text.story import Story
from merger import Schema

_ONE_TO_A_LINE = 'Each story is an object on a line of its own: {"text": "...", "events": []}'
_EVENT_FIELDS = ("type", "triggers", "slots")
_NO_TEXT = (
    "It has no text, which a key needs. Give the stories with --texts. "
    "The key comes first, and then the response."
)


def holds_json(path: str | os.PathLike[str]) -> bool:
    """Whether a file starts as JSON does, which no MUC file does."""
    return next(filter(None, first_lines(path)), b"").startswith((b"{", b"["))


def read_annotated(
    path: str | os.PathLike[str],
    schema: Schema | None = None,
    texts: Mapping[str, Story] | None = None,
) -> list[AnnotatedStory]:
    """Read a JSON Lines file of annotated stories, or of results.

    Args:
        path: The file, which may be gzipped.
        schema: If given, types and slots are checked against it and take its spelling.
        texts: Stories by id, for the lines that have no text of their own.

    Raises:
        InputError: With the file, the line and the story of the first mistake.
    """
    file, names = os.fspath(path), Names(schema)
    lines = read_unpacked(path).split("\n")
    stem = input_files(path, format="jsonl")[0].name
    found: dict[str, AnnotatedStory] = {}
    for number, line in enumerate(lines, 1):
        # Files that were joined end to end keep their byte-order marks.
        if not (line := line.removeprefix("\ufeff").strip()):
            continue
        subject = ""
        try:
            record = _record(line)
            story = records.story({"text": None} | record, records.Columns(), f"{stem}-{number}")
            subject = f"In the story {story.id!r:.80}: "
            if story.id in found:
                raise InputError("An earlier story has the same id.")
            if record.get("text") is None:
                if not texts or story.id not in texts:
                    raise InputError(_NO_TEXT)
                story = texts[story.id]
            found[story.id] = AnnotatedStory(story, _EventReader(story.text, names).events(record))
        except (InputError, ValueError) as error:
            # The option that names a date's form applies to texts, and not to keys.
            message = str(error).partition(" Give its form with --date-format")[0]
            raise InputError(subject + message, Place(file, number)) from None
        except RecursionError:
            raise InputError("The JSON is nested too deeply.", Place(file, number)) from None
    return list(found.values())


def read_event(data: Any, text: str, schema: Schema | None = None) -> KeyEvent:
    """Read one event of the story that has this text. Raises `InputError` at a mistake."""
    return _EventReader(text, Names(schema)).events({"events": [data]})[0]


def _record(line: str) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise InputError(f"Not JSON: {error.msg}. {_ONE_TO_A_LINE}") from None
    if not isinstance(record, dict):
        raise InputError(_ONE_TO_A_LINE)
    if "templates" in record:
        check_format(record)
    return {records.folded(name): value for name, value in record.items()}


def _listed(value: Any) -> list[Any]:
    """People and language models often write one thing, or null, in place of a list."""
    return value if isinstance(value, list) else [] if value is None else [value]


class _EventReader:
    """Reads the events of one story, and checks their offsets against its text."""

    def __init__(self, text: str, names: Names) -> None:
        self._text, self._names = text, names

    def events(self, record: Mapping[str, Any]) -> list[KeyEvent]:
        if not isinstance(record.get("events"), list):
            raise InputError('It needs a list of "events". Write "events": [] if it has none.')
        return [self._event(each) for each in record["events"]]

    def _event(self, data: Any) -> KeyEvent:
        if not isinstance(data, dict) or not isinstance(data.get("type"), str):
            raise InputError(f'An event is an object with a "type", not {data!r:.80}.')
        for name in data:
            advice = "" if name in _EVENT_FIELDS else suggestion(name, _EVENT_FIELDS)
            holds_fills = "slots" not in data and name not in (*_EVENT_FIELDS, "id", "sources")
            if holds_fills or (advice and name.casefold().startswith(("slot", "trigger"))):
                advice = advice or ' Its fills belong under "slots".'
                raise InputError(f"An event has no field {name!r:.80}.{advice}")
        type_name = self._names.type(data["type"])
        triggers = [self._words(each) for each in _listed(data.get("triggers"))]
        triggers += [self._anchor(each) for each in _listed(data.get("sources"))]
        slots: dict[str, list[Alternatives]] = {}
        for path, fill in self._fills(data):
            slots.setdefault(self._names.slot(type_name, path), []).append(fill)
        return KeyEvent(type_name, [each for each in dict.fromkeys(triggers) if each.text], slots)

    def _anchor(self, source: Any) -> Words:
        """The trigger of a result's source, which is empty if the source has none."""
        match source:
            case {"anchor": [start, end]}:
                return self._words({"start": start, "end": end})
        return Words("")

    def _fills(self, template: Any) -> Iterator[tuple[str, Alternatives]]:
        slots = template.get("slots") or {}
        if not isinstance(slots, dict):
            raise InputError('"slots" must be an object, such as {"company": ["Acme"]}.')
        for name, fills in slots.items():
            for fill in _listed(fills):
                if not isinstance(fill, dict) or "value" not in fill:
                    alternatives = (self._words(each) for each in _listed(fill))
                    if given := tuple(each for each in alternatives if each.text.strip()):
                        yield name, given
                elif isinstance(fill["value"], dict):
                    yield from ((f"{name}.{p}", each) for p, each in self._fills(fill["value"]))
                else:
                    yield from ((name, (each,)) for each in self._result_fill(fill))

    def _result_fill(self, fill: Mapping[str, Any]) -> list[Words]:
        """The evidence of a result's fill, or else its value if no evidence spells that out.

        So a value that someone has corrected wins over the offsets that they left behind.
        """
        value = self._words(fill["value"])
        evidence = _listed(fill.get("evidence")) if fill.get("kind", "text") == "text" else []
        spans = [self._words(each) for each in evidence if not _is_empty_span(each)]
        wanted = value.text.casefold().split()
        if any(span.text.casefold().split() == wanted for span in spans):
            return list(dict.fromkeys(spans))
        return [value] if wanted else []

    def _words(self, data: Any) -> Words:
        if type(data) in (str, int, float):
            return Words(str(data))
        if isinstance(data, dict) and ("start" in data or "end" in data):
            return self._span(data)
        if isinstance(data, dict) and isinstance(data.get("text"), str):
            return Words(data["text"])
        raise InputError(f'Expected a string or a span with "start" and "end", not {data!r:.80}.')

    def _span(self, data: Mapping[str, Any]) -> Words:
        start, end, claimed = data.get("start"), data.get("end"), data.get("text")
        if type(start) is not int or type(end) is not int:
            raise InputError(f'A span needs whole numbers as "start" and "end": {data!r:.80}.')
        if not 0 <= start < end <= len(self._text):
            raise InputError(
                f"The span from {start} to {end} is not a stretch of the text, "
                f"which has {len(self._text)} characters."
            )
        text = self._text[start:end]
        if claimed is not None and claimed != text:
            raise InputError(
                f"The span from {start} to {end} is {text!r:.80}, not {claimed!r:.80}. "
                "Offsets count characters from 0, and the end is not included."
            )
        return Words(text, start, end)


def _is_empty_span(data: Any) -> bool:
    return isinstance(data, dict) and "start" in data and data["start"] == data.get("end")
