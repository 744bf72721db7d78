"""A sentence as classified tokens, with the lexicon's multi-words joined."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from cascade.engine.items import Item
from cascade.engine.memo import Memo, word_memo
from cascade.engine.symbols import Symbol
from cascade.text import tags
from cascade.text.lexicon import Lexicon
from cascade.text.spelling import is_cased, split_at_tokens


class _Phrase(NamedTuple):
    is_multiword: bool = False
    is_literal: bool = False


_Place: TypeAlias = tuple[int, int, str, _Phrase]
"""A range of tokens, and its key."""
_UNFINISHED = _Phrase()
_FURTHEST_OPENING_DASH = 14
"""In tokens."""
_DASHES = ("-", "--", "\u2014")
_QUOTES = ('"', "``")
_STOP_BEFORE_CAPITAL = re.compile(r"\.(?<=[a-z]\.)[A-Z]")


def literal_tags(key: str) -> tuple[str, str]:
    """The tags on the last token of a literal, and on the tokens before that."""
    return f'"{key}"', f'"{key}"...'


def _openings(words: list[str]) -> list[int]:
    """Which words may owe a capital to their place.

    They are the first, one after a dash that only capitalised words come before, one after the
    notes that open a transcript ("-- [Text] Police said"), and the first of a quotation after a
    colon. This cannot be left to the grammar, whose rules test the case that is decided here.
    """
    found = [0 if words[0][0].isalnum() or len(words) == 1 else 1]
    for at, word in enumerate(words[: min(_FURTHEST_OPENING_DASH, len(words) - 1)], 1):
        if word[0].islower():
            break
        if word in _DASHES:
            found.append(at)
            break
    if "[" in words:
        found += _after_opening_notes(words)
    if ":" in words:
        found += [
            at for at in range(2, len(words)) if words[at - 2] == ":" and words[at - 1] in _QUOTES
        ]
    return found


def _after_opening_notes(words: list[str]) -> Iterator[int]:
    """The word after each run of bracketed notes that starts a sentence or follows a dash."""
    is_opening, is_in_note = True, False
    for at, word in enumerate(words):
        if word in ("[", "]"):
            is_in_note = word == "["
        elif not is_in_note and word not in _QUOTES:
            if is_opening and at and words[at - 1] in ("]", *_QUOTES):
                yield at
            is_opening = word in _DASHES


class Tokenizer:
    def __init__(self, lexicon: Lexicon, multiwords: Iterable[str], literals: Iterable[str]):
        """Multi-words become one token. Literals of several tokens are only marked."""
        self.lexicon = lexicon
        multiwords, literals = set(multiwords), set(literals)
        self._phrases: dict[str, _Phrase] = {}
        """The keys of both, and the words that they start with."""
        kinds = Memo(_Phrase._make)
        for key in sorted(multiwords | literals):
            for start in accumulate(key.split(" "), "{} {}".format):
                self._phrases.setdefault(start, _UNFINISHED)
            self._phrases[key] = kinds[key in multiwords, key in literals]
        self._is_listed = word_memo(self._listed)
        self._marked = Memo(self._mark)

    def tokens(self, text: str, start: int, end: int, *, cased: bool = False) -> list[Item]:
        """A sentence's tokens. With `cased`, capitals count even if every word has one."""
        sentence = text[start:end]
        parts = split_at_tokens(sentence)
        offsets = list(accumulate(map(len, parts), initial=start))
        words, starts, ends = parts[1::2], offsets[1:-1:2], offsets[2::2]
        if not words:
            return []
        if _STOP_BEFORE_CAPITAL.search(sentence):
            words, starts, ends = self._with_abbreviations_apart(words, starts)
        self._detach_full_stop(words, starts, ends)
        lexicon = self.lexicon
        cased = cased or is_cased(sentence)
        table = lexicon.cased if cased else lexicon.caseless
        symbols = list(map(table.__getitem__, words))
        openings = _openings(words) if cased else ()
        for at in openings:
            symbols[at] = lexicon.initial[words[at]]
        items = list(map(Item, symbols, starts, ends))
        places = self._places(words)
        if not places:
            return items
        covering = items.copy()
        done = 0
        for first, stop, _, phrase in places:
            if phrase.is_multiword and first >= done and stop > first + 1:
                listed = " ".join(words[first:stop])
                if self._is_listed[listed, not cased or listed[0].isupper()]:
                    symbol = (lexicon.initial if first in openings else table)[listed]
                    whole = Item(symbol, starts[first], ends[stop - 1])
                    covering[first:stop] = [whole] * (stop - first)
                    done = stop
        for first, stop, key, phrase in places:
            if phrase.is_literal:
                self._mark_literal(covering[first:stop], key)
        return list(dict.fromkeys(covering)) if done else items

    def _places(self, words: list[str]) -> list[_Place]:
        """The phrases among the words, leftmost and longest first."""
        if not (phrases := self._phrases):
            return []
        keys = list(map(self.lexicon.keys.__getitem__, words))
        keys.append("\n")  # No phrase goes on with this.
        places: list[_Place] = []
        for first, key in enumerate(keys):
            if key in phrases:
                stop, at = first + 1, len(places)
                while (phrase := phrases.get(key)) is not None:
                    if phrase.is_multiword or phrase.is_literal:
                        places.insert(at, (first, stop, key, phrase))
                    key = f"{key} {keys[stop]}"
                    stop += 1
        return places

    def _listed(self, asked: tuple[str, bool]) -> bool:
        return bool(self.lexicon.entries(asked[0], capitals=asked[1]))

    def _with_abbreviations_apart(
        self, words: list[str], starts: list[int]
    ) -> tuple[list[str], list[int], list[int]]:
        """Splits each token such as "Mr.Lee", in which an abbreviation has lost its space."""
        apart: list[tuple[str, int]] = []
        for word, start in zip(words, starts, strict=True):
            cut = word.find(".") + 1
            is_glued = cut > 2 and _STOP_BEFORE_CAPITAL.match(word, cut - 1)
            if is_glued and self._is_abbreviation(word[:cut]):
                apart += (word[:cut], start), (word[cut:], start + cut)
            else:
                apart.append((word, start))
        ends = [start + len(word) for word, start in apart]
        return [word for word, _ in apart], [start for _, start in apart], ends

    def _detach_full_stop(self, words: list[str], starts: list[int], ends: list[int]) -> None:
        """Inside a sentence, a word keeps its stop. At the end, only an abbreviation does."""
        last = len(words) - 1
        while last and not words[last][0].isalnum():
            last -= 1
        word = words[last]
        if word[-1] == "." and word[0].isalnum() and not self._is_abbreviation(word):
            words[last : last + 1] = word[:-1], "."
            starts.insert(last + 1, ends[last] - 1)
            ends.insert(last, ends[last] - 1)

    def _is_abbreviation(self, word: str) -> bool:
        return tags.ABBREVIATION in self.lexicon.cased[word].tags

    def _mark_literal(self, covering: list[Item], key: str) -> None:
        last, inner = literal_tags(key)
        for item in dict.fromkeys(covering):
            item.symbol = self._marked[item.symbol, last if item is covering[-1] else inner]

    def _mark(self, marking: tuple[Symbol, str]) -> Symbol:
        symbol, tag = marking
        return self.lexicon.alphabet.symbol(symbol.common | {tag}, symbol.readings)
