"""Which of a grammar's regular expressions match a token."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Generic, TypeAlias, TypeVar

import regex
from attrs import evolve

from cascade.engine.memo import Memo
from cascade.errors import GrammarError, Place, Problem
from cascade.text.shape_bounds import SHORT_WORD, bounds

T = TypeVar("T")
_Test: TypeAlias = Callable[[str], object]

LONGEST_SHAPE = 200
"""A grammar's expressions may backtrack, so they see only this many characters of a token."""
MOST_SECONDS = 0.25
"""The processor time that one expression may take on one token. A normal one takes microseconds."""
_MOST_UNTIMED_PATHS = 500_000
_ASKS_ABSENCE = regex.compile(r"\(\?<?!|\\B")


class Shape:
    def __init__(self, expression: regex.Pattern[str], place: Place) -> None:
        self.expression = expression
        self.place = place
        self.bounds = bounds(expression.pattern)
        self.asks_absence = bool(_ASKS_ABSENCE.search(expression.pattern))

    @property
    def short_word_test(self) -> _Test:
        """Keeping the time makes a match three times slower, so it is done only where needed."""
        is_quick = self.bounds.paths <= _MOST_UNTIMED_PATHS
        return self.expression.fullmatch if is_quick else self.matches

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
        self._from = Memo(self._possible, 5_000, 1_000)

    def of(self, word: str) -> list[T]:
        if len(word) > SHORT_WORD:
            word = word[:LONGEST_SHAPE]
            possible = self._from[word[0], math.inf, math.inf]
            return [given for _, given, shape in possible if shape.matches(word)]
        if not (word.isascii() and word.isalpha()):
            possible = self._from[word[0], math.inf, math.inf]
        elif word.islower():
            possible = self._from[word[0], 0, SHORT_WORD]
        elif word.isupper():
            possible = self._from[word[0], SHORT_WORD, 0]
        else:
            possible = self._from[word[0], 1 if word.istitle() else SHORT_WORD, SHORT_WORD]
        return [given for test, given, _ in possible if test(word)]

    def _possible(self, kind: tuple[str, float, float]) -> list[tuple[_Test, T, Shape]]:
        """The shapes that a kind of word may have.

        The kind is its first character, and the most capitals and small letters that it has. Those
        are infinite unless it is all ASCII letters. A partial match of the first character rules
        a shape out, unless the shape asks that something be absent.
        """
        first, capitals, small_letters = kind
        return [
            (shape.short_word_test, given, shape)
            for shape, given in self._shapes
            if shape.bounds.capitals <= capitals
            and shape.bounds.small_letters <= small_letters
            and (shape.asks_absence or shape.matches(first, partial=True))
        ]
