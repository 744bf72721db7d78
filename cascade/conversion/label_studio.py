"""Reads Label Studio's JSON export: a list of tasks, each with its annotations."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from cascade.conversion.annotations import Annotations, Link, Node, Notes, span_of
from cascade.errors import InputError, Place
from cascade.files.reading import read_unpacked
from cascade.formats.keys.annotated import Words
from cascade.text.story import Story

_NOT_AN_EXPORT = "Export the project from Label Studio as JSON, and not as JSON-MIN."


def read(path: Path, notes: Notes) -> Iterator[Annotations]:
    place = Place(str(path))
    try:
        tasks = json.loads(read_unpacked(path))
    except json.JSONDecodeError as error:
        raise InputError(f"Not JSON: {error.msg}.", Place(str(path), error.lineno)) from None
    except RecursionError:
        raise InputError("This JSON is nested too deeply.", place) from None
    for number, task in enumerate(tasks if isinstance(tasks, list) else [tasks], 1):
        try:
            yield from _task(task, number, notes)
        except InputError as error:
            raise InputError(error.message, place) from None
        except (LookupError, TypeError, AttributeError, ValueError):
            raise InputError(f"Item {number} is not a task. {_NOT_AN_EXPORT}", place) from None


def _task(task: Any, number: int, notes: Notes) -> Iterator[Annotations]:
    data = task["data"]
    id = str(data.get("id", task.get("id", number)))
    done = task.get("annotations", task.get("completions", []))
    done = [each for each in done if not each.get("was_cancelled")]
    if not done:
        notes.add("tasks that were skipped or never annotated are left out", id)
        return
    if done[1:]:
        notes.add("of several annotations, only the ground truth or else the last is used", id)
    results = ([each for each in done if each.get("ground_truth")] or done)[-1]["result"]
    story = Story(_text(data, results, id), id, data.get("title"), data.get("date"))
    found = Annotations(story)
    regions = [each for each in results if each["type"] == "labels" and each["value"]["labels"]]
    names: dict[str, list[str]] = {}
    for region, words in zip(regions, _spans(story, regions), strict=True):
        for label in region["value"]["labels"]:
            name = str(len(found.nodes))
            found.nodes[name] = Node(label, words)
            names.setdefault(region.get("id"), []).append(name)
    for each in results:
        kind = each["type"]
        if kind == "relation" and {each["from_id"], each["to_id"]} <= names.keys():
            found.links += _links(each, names)
        elif kind == "choices" and each.get("id") in names:
            chosen = [(each["from_name"], value) for value in each["value"]["choices"]]
            found.attributes += [(name, *pair) for name in names[each["id"]] for pair in chosen]
        elif kind != "labels" or not each["value"]["labels"]:
            notes.add(f"'{kind}' results that give no labelled span or link are left out", id)
    yield found


def _text(data: Any, results: Sequence[Any], id: str) -> Any:
    """The project's own settings name the field, and the export does not include them."""
    for name in ("text", *(each.get("to_name") for each in results)):
        if name in data:
            return data[name]
    strings = [name for name, value in data.items() if isinstance(value, str)]
    strings = [name for name in strings if name not in ("id", "title", "date")]
    if len(strings) != 1:
        fields = ", ".join(data)
        raise InputError(f"Story '{id}' has no field 'text'. Rename one of these: {fields}.")
    return data[strings[0]]


def _links(relation: Any, names: dict[str, list[str]]) -> list[Link]:
    heads, children = names[relation["from_id"]], names[relation["to_id"]]
    if relation.get("direction") == "left":
        heads, children = children, heads
    labels = relation.get("labels") or [""]
    return [Link(label, head, child) for label in labels for head in heads for child in children]


def _spans(story: Story, regions: Sequence[Any]) -> list[Words]:
    """A browser counts an emoji as two characters, and some releases correct for that."""
    values = [each["value"] for each in regions]
    positions = [at for at, each in enumerate(story.text) for _ in range(1 + (each > "\uffff"))]
    from_utf16 = dict(enumerate([*positions, len(story.text)]))

    def spans(moved: dict[int, int]) -> Iterator[Words]:
        for value in values:
            start, end = (moved.get(value[edge], value[edge]) for edge in ("start", "end"))
            quoted = value.get("text")
            if quoted and "\\n" not in story.text:
                # Label Studio writes a line end within a span as a backslash and an n.
                quoted = quoted.replace("\\n", "\n")
            yield span_of(story, start, end, quoted)

    try:
        return list(spans(from_utf16))
    except InputError:
        return list(spans({}))
