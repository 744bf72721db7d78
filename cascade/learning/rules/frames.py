"""General patterns round a trigger, and the positions in them that can hold a fill."""

from __future__ import annotations

from collections.abc import Iterable, Set
from typing import NamedTuple

from cascade.language.parser import quoted

PREPOSITIONS = (
    *("against", "at", "by", "for", "from", "in", "into", "on", "over", "to", "with"),
    *("because of", "due to"),
)
_COMPLEMENTS = {"after_" + word.replace(" ", "_"): word for word in PREPOSITIONS}
_LONGEST_ARGUMENTS = 88
_NEXT_LINE = ",\n        "
TAKINGS = (
    "{0}",
    "first(names({0}))",
    "core({0})",
    "span([{0}.modifier, core({0})])",
)
"""The ways to take a fill from a position's phrase. The earlier wins a tie."""


class Frame(NamedTuple):
    name: str
    part_of_speech: str
    main: str
    """The position that best tells one sense of a trigger from another."""
    captures: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    """Those of the trigger's own phrase."""

    def expression(self, position: str) -> str:
        """What gives a position's phrases in an action. Any other name is that of a shape."""
        if position in self.parts:
            return f"head.{position}"
        if position in self.captures or position in _COMPLEMENTS:
            return position
        return f"tokens(sentence(head, 0))[{position}]"

    def pattern(self, words: str, used: Set[str]) -> str:
        """The frame round some trigger words, capturing the positions that are used."""

        def group(position: str) -> str:
            return f"{position}:NG" if position in used else "NG"

        extra = " | ".join(f"{quoted(w)} {at}:NG" for at, w in _COMPLEMENTS.items() if at in used)
        if self.part_of_speech == "noun":
            return f"head:NG[{words}]" + (f" tail({extra})" if extra else "")
        arguments = [f"subject = {group('subject')}", f"verb = {words}"]
        arguments += [f"object = {group('object')}"] if "object" in self.captures else []
        if len(line := ", ".join(arguments)) > _LONGEST_ARGUMENTS:
            line = _NEXT_LINE.join(arguments)
        return f"clause({line}{_NEXT_LINE}extra = {extra})" if extra else f"clause({line})"


FRAMES = (
    Frame("verb", "verb", "object", captures=("subject", "object", "time", "place")),
    Frame("intransitive", "verb", "subject", captures=("subject", "time", "place")),
    Frame("noun", "noun", "of", parts=("of", "owner", "modifier")),
)


def positions_of(frames: Iterable[Frame]) -> list[str]:
    own = (position for frame in frames for position in (*frame.captures, *frame.parts))
    return [*dict.fromkeys(own), *_COMPLEMENTS]
