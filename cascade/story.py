"""One text to extract from."""

from __future__ import annotations

import datetime

from attrs import frozen

from cascade.errors import InputError

MOST_CHARACTERS = 5_000_000


@frozen
class Story:
    text: str
    """All offsets count characters of this string."""
    id: str = ""
    title: str = ""
    date: datetime.date | None = None
    """The day that "yesterday" and "last week" are relative to."""

    def check_length(self) -> None:
        if len(self.text) > MOST_CHARACTERS:
            name = f"The story '{self.id}'" if self.id else "The story"
            raise InputError(
                f"{name} has {len(self.text):,} characters, and the limit is "
                f"{MOST_CHARACTERS:,}. Split it into shorter stories."
            )
