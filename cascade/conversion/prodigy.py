"""Reads the JSON Lines that Prodigy's `db-out` writes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from cascade.conversion.annotations import Annotations, Link, Node, Notes, span_of
from cascade.files.reading import read_unpacked
from cascade.formats.result_lines import converted
from cascade.text.story import Story

_UNLABELLED = "Span"


def read(path: Path, notes: Notes) -> Iterator[Annotations]:
    """A text that was answered several times gives one story, with its last accepted answer."""
    latest: dict[tuple[str, str], Annotations] = {}
    example = partial(_example, notes, path.name.partition(".")[0], count(1))
    complaint = "This is not an example as Prodigy exports it."
    for found in filter(None, converted(read_unpacked(path), str(path), example, complaint)):
        story = found.story
        if (story.id, story.text) in latest:
            notes.add("of several answers for one text, only the last is used", story.id)
        latest[story.id, story.text] = found
    return iter(latest.values())


def _example(notes: Notes, file: str, numbers: Iterator[int], data: Any) -> Annotations | None:
    fields = (data.get("meta") or {}) | data
    id = str(fields.get("id", fields.get("_input_hash", f"{file}-{next(numbers)}")))
    if (answer := data.get("answer", "accept")) != "accept":
        notes.add(f"examples with the answer '{answer}' are left out", id)
        return None
    found = Annotations(Story(data["text"], id, fields.get("title"), fields.get("date")))
    if data.get("accept") or data.get("label"):
        notes.add("labels of a whole text are left out", id)

    def node(span: Any) -> str:
        label = span.get("label") or _UNLABELLED
        name = f"{span['start']} {span['end']} {label}"
        words = span_of(found.story, span["start"], span["end"], span.get("text"))
        found.nodes[name] = Node(label, words)
        return name

    for span in data.get("spans") or ():
        if span.get("answer", "accept") == "accept":
            node(span)
        else:
            notes.add("spans that were not accepted are left out", id)
    for each in data.get("relations") or ():
        head, child = node(each["head_span"]), node(each["child_span"])
        found.links.append(Link(each.get("label") or "", head, child))
    return found
