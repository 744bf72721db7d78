"""Keyed stories, as rules are learned from them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from cascade.formats.keys.annotated import AnnotatedStory, KeyEvent
from cascade.scoring.keyed import Keyed
from cascade.scoring.objects.graph import Graph
from cascade.scoring.spans import SpanMetric
from cascade.text.story import Story

DEEPEST = 8
"""How many objects a path of pointers may pass through."""


class Lesson(NamedTuple):
    story: Story
    fills: Mapping[str, Set[str]]
    """The key's strings by path in lower case, such as `deal.buyer.name`."""
    events: Sequence[KeyEvent] = ()
    """Empty if the keys cannot be had as annotated stories."""

    def wanted(self, path: str) -> set[str]:
        """The right fills of a slot, as they are compared."""
        return set(map(comparable, self.fills.get(path, ())))


def comparable(text: str) -> str:
    return re.sub(r"^(?:the|an?) ", "", " ".join(re.findall(r"\w+", text.casefold())))


def lessons_of(keyed: Keyed, annotated: Sequence[AnnotatedStory], paths: Set[str]) -> list[Lesson]:
    """The stories with the fills of those paths. Types that share a slot's name are kept apart.

    If the keys name none of the paths' types, as with working templates, slots go by name alone.
    """
    events = {each.story.id: each.events for each in annotated}
    by_path = {story.id: _by_path(keyed, story) for story in keyed.stories}
    keyed_paths = {path for each in by_path.values() for path in each}
    sources = {path: _sources(path, keyed_paths) for path in paths}
    lessons = []
    for story in keyed.stories:
        if any(sources.values()):
            strings = by_path[story.id]
            fills = {
                path: {text for source in its for text in strings.get(source, ())}
                for path, its in sources.items()
            }
        else:
            by_name = keyed.metric.strings(keyed.keys[story.id])
            fills = {path: {*by_name.get(path.rpartition(".")[2], ())} for path in paths}
        lessons.append(Lesson(story, fills, events.get(story.id, ())))
    return lessons


def _sources(path: str, keyed_paths: Set[str]) -> list[str]:
    """The keys may nest a type's slot otherwise than the schema does."""
    if path in keyed_paths:
        return [path]
    top, *_, slot = path.split(".")
    return [
        each for each in keyed_paths if each.startswith(f"{top}.") and each.endswith(f".{slot}")
    ]


def _by_path(keyed: Keyed, story: Story) -> dict[str, set[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    key = keyed.keys[story.id]
    for event in key.annotated.events if isinstance(keyed.metric, SpanMetric) else ():
        for slot, fills in event.slots.items():
            found[f"{event.type}.{slot}".lower()] |= {w.text for fill in fills for w in fill}
    if isinstance(key, Graph):
        for kind, nodes in key.types.items():
            for path, string in (each for node in nodes for each in _strings_below(key, (node,))):
                found[f"{kind}.{path}".lower()].add(string)
    return found


def _strings_below(key: Graph, trail: tuple[int, ...]) -> Iterator[tuple[str, str]]:
    """The strings of the last object of a trail and of those that it points to, by path."""
    for row, field in key.nodes[trail[-1]].fields.items():
        slot = row.rpartition(".")[2]
        for token, entry in (each for entries in field.entries for each in entries.items()):
            if isinstance(token, str):
                yield slot, entry.value
            elif token not in trail and len(trail) < DEEPEST:
                below = _strings_below(key, (*trail, token))
                yield from ((f"{slot}.{path}", string) for path, string in below)
