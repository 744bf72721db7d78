"""A table for people: one block for each event, and one row for each slot."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TextIO

from cascade.extraction.result import Result
from cascade.formats.escapes import inert
from cascade.text.plurals import counted
from merger import Fill, Template


def render(result: Result) -> tuple[int, str]:
    return len(result.events), _story(result) if result.events else ""


def join(outputs: Iterable[tuple[int, str]], stream: TextIO) -> None:
    stories = events = 0
    for count, text in outputs:
        stories += 1
        events += count
        stream.write(text)
    stream.write(f"{counted(events, 'event')} in {counted(stories, 'story', 'stories')}\n")


def _story(result: Result) -> str:
    lines = [f"{result.story.id}  {result.story.title}".strip() or "story"]
    for number, event in enumerate(result.events):
        rows = list(_rows(event, "    "))
        width = max((len(label) for label, _ in rows), default=0)
        confidence = (
            f"  (confidence {result.confidences[number]:.2f})" if result.confidences else ""
        )
        lines.append(f"  {event.type}{confidence}")
        lines += (f"{label:{width}}  {value}".rstrip() for label, value in rows)
    return "\n".join(map(inert, lines)) + "\n\n"


def _rows(template: Template, indent: str) -> Iterator[tuple[str, str]]:
    for name, fills in template.slots.items():
        for fill in fills:
            if isinstance(fill.value, Template) and not _is_brief(fill.value):
                yield indent + name, f"({_brief(fill.tag)})" if fill.tag else ""
                yield from _rows(fill.value, indent + "  ")
            else:
                yield indent + name, _brief(fill)


def _is_brief(template: Template) -> bool:
    """An entity with one fill reads best as that fill."""
    return bool(template.identity) and sum(1 for _ in template.walk()) <= 1


def _brief(fill: Fill) -> str:
    value = fill.value
    if isinstance(value, Template):
        shown = next((_brief(inner) for _, inner in value.walk()), f"({value.type})")
    else:
        shown = str(value)
    return f"{shown} ({_brief(fill.tag)})" if fill.tag else shown
