"""Which of a grammar's regular expressions match a token."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Generic, TypeVar

import regex
from attrs import evolve

from cascade.engine.memo import Memo
from cascade.errors import GrammarError, Place, Problem

T = TypeVar("T")

LONGEST_SHAPE = 200
"""A grammar's expressions may backtrack, so they see only this many characters of a token."""
MOST_SECONDS = 0.25
"""The processor time that one expression may take on one token. A normal one takes microseconds."""
_SHORT_WORD = 16
_MAY_EXPLODE = regex.compile(r"\)\s*[*+{]|\(\?[\dR&+P-]|(?:(?<!\()[?*+{|][^?*+{|]*+){9}")
"""A repeated group, a recursion, or many choices. Other shapes cannot be slow on a short word."""
_ASKS_ABSENCE = regex.compile(r"\(\?<?!|\\B")


class Shape:
    def __init__(self, expression: regex.Pattern[str], place: Place) -> None:
        self.expression = expression
        self.place = place
        self.may_explode = bool(_MAY_EXPLODE.search(expression.pattern))

    def matches(self, word: str, *, partial: bool = False) -> bool:
        try:
            return bool(self.expression.fullmatch(word, partial=partial, timeout=MOST_SECONDS))
        except (TimeoutError, MemoryError):
            message = (
                f"The shape /{self.expression.pattern}/ backtracks too much on {word[:40]!r}. "
                "Rewrite it so that a repeat can match a stretch of text in only one way."
            )
            # On one line, since it is given as the reason that a story failed.
            place = evolve(self.place, source_line="")
            raise GrammarError([Problem(message, place)]) from None


class Shapes(Generic[T]):
    def __init__(self, shapes: Sequence[tuple[Shape, T]]) -> None:
        self._shapes = shapes
        self._from = Memo(self._possible)

    def of(self, word: str) -> list[T]:
        word = word[:LONGEST_SHAPE]
        is_long = len(word) > _SHORT_WORD
        # Keeping the time makes a match three times slower, so it is done only where needed.
        return [
            given
            for shape, given in self._from[word[0]]
            if (
                shape.matches(word)
                if is_long or shape.may_explode
                else shape.expression.fullmatch(word)
            )
        ]

    def _possible(self, first: str) -> list[tuple[Shape, T]]:
        """A partial match rules a shape out, unless the shape asks that something be absent."""
        return [
            (shape, given)
            for shape, given in self._shapes
            if _ASKS_ABSENCE.search(shape.expression.pattern) or shape.matches(first, partial=True)
        ]
