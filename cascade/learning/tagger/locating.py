"""Where the fills of a key stand in its story. A fill that is only a string has to be found."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

import regex

Place: TypeAlias = tuple[int, int]
"""A start and an end in the text."""


class LocatedFill(NamedTuple):
    slot: str
    place: Place | None
    """`None` if the text does not have the string."""
    other_places: Sequence[Place] = ()
    """Where its alternatives stand, and where the same string stands again."""


class Located(NamedTuple):
    """One event of a key."""

    type: str
    triggers: Sequence[Place]
    fills: Sequence[LocatedFill]
    attributes: Sequence[tuple[str, str]] = ()
    """Slots of closed sets, with their values."""


def occurrences(string: str, text: str) -> Iterator[Place]:
    """Where a key's string is in a story, whatever the case, the spacing and the punctuation."""
    if words := regex.findall(r"\w+", string):
        sign, stop = regex.match(r"[^\w\s]*", string), regex.match(r"(?r)[^\w\s]*", string)
        assert sign and stop
        inner = r"\W{1,40}".join(map(regex.escape, words))
        pattern = rf"(?:{regex.escape(sign[0])})?\b{inner}\b(?:{regex.escape(stop[0])})?"
        yield from (found.span() for found in regex.finditer(pattern, text, regex.IGNORECASE))


def choose_places(
    options: Sequence[Sequence[Place]], triggers: Sequence[Place], sentence_starts: Sequence[int]
) -> list[Place | None]:
    """One place for each of an event's fills, given all the places where each could be.

    The best is in a trigger's sentence, and nearest to it. With no trigger, it is in the sentence
    that has the most of the event's fills, and earliest.
    """

    def sentence(place: Place) -> int:
        return bisect_right(sentence_starts, place[0])

    with_trigger = set(map(sentence, triggers))
    company = Counter(number for places in options for number in set(map(sentence, places)))

    def rank(place: Place) -> tuple[int, ...]:
        distance = min((abs(place[0] - start) for start, _ in triggers), default=0)
        number = sentence(place)
        return number not in with_trigger, distance, -company[number], place[0], -place[1]

    return [min(places, key=rank, default=None) for places in options]
