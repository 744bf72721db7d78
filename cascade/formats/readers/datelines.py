"""A story's date, as the MUC corpora write it."""

from __future__ import annotations

import datetime
import re

from cascade.text.spelling import plain

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = f"(?P<month>{'|'.join(_MONTHS)})[a-z]*\\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)\b"
_FORMS = [
    re.compile(form, re.IGNORECASE | re.ASCII)
    for form in (
        rf"\b(?P<day>\d\d?)\s*{_MONTH}\s*{_YEAR}",
        rf"\b{_MONTH}\s+(?P<day>\d\d?),\s*{_YEAR}",
        r"\b(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)\b",
        rf"\b(?P<month>\d\d?)[/-](?P<day>\d\d?)[/-]{_YEAR}",
    )
]


def written_date(text: str) -> datetime.date | None:
    """The date in the text, if it has a day, a month and a year. Figures go month first."""
    text = plain(text)
    for form in _FORMS:
        if found := form.search(text):
            month, year = found["month"].lower(), int(found["year"])
            if year < 100:
                year += 1900 if year >= 69 else 2000
            try:
                number = int(month) if month.isdigit() else _MONTHS.index(month) + 1
                return datetime.date(year, number, int(found["day"]))
            except ValueError:
                return None
    return None


def iso_date(text: str) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        return None
