"""One story's labels as every labelling tool has them: spans, and links between them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from attrs import define, field

from cascade.errors import InputError
from cascade.formats.keys.annotated import Words
from cascade.scoring.report import few
from cascade.text.story import Story


class Node(NamedTuple):
    """A labelled span. An event that the tool records as such is a node on its trigger."""

    label: str
    words: Words
    is_event: bool = False
    joined: str | None = None
    """For a broken span, its parts without what lies between them."""


class Link(NamedTuple):
    """A relation from one node to another, by their names. Its label may be empty."""

    label: str
    head: str
    child: str


@define
class Annotations:
    story: Story
    nodes: dict[str, Node] = field(factory=dict)
    links: list[Link] = field(factory=list)
    equivalences: list[list[str]] = field(factory=list)
    """Each lists nodes that mention one thing."""
    attributes: list[tuple[str, str, str]] = field(factory=list)
    """A node's name, the attribute and its value."""


@define
class Notes:
    """What a conversion left out or changed, gathered so that each kind is told once."""

    _stories: dict[str, list[str]] = field(factory=dict)

    def add(self, what: str, story: str) -> None:
        self._stories.setdefault(what, []).append(story)

    def lines(self) -> Iterator[str]:
        for what, stories in self._stories.items():
            yield f"warning: {what}: {len(stories):,}, in {few(list(dict.fromkeys(stories)))}"


def span_of(story: Story, start: object, end: object, quoted: str | None = None) -> Words:
    """The words at some offsets, without white space at their ends.

    Raises an `InputError` if the offsets are outside the text, or do not give the `quoted` words.
    """
    text, where = story.text, f"In story '{story.id}', the offsets {start!r} to {end!r}"
    if not (type(start) is int and type(end) is int and 0 <= start < end <= len(text)):
        raise InputError(f"{where} are no span of its {len(text):,} characters.")
    found = text[start:end]
    if not found.strip():
        raise InputError(f"{where} give only white space.")
    if quoted is not None and found.split() != quoted.split():
        raise InputError(f"{where} give {found!r:.80}, but the label is on {quoted!r:.80}.")
    start += len(found) - len(found.lstrip())
    return Words(found.strip(), start, start + len(found.strip()))
