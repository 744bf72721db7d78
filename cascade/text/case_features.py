"""What bears on whether a word has a capital, as columns with a row for each word of a story."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress, repeat
from operator import add
from typing import NamedTuple, TypeAlias

import regex

from cascade.engine.memo import Memo
from cascade.text import tags
from cascade.text.lexicon import Lexicon
from cascade.text.spelling import fold

Columns: TypeAlias = dict[str, Sequence[str]]
Weights: TypeAlias = Mapping[str, Mapping[str, float]]
"""By feature, and then by its value. A feature is columns and offsets: "word-1 role+0"."""

WORD = regex.compile(r"(\p{L}[\p{L}\p{M}]*)")
OPENING = "^"
"""The gap before a sentence's first word."""
_INSIDE_NAMES = (" ", "-", " & ", "'")
_SPACE = regex.compile(r"\s+")
_FIGURE = regex.compile(r"\d(?:[\d.,/]*\d)?")
_QUOTE = regex.compile(r"``|''")
_SOUNDS = str.maketrans("aeiouy" + "bcdfghjklmnpqrstvwxz", "a" * 6 + "b" * 20)
_SURE = 4
"""Log odds beyond this are all alike."""


class Vocabulary(NamedTuple):
    """The tags of general English that a model looks at, and how often each word has a capital."""

    roles: Sequence[str]
    parts: Sequence[str]
    landmarks: Sequence[str]
    """The roles that come just before or after a name."""
    rates: Mapping[str, str]


class _Word(NamedTuple):
    word: str
    ending: str
    roles: str
    role: str
    """The first of them."""
    part: str
    sounds: str
    """A short unknown word's vowels and consonants, which tell acronyms from names."""
    rate: str


class Describer:
    def __init__(self, lexicon: Lexicon, vocabulary: Vocabulary) -> None:
        self._lexicon = lexicon
        self._vocabulary = vocabulary
        self._words = Memo(self._word, 20_000, 500)
        self._gaps = Memo(self._gap, 20_000, 300)

    def columns(self, sentences: Sequence[Sequence[str]]) -> Columns:
        """For sentences that `WORD` has split, each with a word at least."""
        words = [self._words[word] for parts in sentences for word in parts[1::2]]
        columns: Columns = dict(zip(_Word._fields, zip(*words, strict=True), strict=True))
        roles = columns["role"]
        gaps: list[str] = []
        for parts in sentences:
            gaps += OPENING, *map(self._gaps.__getitem__, map(add, parts[1:-2:2], parts[2:-1:2]))
        return columns | {
            "gap": gaps,
            "behind": self._landmarks(roles, [*gaps[1:], OPENING], gaps[0]),
            "ahead": self._landmarks(roles[::-1], gaps[::-1], OPENING)[::-1],
        }

    def _word(self, spelling: str) -> _Word:
        word, vocabulary = fold(spelling) or spelling, self._vocabulary
        known = self._lexicon.caseless[word].tags
        roles = [tag for tag in vocabulary.roles if tag in known] if len(word) > 1 else ["letter"]
        return _Word(
            word,
            word[-3:],
            " ".join(roles),
            next(iter(roles), ""),
            next((tag for tag in vocabulary.parts if tag in known), ""),
            word.translate(_SOUNDS) if len(word) < 6 and tags.UNKNOWN in known else "",
            vocabulary.rates.get(word, ""),
        )

    def _gap(self, word_and_gap: str) -> str:
        """What stands after a word, however the text is laid out and whether "Inc" has its stop."""
        _, word, gap = WORD.split(word_and_gap)
        if gap[0] == "." and len(word) > 1 and tags.ABBREVIATION in self._lexicon.cased[word].tags:
            gap = gap[1:]
        marks = _SPACE.sub(" ", _FIGURE.sub("0", _QUOTE.sub('"', gap)))
        return marks if len(marks) <= 3 else f"~{marks[-2:]}"

    def _landmarks(self, roles: Iterable[str], gaps: Iterable[str], last: str) -> list[str]:
        """The latest landmark or punctuation before each word, and how far back it is."""
        found, distance = [], 0
        for role, gap in zip(roles, gaps, strict=True):
            found.append(f"{last}{min(distance, 4)}")
            distance += 1
            if gap not in _INSIDE_NAMES:
                last, distance = gap, 0
            elif role in self._vocabulary.landmarks:
                last, distance = role, 0
        return found


def values(columns: Columns, feature: str) -> Iterator[str]:
    """A feature's value at each word."""
    shifted = []
    for part in feature.split():
        column, offset = columns[part[:-2]], int(part[-2:])
        edge = [""] * abs(offset)
        shifted.append([*column, *edge][offset:] if offset >= 0 else [*edge, *column][:offset])
    return map("|".join, zip(*shifted, strict=True)) if shifted[1:] else iter(shifted[0])


def odds(columns: Columns, weights: Weights) -> list[float]:
    """A linear classifier's log odds for each word."""
    each = (map(known.get, values(columns, name), repeat(0.0)) for name, known in weights.items())
    return list(map(sum, zip(*each, strict=True)))


def pooled(columns: Columns, first: Sequence[float]) -> Columns:
    """First odds as columns: each word's own, and those of its mentions across the story."""
    sure = [max(-_SURE, min(_SURE, each)) for each in first]
    grades = [str(round(each)) for each in sure]
    # The capital that opens a sentence says nothing of the word.
    telling = [gap != OPENING for gap in columns["gap"]]
    rising = sorted(compress(zip(sure, columns["word"], grades, strict=True), telling))
    highest = {word: grade for _, word, grade in rising}
    return {
        "odds": grades,
        "highest": [highest.get(word, "") for word in columns["word"]],
        "elsewhere": _elsewhere(columns["word"], sure, telling),
        "with_last": _elsewhere(values(columns, "word-1 word+0"), sure, telling),
        "with_next": _elsewhere(values(columns, "word+0 word+1"), sure, telling),
    }


def _elsewhere(keys: Iterable[str], sure: Sequence[float], telling: Sequence[bool]) -> list[str]:
    """The mean odds at the other words that have the same key."""
    mentions = list(zip(keys, sure, telling, strict=True))
    counts = Counter(key for key, _, tells in mentions if tells)
    totals: dict[str, float] = defaultdict(float)
    for key, own, tells in mentions:
        totals[key] += own * tells
    return [
        str(round((totals[key] - own * tells) / others)) if (others := counts[key] - tells) else ""
        for key, own, tells in mentions
    ]
