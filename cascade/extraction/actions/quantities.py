"""The values of number and date phrases. The grammar supplies the words, as captures and lemmas."""

from __future__ import annotations

from bisect import bisect_left
from calendar import monthrange
from datetime import date, timedelta
from decimal import Decimal

import regex

from cascade.engine.items import START, Item
from cascade.extraction.discourse.document import Document
from cascade.text import tags
from merger import Period

_FIGURE = regex.compile(r"(-?[0-9]{1,15}(?:\.[0-9]{1,9})?)(\p{L}*)")
_ISO_DATE = regex.compile(r"([0-9]{4}) ([0-9]{2}) ([0-9]{2})")
_REACH = 30
_NUMERIC = frozenset([tags.NUMERIC])


def number(document: Document, item: Item) -> Decimal | None:
    """The value of the first run of number words and figures, as in "two hundred and six"."""
    total, group = Decimal(0), None
    for token in item.tokens()[:20]:
        lemma = document.lemma(token, _NUMERIC)
        figure = _FIGURE.fullmatch(lemma.replace(",", ""))
        if figure is None or (figure[2] and not _has_tag(document, figure[0], tags.ORDINAL)):
            if group is not None and not _has_tag(document, lemma, tags.NUMBER_JOINER):
                break
            continue
        value = Decimal(figure[1])
        is_scale = value >= 12 and document.text[token.start].isalpha()
        if is_scale and value >= 1000:
            if 0 < total < value:  # "two thousand million"
                total, group = Decimal(0), total + (group or 0)
            total, group = total + (group or 1) * value, Decimal(0)
        elif is_scale and value in (12, 100) and group and group < 100:
            group *= value
        else:
            group = (group or 0) + value
    return None if group is None else (total + group).normalize()


def _has_tag(document: Document, word: str, tag: str) -> bool:
    return bool(word) and tag in document.lexicon.cased[word].tags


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
