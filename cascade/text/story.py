"""One text to extract from."""

from __future__ import annotations

import datetime
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from numbers import Integral

from attrs import frozen

from cascade.errors import InputError

MOST_CHARACTERS = 5_000_000


@frozen
class Story:
    """One text to extract from.

    A missing value, which is `None` or one of pandas', leaves its part empty.

    Args:
        text: The story itself. If it is blank, the title takes its place.
        id: What names it in the output. An integer will do.
        title: Its headline, which is read only if the domain asks for it.
        date: The day it was written. A `datetime` or an ISO string will do.

    Example:
        >>> Story("It rained yesterday.", id=7, date="2024-05-03").date
        datetime.date(2024, 5, 3)
    """

    text: str
    """All offsets count characters of this string."""
    id: str = ""
    title: str = ""
    date: datetime.date | None = None
    """The day that "yesterday" and "last week" are relative to."""

    def __attrs_post_init__(self) -> None:
        # One test for the usual case costs less than a converter on each field.
        are_strings = type(self.text) is type(self.id) is type(self.title) is str
        if not (are_strings and (self.date is None or type(self.date) is datetime.date)):
            for part in ("text", "id", "title"):
                object.__setattr__(self, part, _string(part, getattr(self, part)))
            object.__setattr__(self, "date", _day(self.date))
        if self.title and (not self.text or self.text.isspace()):
            object.__setattr__(self, "text", self.title)

    def check_length(self) -> None:
        if len(self.text) > MOST_CHARACTERS:
            name = f"The story '{self.id}'" if self.id else "The story"
            raise InputError(
                f"{name} has {len(self.text):,} characters, and the limit is "
                f"{MOST_CHARACTERS:,}. Split it into shorter stories."
            )


@frozen
class OverlongStory(Story):
    """Stands, with no text, for a story that a reader gave up on. Extracting from it fails."""

    def check_length(self) -> None:
        raise InputError(
            f"The story '{self.id}' is too long to read: the limit is {MOST_CHARACTERS:,} "
            "characters. Split it into shorter stories."
        )


def as_story(given: str | Story) -> Story:
    return given if isinstance(given, Story) else Story(given)


def as_stories(given: Iterable[str | Story]) -> Iterator[Story]:
    """Refuses at once what would yield characters or names in place of stories."""
    if isinstance(given, str | bytes | os.PathLike | Story):
        advice = "Put one story in a list, and read a file with cascade.formats.read_stories."
    elif isinstance(given, Mapping):
        advice = "Give its values, or a Story for each item."
    elif hasattr(type(given), "columns"):
        advice = "Give its column of texts, or a Story for each row."
    else:
        return map(as_story, given)
    raise InputError(f"Expected several stories, not a {type(given).__name__}. {advice}")


def is_missing(value: object) -> bool:
    if isinstance(value, float):
        return math.isnan(value)
    # By name, since we do not depend on pandas.
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def _string(part: str, value: object) -> str:
    if is_missing(value):
        return ""
    if isinstance(value, str) or (part == "id" and isinstance(value, Integral)):
        return str(value)
    wanted = "a string or an integer" if part == "id" else "a string"
    raise InputError(f"A story's {part} must be {wanted}, not {_described(value)}.")


def _day(value: object) -> datetime.date | None:
    if is_missing(value):
        return None
    if isinstance(value, datetime.date):
        return datetime.date(value.year, value.month, value.day)
    if isinstance(value, str):
        with suppress(ValueError):
            return datetime.datetime.fromisoformat(value.strip()).date() if value.strip() else None
    wanted = "a date, a datetime or an ISO string like '1987-02-26'"
    raise InputError(f"A story's date must be {wanted}, not {_described(value)}.")


def _described(value: object) -> str:
    return f"the {type(value).__name__} {value!r:.60}"
