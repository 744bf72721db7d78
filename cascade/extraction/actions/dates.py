"""The values of date phrases. The grammar supplies the words, as captures and lemmas."""

from __future__ import annotations

from bisect import bisect_left
from calendar import monthrange
from datetime import date, timedelta
from math import inf

from attrs import evolve

from cascade.engine.items import START, Item
from cascade.extraction.actions.date_fields import Fields, stated_ends
from cascade.extraction.actions.numerals import number
from cascade.extraction.discourse.document import Document
from cascade.text import tags
from merger import Period

_REACH = 30
_DAYS_AHEAD_OF_PAST = 1
"""A story may be dated in another time zone than its events."""
_DAYS_BEHIND_FUTURE = 14
"""What "will take effect on" a day just gone is backdated, and not a year away."""


def shifted(day: date, days: int) -> date | None:
    try:
        return day + timedelta(days)
    except OverflowError:
        return None


def period(document: Document, item: Item, *, past: bool) -> Period | None:
    """The days that a date phrase covers. With `past`, a guess is never after the story's date."""
    try:
        start, end = stated_ends(document, item)
        if start == end == Fields():
            return _from_story_date(document, item, past)
        if start.year is None and end.year is None:
            start = evolve(start, year=_implied_year(document, item, start, past))
        if start.day and not start.month:  # A domain's own rule may capture a day alone.
            return _nearest(document, item, start, past)
        return _between(start, end)
    except (ValueError, OverflowError):
        return None  # Text can be ambiguous, or name a day that no calendar has.


def _value(document: Document, item: Item, name: str) -> int | None:
    found = [number(document, part) for part in item.part(name)[:1]]
    return None if not found or found[0] is None else int(found[0])


def _between(start: Fields, end: Fields) -> Period | None:
    """From the first day of `start` to the last of `end`. One of them may lack its year."""
    crosses_new_year = (start.month or 0) > (end.month or 0)
    first_year = start.year or (end.year and end.year - crosses_new_year)
    if not first_year:
        return None
    first = _days(first_year, start.month, start.day).first
    last = _days(end.year or first_year + crosses_new_year, end.month, end.day).last
    return Period(first, last) if first and last and first <= last else None


def _implied_year(document: Document, item: Item, start: Fields, past: bool) -> int | None:
    """The year of a date that states none: from "last year", the next date or the story's."""
    today = document.date
    if _value(document, item, "unit"):
        return today.year + (_value(document, item, "offset") or 0) if today else None
    for following in document.annotated_part(item, "next_date"):
        later, its_end = stated_ends(document, following)
        if start.month and later.month and (year := later.year or its_end.year):
            return year - (start.month > later.month)
    found = _nearest(document, item, start, past)
    return found.first.year if found and found.first else None


def _from_story_date(document: Document, item: Item, past: bool) -> Period | None:
    """The days of a weekday, or of a phrase such as "two weeks ago"."""
    if (today := document.date) is None:
        return None
    offset, weekday, amount, unit = (
        _value(document, item, name) for name in ("offset", "weekday", "amount", "unit")
    )
    if weekday is not None:
        back = (today.isoweekday() - weekday) % 7
        if offset:
            back = (back or 7) if offset < 0 else back - 7
        elif back and not past and _is_to_come(document, item, back):
            back -= 7
        return _relative(today, -back, 1)
    if offset is None and not unit:
        return None
    return _relative(today, (offset or 0) * (1 if amount is None else amount), unit or 1)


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


def _nearest(document: Document, item: Item, stated: Fields, past: bool) -> Period | None:
    """The month or day nearest to the story's date, on the side that words or tense call for."""
    if (today := document.date) is None:
        return None
    most_ahead = most_behind = inf
    offset = _value(document, item, "offset")
    if past and not offset:
        most_ahead = 0
    elif offset is None and document.annotated_part(item, "future_verb"):
        most_behind = _DAYS_BEHIND_FUTURE if stated.day else 0
    elif offset is None and document.annotated_part(item, "past_verb"):
        most_ahead = _DAYS_AHEAD_OF_PAST if stated.day else 0
    options = []
    for step in (-1, 0, 1):
        year, index = divmod(today.year * 12 + today.month - 1 + step, 12)
        year, month = (today.year + step, stated.month) if stated.month else (year, index + 1)
        if (stated.day or 1) <= monthrange(year, month)[1]:
            found = _days(year, month, stated.day)
            assert found.first and found.last
            ahead, behind = (found.first - today).days, (today - found.last).days
            # "Next May" has not begun, and "last May" is over.
            fits = (ahead if offset > 0 else behind) > 0 if offset else True
            if fits and ahead <= most_ahead and behind <= most_behind:
                options.append((max(ahead, behind), step, found))
    return min(options)[2] if options else None


def _relative(today: date, count: int, unit: int) -> Period:
    """The day, week, month or year that is `count` such units away. `unit` is in days."""
    if unit >= 365:
        return _days(today.year + count * (unit // 365))
    if unit >= 28:
        year, index = divmod(today.year * 12 + today.month - 1 + count, 12)
        return _days(year, index + 1)
    first = today + timedelta(count * unit - (today.weekday() if unit == 7 else 0))
    return Period(first, first + timedelta(unit - 1))
