"""A sentence as classified tokens, with the lexicon's multi-words joined."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

import ahocorasick

from cascade.engine.items import Item
from cascade.engine.symbols import Symbol
from cascade.memo import Memo
from cascade.text import tags
from cascade.text.lexicon import Lexicon
from cascade.text.spelling import TOKEN, is_cased


class _Phrase(NamedTuple):
    key: str
    is_multiword: bool
    is_literal: bool


def literal_tags(key: str) -> tuple[str, str]:
    """The tags on the last token of a literal, and on the tokens before that."""
    return f'"{key}"', f'"{key}"...'


class Tokenizer:
    def __init__(self, lexicon: Lexicon, multiwords: Iterable[str], literals: Iterable[str]):
        """Multi-words become one token. Literals of several tokens are only marked."""
        self.lexicon = lexicon
        multiwords, literals = set(multiwords), set(literals)
        self._phrases = ahocorasick.Automaton()
        # An automaton with no words cannot be searched; no key has a capital.
        for key in sorted(multiwords | literals) or ["NONE"]:
            self._phrases.add_word(f" {key} ", _Phrase(key, key in multiwords, key in literals))
        self._phrases.make_automaton()
        self._marked = Memo(self._mark)

    def tokens(self, text: str, start: int, end: int) -> list[Item]:
        sentence = text[start:end]
        pieces = TOKEN.split(sentence)
        offsets = list(accumulate(map(len, pieces), initial=start))
        words, starts, ends = pieces[1::2], offsets[1:-1:2], offsets[2::2]
        if not words:
            return []
        self._detach_full_stop(words, starts, ends)
        lexicon = self.lexicon
        cased = is_cased(sentence)
        table = lexicon.cased if cased else lexicon.caseless
        symbols = list(map(table.__getitem__, words))
        opening = 0 if words[0][0].isalnum() or len(words) == 1 else 1
        if cased:
            symbols[opening] = lexicon.initial[words[opening]]
        items = list(map(Item, symbols, starts, ends))
        keys = list(map(lexicon.keys.__getitem__, words))
        if hits := list(self._phrases.iter(f" {' '.join(keys)} ")):
            places = _places(hits, keys)
            covering = items.copy()
            done = 0
            for first, stop, phrase in places:
                if phrase.is_multiword and first >= done and stop > first + 1:
                    listed = " ".join(words[first:stop])
                    if lexicon.entries(listed, capitals=not cased or listed[0].isupper()):
                        symbol = (lexicon.initial if cased and first == opening else table)[listed]
                        whole = Item(symbol, starts[first], ends[stop - 1])
                        covering[first:stop] = [whole] * (stop - first)
                        done = stop
            for first, stop, phrase in places:
                if phrase.is_literal:
                    self._mark_literal(covering[first:stop], phrase.key)
            return list(dict.fromkeys(covering)) if done else items
        return items

    def _detach_full_stop(self, words: list[str], starts: list[int], ends: list[int]) -> None:
        """Inside a sentence, a word keeps its stop. At the end, only an abbreviation does."""
        last = len(words) - 1
        while last and not words[last][0].isalnum():
            last -= 1
        word = words[last]
        if word[-1] == "." and word[0].isalnum() and not is_abbreviation(word, self.lexicon):
            words[last : last + 1] = word[:-1], "."
            starts.insert(last + 1, ends[last] - 1)
            ends.insert(last, ends[last] - 1)

    def _mark_literal(self, covering: list[Item], key: str) -> None:
        last, inner = literal_tags(key)
        for item in dict.fromkeys(covering):
            item.symbol = self._marked[item.symbol, last if item is covering[-1] else inner]

    def _mark(self, marking: tuple[Symbol, str]) -> Symbol:
        symbol, tag = marking
        return self.lexicon.alphabet.symbol(symbol.common | {tag}, symbol.readings)


def _places(hits: list[tuple[int, _Phrase]], keys: list[str]) -> list[tuple[int, int, _Phrase]]:
    """The hits that fall on token boundaries, as ranges of tokens, leftmost and longest first."""
    edges = list(accumulate([len(key) + 1 for key in keys], initial=0))
    places = []
    for after, phrase in hits:
        before = after - len(phrase.key) - 1
        first, stop = bisect_left(edges, before), bisect_left(edges, after)
        if edges[first] == before and edges[stop] == after:
            places.append((first, stop, phrase))
    return sorted(places, key=lambda place: (place[0], -place[1]))


def is_abbreviation(word: str, lexicon: Lexicon) -> bool:
    """Whether the stop that ends a word belongs to it."""
    return tags.ABBREVIATION in lexicon.cased[word].tags
