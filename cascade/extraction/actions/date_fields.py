"""The year, month and day that a date phrase states. The grammar supplies them as captures."""

from __future__ import annotations

import regex
from attrs import evolve, frozen

from cascade.engine.items import Item
from cascade.extraction.discourse.document import Document
from cascade.text import tags

_PIECE = regex.compile(r"[0-9]{1,4}|\p{L}+")
_NUMERIC = frozenset([tags.NUMERIC])


@frozen
class Fields:
    """A year, a month or a day of the calendar. A field that the text leaves out is `None`."""

    year: int | None = None
    month: int | None = None
    day: int | None = None


def stated_ends(document: Document, item: Item) -> tuple[Fields, Fields]:
    """The start and the end of a phrase, which differ only in a range.

    The end shares the start's month and day if it has none. Years are left as stated, since a range
    may cross a new year. Raises `ValueError` if the phrase is ambiguous.
    """

    def value(name: str, at: int = 0) -> int | None:
        pieces = [piece for part in item.part(name)[:1] for piece in _pieces(document, part)]
        return pieces[at][0] if pieces else None

    if whole := item.part("figures"):
        start = end = _in_one_token(_pieces(document, whole[0]))
    elif decade := value("decade"):
        # "The 1800s" is a century, but "the 2000s" is not yet.
        length = 100 if decade % 100 == 0 and decade < 2000 else 10
        start, end = Fields(decade), Fields(decade + length - 1)
    else:
        start = Fields(value("year"), value("month"), value("day"))
        end = Fields(value("last_year", -1), value("last_month", -1), value("last_day", -1))
        for name, months in (("quarter", 3), ("half", 6)):
            if which := value(name):
                start = evolve(start, month=(which - 1) * months + 1)
                end = evolve(end, month=which * months)
        end = evolve(end, month=end.month or start.month, day=end.day or start.day)
    story_year = document.date.year if document.date else 2000
    start_year = _in_full(start.year, story_year - 70)
    end_year = _in_full(end.year, start_year or story_year - 70)
    return evolve(start, year=start_year), evolve(end, year=end_year)


def _in_full(year: int | None, earliest: int) -> int | None:
    """Two figures stand for the first year from `earliest` on that ends in them."""
    return year if year is None or year > 99 else earliest + (year - earliest) % 100


def _pieces(document: Document, part: Item) -> list[tuple[int, bool]]:
    """Each value in a token such as "5-Mar-24", and whether it is written as a word."""
    lexicon, found = document.lexicon, []
    for piece in _PIECE.findall(document.lemma(part, _NUMERIC)):
        if not piece.isalpha():
            found.append((int(piece), False))
        elif len(word := piece.capitalize()) > 2:  # A shorter one is a mark, like "th" or "Q".
            lemma = lexicon.lemmas[word, lexicon.cased[word], _NUMERIC]
            if lemma.isdecimal():
                found.append((int(lemma), True))
    return found


def _in_one_token(pieces: list[tuple[int, bool]]) -> Fields:
    match pieces:
        case [(month, True), (number, False)]:
            return Fields(number, month) if number > 99 else Fields(None, month, number)
        case [(day, _), (month, True), (year, _)] | [(month, True), (day, _), (year, _)] if (
            day <= 31
        ):
            return Fields(year, month, day)
        case [(year, _), (month, _), (day, _)] if year > 99:
            return Fields(year, month, day)
        case [(one, _), (other, _), (year, _)] if one == other or max(one, other) > 12:
            return Fields(year, min(one, other), max(one, other))
    raise ValueError("the day cannot be told from the month")
