"""A report is what one story says of one event: a row of the flat view, checked and compact."""

from __future__ import annotations

import datetime
import math
import sys
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from cascade.errors import InputError
from cascade.extraction.flat_view import TYPE_COLUMN
from cascade.linking.settings import LinkSettings

Cell: TypeAlias = str | int | float | None
UNDATED = 0


class Report(NamedTuple):
    day: int
    """The ordinal of the story's date, or `UNDATED`."""
    story_id: str
    sentence: str
    type: str
    confidence: float | None
    values: tuple[Cell, ...]
    """In the order of the view's slots."""
    title: str
    text: str = ""
    """The whole story, if it was read and asked to be kept."""

    @property
    def date(self) -> str | None:
        return datetime.date.fromordinal(self.day).isoformat() if self.day else None

    @property
    def weight(self) -> float:
        """How much the report counts in a vote."""
        return 1.0 if self.confidence is None else self.confidence


def report_from(row: Mapping[str, Any], settings: LinkSettings) -> Report:
    """Raises `InputError`, with no place, for a row that is not one of this view."""
    for name in ("story_id", settings.identity[0]):
        if name not in row:
            advice = "Link the results of 'cascade extract --view flat' for the same domain."
            raise InputError(f"This row has no '{name}'. {advice}")
    confidence = _number(row, "confidence")
    if confidence is not None and not 0 <= confidence <= 1:
        raise InputError(f"'confidence' must be from 0 to 1, and is {confidence}.")
    values = [
        _number(row, name) if slot.numeric else _text(row, name) or None
        for name, slot in settings.slots.items()
    ]
    return Report(
        _day(_text(row, "story_date")),
        _text(row, "story_id"),
        _text(row, "sentence"),
        _text(row, TYPE_COLUMN),
        confidence,
        tuple(values),
        _text(row, "story_title"),
    )


def swapped(report: Report, settings: LinkSettings) -> Report:
    position = settings.position
    values = [report.values[position[other]] for other in settings.opposite.values()]
    return report._replace(values=tuple(values))


def in_order(reports: list[Report]) -> list[Report]:
    """By date, and in one order whatever the order of the input."""
    if len(reports) == 1:
        return reports
    return sorted(reports, key=lambda each: (each[:4], repr(each[4:])))


def _text(row: Mapping[str, Any], column: str) -> str:
    value = row.get(column)
    if isinstance(value, str):
        # Names and ids recur, so one copy of each saves most of the memory.
        return sys.intern(value.strip())
    if isinstance(value, list | dict):
        raise InputError(f"'{column}' must hold one plain value.")
    # In a data frame an empty cell is NaN, which is unequal to itself.
    return "" if value is None or value != value else str(value)


def _number(row: Mapping[str, Any], column: str) -> int | float | None:
    if not (text := _text(row, column)):
        return None
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"'{column}' must be a number, and is {text!r:.40}.")
    return int(number) if number.is_integer() else number


@lru_cache(maxsize=1 << 16)
def _day(text: str) -> int:
    try:
        return datetime.datetime.fromisoformat(text).toordinal() if text else UNDATED
    except ValueError:
        message = f"'story_date' must be a date such as 2024-03-05, and is {text!r:.40}."
        raise InputError(message) from None
