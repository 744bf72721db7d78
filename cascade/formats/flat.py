"""The rows of a `flat` view: one fact to a row, in plain values."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any, TypeAlias

from attrs import frozen

from cascade.extraction.domain import Domain
from cascade.extraction.flat_view import LAST_COLUMNS, STORY_COLUMNS, TYPE_COLUMN, with_subtypes
from cascade.extraction.result import Result
from cascade.text.spelling import single_spaced
from merger import Fill, Slot

Row: TypeAlias = dict[str, Any]
_NUMBER = re.compile(r"[-+]?(\d{1,3}(,\d{3})+|\d+)(\.\d+)?|[-+]?\.\d+")
_LONGEST_NUMBER = 100


@frozen
class FlatTable:
    slots: Mapping[str, Slot]
    has_types: bool
    """Whether the view gives several types of row, which a column then tells apart."""

    @property
    def columns(self) -> list[str]:
        return [*STORY_COLUMNS, *[TYPE_COLUMN] * self.has_types, *self.slots, *LAST_COLUMNS]

    def rows(self, result: Result) -> Iterator[Row]:
        story = result.story
        about = (story.id or None, story.title or None, story.date and story.date.isoformat())
        for number, event in enumerate(result.events):
            row: Row = dict(zip(STORY_COLUMNS, about, strict=True))
            if self.has_types:
                row[TYPE_COLUMN] = event.type
            for name, slot in self.slots.items():
                fills = event.slots.get(name)
                row[name] = _plain(fills[0], slot) if fills else None
            said = result.sentences[number]
            row["confidence"] = result.confidences[number] if result.confidences else None
            row["sentence"] = single_spaced(story.text[said.start : said.end])
            yield row


def flat_table(domain: Domain) -> FlatTable:
    types = with_subtypes(domain.schema, domain.event_types)
    slots = {name: slot for each in types for name, slot in each.public_slots.items()}
    return FlatTable(slots, len(types) > 1)


def _plain(fill: Fill, slot: Slot) -> str | int | float | None:
    text = str(fill.value)
    if not slot.numeric:
        return text
    if len(text) > _LONGEST_NUMBER or not _NUMBER.fullmatch(text):
        return None
    number = Decimal(text.replace(",", ""))
    return int(number) if number == int(number) else float(number)
