"""Which of a grammar's regular expressions match a token."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Generic, TypeVar

import regex

from cascade.memo import Memo

T = TypeVar("T")

LONGEST_SHAPE = 200
"""A grammar's expressions may backtrack, so they see only this many characters of a token."""
_ASKS_ABSENCE = regex.compile(r"\(\?<?!|\\B")


class Shapes(Generic[T]):
    def __init__(self, shapes: Sequence[tuple[regex.Pattern[str], T]]) -> None:
        self._shapes = shapes
        self._from = Memo(self._possible)

    def of(self, word: str) -> list[T]:
        word = word[:LONGEST_SHAPE]
        return [given for shape, given in self._from[word[0]] if shape.fullmatch(word)]

    def _possible(self, first: str) -> list[tuple[regex.Pattern[str], T]]:
        """A partial match rules a shape out, unless the shape asks that something be absent."""
        return [
            (shape, given)
            for shape, given in self._shapes
            if _ASKS_ABSENCE.search(shape.pattern) or shape.fullmatch(first, partial=True)
        ]
