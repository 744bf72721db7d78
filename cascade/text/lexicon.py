"""What is known about each word. A word is classified once, however often it occurs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias

from cascade.engine.memo import word_memo
from cascade.engine.pattern import Tags
from cascade.engine.symbols import Alphabet, Symbol
from cascade.text import tags
from cascade.text.packed_entries import Entry as Entry
from cascade.text.packed_entries import PackedEntries
from cascade.text.packed_entries import Sense as Sense
from cascade.text.shapes import Shape, Shapes
from cascade.text.spelling import phrase_key, token_key

Expressions: TypeAlias = Sequence[tuple[Shape, Tags]]


class Lexicon:
    def __init__(
        self,
        alphabet: Alphabet,
        entries: Mapping[str, tuple[Entry, ...]],
        shapes: Expressions,
        guesses: Expressions,
    ) -> None:
        self.alphabet = alphabet
        self.by_key = entries
        self._shapes = Shapes([(shape, Sense(given, False, False)) for shape, given in shapes])
        self._guesses = Shapes([(shape, Sense(given, True, False)) for shape, given in guesses])
        self.keys = word_memo(token_key)
        self.cased = word_memo(partial(self.classify, case=tags.CAPITALISED))
        self.initial = word_memo(partial(self.classify, case=tags.INITIAL))
        self.caseless = word_memo(partial(self.classify, case=tags.CASELESS))
        self._symbols = word_memo(self._symbol)
        self.lemmas = word_memo(self._lemma, 220)
        self.listed_tags = word_memo(self._listed_tags)
        """The tags that word lists and lexicons put on a word, in any of its senses."""

    def __getstate__(self) -> dict[str, Any]:
        entries = self.by_key
        packed = entries if isinstance(entries, PackedEntries) else PackedEntries(entries)
        return vars(self) | {"by_key": packed}

    def entries(self, word: str, *, capitals: bool = True) -> Sequence[Entry]:
        key = " ".join(map(self.keys.__getitem__, word.split())) if " " in word else self.keys[word]
        found = self.by_key.get(key)
        if found is None and "-" in word:
            prefix, _, rest = key.partition(" ")
            if any(tags.PREFIX in sense.tags for sense, _ in self.by_key.get(prefix, ())):
                found = tuple(
                    (sense, f"{prefix}-{lemma or rest}")
                    for sense, lemma in self.by_key.get(rest, ())
                    if sense.has_pos
                )
        return [entry for entry in found or () if capitals or not entry[0].is_name]

    def _listed_tags(self, word: str) -> tuple[str, ...]:
        return tuple({tag for sense, _ in self.entries(word) for tag in sense.tags})

    def words_with(self, tag: str) -> list[str]:
        """The listed words that have a tag, in alphabetical order."""
        listed = self.by_key
        words = set(listed.keys_with(tag)) if isinstance(listed, PackedEntries) else listed
        return sorted(w for w in words if any(tag in sense.tags for sense, _ in listed[w]))

    def classify(self, word: str, case: str) -> Symbol:
        """The symbol of a word. `case` is what a capital means where the word stands."""
        if case == tags.CASELESS:
            word = word.upper()
        elif not word[0].isupper():
            case = tags.LOWERCASE
        entries = self.entries(word, capitals=case != tags.LOWERCASE)
        senses = [sense for sense, _ in entries]
        if word[0].isalpha():
            senses.append(_CASES[case])
        if word[0].isalnum() and not any(sense.has_pos for sense in senses):
            senses.append(_UNKNOWN)
            senses += self._guesses.of(word)
        senses += self._shapes.of(word)
        return self._symbols[tuple(senses)]

    def _symbol(self, senses: tuple[Sense, ...]) -> Symbol:
        common: Tags = frozenset().union(*(s.tags for s in senses if not s.has_pos))
        return self.alphabet.symbol(common, frozenset(s.tags for s in senses if s.has_pos))

    def _lemma(self, asked: tuple[str, Symbol, Tags]) -> str:
        """A word's lemma in the reading that a symbol kept, preferring one with some tags."""
        word, symbol, among = asked
        word = " ".join(word.split())
        entries = self.entries(word, capitals=tags.LOWERCASE not in symbol.tags)
        best = max(
            entries,
            key=lambda entry: (
                not among.isdisjoint(entry[0].tags),
                entry[0].tags <= symbol.tags,
                entry[0].has_pos,
                bool(entry[1]),
            ),
            default=None,
        )
        return (best and best[1]) or phrase_key(word)


_CASES = {case: Sense(frozenset([case]), False, False) for case in tags.CASES}
_UNKNOWN = Sense(frozenset([tags.UNKNOWN]), False, False)
