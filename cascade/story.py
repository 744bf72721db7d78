"""One text to extract from."""

from __future__ import annotations

import datetime

from attrs import frozen


@frozen
class Story:
    text: str
    """All offsets count characters of this string."""
    id: str = ""
    title: str = ""
    date: datetime.date | None = None
    """The day that "yesterday" and "last week" are relative to."""
