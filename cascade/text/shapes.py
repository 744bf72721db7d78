"""Which of a grammar's regular expressions match a token."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Generic, TypeAlias, TypeVar

import regex
from attrs import evolve

from cascade.engine.memo import Memo
from cascade.errors import GrammarError, Place, Problem
from cascade.text.shape_bounds import SHORT_WORD, bounds

T = TypeVar("T")
_Test: TypeAlias = Callable[[str], object]
_Kind: TypeAlias = tuple[str, int, int]
"""The signs that a word may have beside letters, and the most capitals and small letters."""
_NUMERIC = "0123456789.,"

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
        by_signs = {signs: bounds(expression.pattern, signs) for signs in ("", ".", _NUMERIC)}
        self._fewest = {signs: (b.capitals, b.small_letters) for signs, b in by_signs.items()}
        general = by_signs[""]
        self._paths = general.paths
        self.longest = general.longest
        self.endings = "".join(sorted(general.endings))
        self.asks_absence = bool(_ASKS_ABSENCE.search(expression.pattern))

    @property
    def short_word_test(self) -> _Test:
        """Keeping the time makes a match three times slower, so it is done only where needed."""
        is_quick = self._paths <= _MOST_UNTIMED_PATHS
        return self.expression.fullmatch if is_quick else self.matches

    def allows(self, kind: _Kind) -> bool:
        signs, capitals, small_letters = kind
        fewest_capitals, fewest_small = self._fewest[signs]
        return fewest_capitals <= capitals and fewest_small <= small_letters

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
        length, last = len(word), word[-1]
        if length > SHORT_WORD or not word.isascii():
            word = word[:LONGEST_SHAPE]
            return [given for _, given, shape in self._from[word[0], None] if shape.matches(word)]
        return [
            given
            for test, given, shape in self._from[word[0], _kind(word)]
            if last in shape.endings and length <= shape.longest and test(word)
        ]

    def _possible(self, asked: tuple[str, _Kind | None]) -> list[tuple[_Test, T, Shape]]:
        """The shapes that a word may have, by its first character and its kind.

        A partial match rules a shape out, unless the shape asks that something be absent.
        """
        first, kind = asked
        return [
            (shape.short_word_test, given, shape)
            for shape, given in self._shapes
            if (kind is None or shape.allows(kind))
            and (shape.asks_absence or shape.matches(first, partial=True))
        ]


def _kind(word: str) -> _Kind | None:
    """The kind of an ASCII word, if it is a number, or letters with or without a stop."""
    letters = word.removesuffix(".")
    if not letters.isalpha():
        return None if word.strip(_NUMERIC) else (_NUMERIC, 0, 0)
    signs = word[len(letters) :]
    if letters.islower():
        return signs, 0, SHORT_WORD
    if letters.isupper():
        return signs, SHORT_WORD, 0
    return signs, 1 if letters.istitle() else SHORT_WORD, SHORT_WORD
