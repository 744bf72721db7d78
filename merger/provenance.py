"""Pooling the record of where fills came from, and ordering fills by it."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from operator import attrgetter
from typing import TypeVar

from merger.template import Evidence, Fill, Source, Template

MAX_RECORDS = 64
"""Merging keeps this many sources of a template, or pieces of evidence of a fill.

The earliest and the latest half stay. That choice does not depend on the order of the merges, and
it keeps the cost of a merge flat however many went before it.
"""

Record = TypeVar("Record")
Position = tuple[int, int, str]

_HALF = MAX_RECORDS // 2
_NOWHERE: Position = (sys.maxsize, 0, "")
_POSITION = attrgetter("start", "end", "rule")
_SOURCE_POSITION = attrgetter("start", "end", "rule", "sentence", "paragraph", "trigger")


def pool(a: tuple[Record, ...], b: tuple[Record, ...]) -> tuple[Record, ...]:
    """The sorted union of two sorted runs of evidence, or of sources."""
    if not b or a is b:
        return a
    if not a:
        return b
    position = _POSITION if isinstance(a[0], Evidence) else _SOURCE_POSITION
    if position(a[-1]) < position(b[0]):
        return _ends(_ends(a) + _ends(b))
    records = {position(record): record for record in _ends(a) + _ends(b)}
    return _ends(tuple([records[key] for key in sorted(records)]))


def all_sources(template: Template) -> list[Source]:
    """Its own, and those that it inherits through its links."""
    linked = (fill.value for _, fill in template.walk() if isinstance(fill.value, Template))
    return [*template.sources, *(source for each in linked for source in each.sources)]


def earliest(fill: Fill) -> Position:
    """Where a fill first appears. A nested template with no evidence goes by its fills."""
    if fill.evidence:
        first = fill.evidence[0]
        return first.start, first.end, first.rule
    if isinstance(fill.value, Template):
        nested = (earliest(inner) for fills in fill.value.slots.values() for inner in fills)
        return min(nested, default=_NOWHERE)
    return _NOWHERE


def in_text_order(fills: Iterable[Fill]) -> tuple[Fill, ...]:
    """Ties go by content, so that the order of the input does not matter."""
    by_position: dict[Position, list[Fill]] = {}
    for fill in fills:
        by_position.setdefault(earliest(fill), []).append(fill)
    ordered: list[Fill] = []
    for position in sorted(by_position):
        tied = by_position[position]
        ordered += tied if len(tied) == 1 else sorted(tied, key=_content)
    return tuple(ordered)


def _content(fill: Fill) -> str:
    value = fill.value
    tag = _content(fill.tag) if fill.tag else ""
    if not isinstance(value, Template):
        return f"{value}\0{tag}"
    slots = sorted((name, [*map(_content, fills)]) for name, fills in value.slots.items())
    return f"{value.type}\0{sorted(value.identity)}{slots}\0{tag}"


def _ends(records: tuple[Record, ...]) -> tuple[Record, ...]:
    return records if len(records) <= MAX_RECORDS else records[:_HALF] + records[-_HALF:]
