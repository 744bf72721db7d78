"""The tokens of some stories as columns of arrays, with the neighbours that features ask for."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cascade.extraction.tagger.tokens import (
    CHUNK_COLUMNS,
    NOUN_GROUP,
    OTHER,
    VERB_GROUP,
    WORD_COLUMNS,
    StoryTokens,
)
from cascade.extraction.tagger.vocabulary import Vocabulary

Ints: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[Any]
_PLACES = ("alone in", "first in", "last in", "inside")
_CHUNK_KINDS = ("no group", "a noun group", "a verb group")


class Table:
    """A row for each token, and rows of padding between sentences. `table["lemma"]` is a column."""

    def __init__(self, stories: Sequence[StoryTokens], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.items = [item for story in stories for item in story.items]
        self.spellings = [word for story in stories for word in story.spellings]
        self.chunk_labels = [label for story in stories for label in story.chunk_labels]
        rows = np.arange(len(self.items))
        sizes = [len(story.items) for story in stories]
        self.story_start = np.cumsum([0, *sizes])
        self.story = np.repeat(np.arange(len(stories)), sizes)

        words = _matrix([story.words for story in stories], len(WORD_COLUMNS))
        chunks = _matrix([story.chunks for story in stories], 3 + len(CHUNK_COLUMNS))
        lengths, kinds, numbers = chunks[:3]
        self.chunk = np.repeat(np.arange(len(lengths)), lengths)
        self._columns: dict[str, Ints] = dict(zip(WORD_COLUMNS, words, strict=True))
        self._columns |= zip(CHUNK_COLUMNS, chunks[3:, self.chunk], strict=True)
        self.chunk_stop = np.cumsum(lengths)[self.chunk]
        self.chunk_start = self.chunk_stop - lengths[self.chunk]
        self.chunk_kind = kinds[self.chunk]
        self.number = numbers[self.chunk]
        """Of the sentence in its story, or -1 in padding."""
        self.is_token = self.number >= 0
        self.sentence = np.cumsum(np.diff(self.is_token, prepend=False))
        """A number for each sentence of all the stories, and for each stretch of padding."""

        before, after = self._neighbours(np.zeros(len(rows), bool))
        self.sentence_start, self.sentence_stop = before + 1, after
        self.previous_verb, self.next_verb = self._neighbours(self.chunk_kind == VERB_GROUP)
        self.previous_noun, self.next_noun = self._neighbours(self.chunk_kind == NOUN_GROUP)
        self.previous_other, _ = self._neighbours(self.chunk_kind == OTHER)
        opens = self.chunk_start == rows
        self.verbs_before = _counts(opens & (self.chunk_kind == VERB_GROUP))
        self.nouns_before = _counts(opens & (self.chunk_kind == NOUN_GROUP))
        self.commas_before = _counts(np.array([word == "," for word in self.spellings]))

        closes = self.chunk_stop == rows + 1
        self.ends_verb = closes & (self.chunk_kind == VERB_GROUP)
        places = np.array([[vocabulary[f"{p} {k}"] for p in _PLACES] for k in _CHUNK_KINDS])
        self._columns["place"] = places[self.chunk_kind, 2 * ~opens + ~closes]
        self._columns["sentence"] = np.digitize(self.number, [1, 2, 3, 4, 8, 12, 20])
        self._columns["seen"] = np.concatenate([_seen(story.spellings) for story in stories])
        self._columns["rule"] = np.full(len(rows), vocabulary[""])
        self.phrases: dict[tuple[int, int], int] = {}
        for story, offset in zip(stories, self.story_start.tolist(), strict=False):
            self._add_phrases(story, offset)

    def __getitem__(self, column: str) -> Ints:
        return self._columns[column]

    def __len__(self) -> int:
        return len(self.items)

    def _add_phrases(self, story: StoryTokens, offset: int) -> None:
        kind, number = self._columns["kind"][offset:], self.vocabulary
        for first, last, denotes in story.names:
            if first == last:
                kind[first] = number[f"alone in {denotes}"]
            else:
                kind[first + 1 : last] = number[f"inside {denotes}"]
                kind[first], kind[last] = (
                    number[f"first in {denotes}"],
                    number[f"last in {denotes}"],
                )
        for first, last, label in story.marks:
            self._columns["rule"][offset + first : offset + last + 1] = label
        for (first, last), rule in story.phrases.items():
            self.phrases[first + offset, last + offset] = rule

    def _neighbours(self, wanted: Ints) -> tuple[Ints, Ints]:
        """For each row, the nearest such row before it and after it, or else the padding there."""
        rows, last = np.arange(len(wanted)), len(wanted) - 1
        stops = wanted | ~self.is_token
        before = np.maximum.accumulate(np.where(stops, rows, 0))
        after = np.minimum.accumulate(np.where(stops, rows, last)[::-1])[::-1]
        return np.concatenate([[0], before[:-1]]), np.concatenate([after[1:], [last]])

    def offsets(self, first: int, last: int) -> tuple[int, int]:
        """Where some rows start and end in their story's text."""
        opening, closing = self.items[first], self.items[last]
        assert opening and closing
        return opening.start, closing.end

    def text(self, first: int, last: int) -> str:
        return " ".join(self.spellings[first : last + 1])


def _matrix(stories: Sequence[Sequence[tuple[int, ...]]], width: int) -> Ints:
    """A row for each column of the tuples."""
    cells = chain.from_iterable(chain.from_iterable(stories))
    return np.fromiter(cells, np.int64).reshape(-1, width).T.copy()


def _counts(flags: Ints) -> Ints:
    return np.concatenate([[0], np.cumsum(flags)])


def _seen(words: Sequence[str]) -> Ints:
    """Whether each word has come earlier in its story."""
    first = dict(zip(reversed(words), range(len(words) - 1, -1, -1), strict=True))
    seen = np.ones(len(words), np.int64)
    seen[list(first.values())] = 0
    return seen
