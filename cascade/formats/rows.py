"""Events as flat rows, whose columns follow from the domain and so are known before any story."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from attrs import frozen

from cascade.extraction.domain import FLAT, Domain
from cascade.extraction.result import Result
from cascade.formats.columns import ESCAPES_IN_A_LIST, LIST_SEPARATOR
from cascade.formats.flat import flat_table
from merger import Fill, Schema, Template

Row = dict[str, Any]
LEADING = ("story_id", "story_title", "story_date", "event_number", "event_type")
DEEPEST = 4
"""The most slots in a column's path. Types that hold each other would give columns without end."""
_IN_A_PATH = ESCAPES_IN_A_LIST | str.maketrans({";": r"\;"})


@frozen
class Header:
    paths: Mapping[str, str]
    """Each slot column's name, with its dotted path."""

    @property
    def columns(self) -> list[str]:
        return [*LEADING, *self.paths]

    def rows(self, result: Result) -> Iterator[Row]:
        story = result.story
        about = (story.id or None, story.title or None, story.date and story.date.isoformat())
        for number, event in enumerate(result.events, 1):
            row: Row = dict(zip(LEADING, (*about, number, event.type), strict=True))
            yield row | {name: _cell(event, path) for name, path in self.paths.items()}


def rows(results: Iterable[Result], domain: Domain) -> Iterator[Row]:
    """Flatten results into the rows of a table, as for a pandas `DataFrame`.

    Args:
        results: What an extractor gave.
        domain: That extractor's `domain`.

    Returns:
        A dictionary for each event, all with the same keys. An empty slot is `None`.
        Under the view `flat`, they have that view's columns and plain values.

    Example:
        >>> import cascade
        >>> extractor = cascade.load("succession")
        >>> result = extractor.extract("Ann Lee was named president of Acme Corp.")
        >>> [row["post"] for row in rows([result], extractor.domain)]
        ['president']
    """
    header = flat_table(domain) if domain.view == FLAT else header_of(domain)
    return (row for result in results for row in header.rows(result))


def header_of(domain: Domain) -> Header:
    paths = (p for kind in domain.event_types for p in slot_paths(domain.schema, kind))
    return Header({f"{path}_" if path in LEADING else path: path for path, _ in paths})


def slot_paths(
    schema: Schema, kind: str, within: tuple[str, ...] = ()
) -> Iterator[tuple[str, str]]:
    """The dotted path and the type of each value that a template can hold, subtypes included."""
    within = (*within, kind)
    family = (each for each in schema.types.values() if kind in schema.lineage(each.name))
    slots = dict.fromkeys(
        (slot.name, slot.type) for each in family for slot in each.public_slots.values()
    )
    for name, held in slots:
        opens = held in schema.types and held not in within and len(within) < DEEPEST
        inner = list(slot_paths(schema, held, within)) if opens else []
        yield from [(f"{name}.{path}", leaf) for path, leaf in inner] or [(name, held)]


def _cell(event: Template, path: str) -> str | None:
    """A part for each fill of the event's own slot, so that the columns under one slot line up."""
    slot, _, rest = path.partition(".")
    parts = []
    for fill in event.slots.get(slot, ()):
        if not rest:
            parts.append(_shown(fill).translate(ESCAPES_IN_A_LIST))
        elif isinstance(fill.value, Template):
            values = (_shown(inner).translate(_IN_A_PATH) for inner in fill.value.fills(rest))
            parts.append("; ".join(values))
    return LIST_SEPARATOR.join(parts) if any(parts) else None


def _shown(fill: Fill) -> str:
    value = fill.value
    if isinstance(value, Template):
        return next((_shown(inner) for _, inner in value.walk()), f"({value.type})")
    return str(value)
