"""The values of date phrases. The grammar supplies the words, as captures and lemmas."""

from __future__ import annotations

from bisect import bisect_left
from calendar import monthrange
from datetime import date, timedelta

import regex

from cascade.engine.items import START, Item
from cascade.extraction.actions.numerals import number
from cascade.extraction.discourse.document import Document
from cascade.text import tags
from merger import Period

_ISO_DATE = regex.compile(r"([0-9]{4}) ([0-9]{2}) ([0-9]{2})")
_REACH = 30


def shifted(day: date, days: int) -> date | None:
    try:
        return day + timedelta(days)
    except OverflowError:
        return None


def period(document: Document, item: Item, *, past: bool) -> Period | None:
    """The days that a date phrase covers, nearest to the story's date or else not after it."""

    def value(name: str) -> int | None:
        found = [number(document, part) for part in item.part(name)[:1]]
        return None if not found or found[0] is None else int(found[0])

    today = document.date
    try:
        if iso := _ISO_DATE.fullmatch(document.lemma(item)):
            return _days(*map(int, iso.groups()))
        year, month, day, offset = map(value, ("year", "month", "day", "offset"))
        if year is not None:
            # Two figures mean the year nearest to the story's.
            pivot = (today.year if today else 2000) - 70
            return _days(year if year > 99 else pivot + (year - pivot) % 100, month, day)
        if today is None:
            return None
        if month or day:
            return _nearest(today, month, day, offset, past)
        if (weekday := value("weekday")) is not None:
            back = (today.isoweekday() - weekday) % 7
            if offset:
                back = (back or 7) if offset < 0 else back - 7
            elif back and not past and _is_to_come(document, item, back):
                back -= 7
            return _relative(today, -back, 1)
        amount, unit = value("amount"), value("unit")
        if offset is not None or unit:
            return _relative(today, (offset or 0) * (1 if amount is None else amount), unit or 1)
    except (ValueError, OverflowError):
        pass  # Text can name a day that no calendar has.
    return None


def _is_to_come(document: Document, weekday: Item, days_since: int) -> bool:
    """By the tense of the verb before a weekday, or else after it. Failing that, the nearer day."""
    items = document.items(document.sentence_of(weekday))
    at = bisect_left(items, weekday.start, key=START)
    near = (*reversed(items[max(0, at - _REACH) : at]), *items[at : at + _REACH])
    verb = next((item.symbol.tags for item in near if tags.VERB_GROUP in item.symbol.tags), ())
    if tags.FUTURE in verb:
        return True
    return days_since > 3 and not any(tag in verb for tag in tags.BYGONE)


def _days(year: int, month: int | None = None, day: int | None = None) -> Period:
    last_month = month or 12
    last_day = day or monthrange(year, last_month)[1]
    return Period(date(year, month or 1, day or 1), date(year, last_month, last_day))


def _nearest(
    today: date, month: int | None, day: int | None, offset: int | None, past: bool
) -> Period | None:
    options = []
    for step in (-1, 0, 1):
        year, index = divmod(today.year * 12 + today.month - 1 + step, 12)
        its_year, its_month = (today.year + step, month) if month else (year, index + 1)
        if (day or 1) <= monthrange(its_year, its_month)[1]:
            found = _days(its_year, its_month, day)
            assert found.first and found.last
            ahead, behind = (found.first - today).days, (today - found.last).days
            if (ahead > 0 if offset > 0 else behind > 0) if offset else not past or ahead <= 0:
                options.append((max(ahead, behind), step, found))
    return min(options)[2] if options else None


def _relative(today: date, count: int, unit: int) -> Period:
    """The day, week, month or year that is `count` such units away. `unit` is in days."""
    if unit >= 365:
        return _days(today.year + count)
    if unit >= 28:
        year, index = divmod(today.year * 12 + today.month - 1 + count, 12)
        return _days(year, index + 1)
    first = today + timedelta(count * unit - (today.weekday() if unit == 7 else 0))
    return Period(first, first + timedelta(unit - 1))
