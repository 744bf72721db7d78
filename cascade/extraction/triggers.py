"""Quick tests for text in which no domain rule can match, derived from the grammar itself.

The first reads only the words. The second reads the tags of one sentence after `preprocess`, and
so spares the rest of the story that phase.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple, TypeAlias

import ahocorasick

from cascade.engine import pattern as p
from cascade.engine.items import Item
from cascade.engine.memo import Memo
from cascade.engine.symbols import Symbol
from cascade.text.spelling import bare_words, blanked

Needs: TypeAlias = list[frozenset[str]]
"""Sets of words, or of tags. A match has a member of every set."""

MOST_NEEDS = 3
MOST_TAG_NEEDS = 6
"""More are kept than of words, since a small set of tags need not be a rare one."""
MOST_WORDS = 4000
_ALL_RULES = -1
_WIDE_GAP = 1
"""The bit for the start of a trigger that is followed by several spaces, and may yet go on."""


class Requirements:
    """Works out which words a pattern cannot match without."""

    def __init__(
        self,
        words_of: Callable[[str], frozenset[str] | None],
        makers: Mapping[str, Sequence[p.Pattern]],
        most: int = MOST_NEEDS,
    ) -> None:
        """`words_of` gives the words that carry a tag, or `None` if they are no use as triggers.

        `makers` has, for each tag, the patterns of the phrase rules that can give it.
        """
        self._words_of = words_of
        self._makers = makers
        self._most = most
        self._known: dict[object, Needs] = {}

    def of(self, node: p.Pattern | p.Test | str) -> Needs:
        if node not in self._known:
            # A tag may be made from itself. Needing nothing is always a safe answer.
            self._known[node] = []
            self._known[node] = self._work_out(node)
        return self._known[node]

    def _work_out(self, node: p.Pattern | p.Test | str) -> Needs:
        match node:
            case str():
                words = self._words_of(node)
                if words is None:
                    return []
                return self._any([[words], *map(self.of, self._makers.get(node, ()))])
            case p.OneOf(tags):
                return self._any(map(self.of, sorted(tags)))
            case p.And(parts) | p.Sequence(parts):
                return self._best(need for part in parts for need in self.of(part))
            case p.Or(parts) | p.Choice(parts):
                return self._any(map(self.of, parts))
            case p.One(test):
                return self.of(test)
            case p.Capture(_, body) | p.Look(body, _, False):
                return self.of(body)
            case p.Repeat(body, least, _) if least:
                return self.of(body)
        return []

    def _any(self, options: Iterable[Needs]) -> Needs:
        needs: Needs = [frozenset()]
        for option in options:
            needs = self._best(mine | theirs for mine in needs for theirs in option)
        return needs

    def _best(self, needs: Iterable[frozenset[str]]) -> Needs:
        kept: Needs = []
        for need in sorted(needs, key=len):
            # A set that mostly repeats a smaller one rules out little more, and would take a place.
            if len(need) <= MOST_WORDS and all(2 * len(k & need) < len(k) for k in kept):
                kept.append(need)
        return kept[: self._most]


class _Masks:
    """The needs of some rules, with a bit for each need."""

    def __init__(self, rules: Iterable[Needs]) -> None:
        self._bits: dict[frozenset[str], int] = {}
        self._rules = [
            sum(self._bits.setdefault(need, 2 << len(self._bits)) for need in needs)
            for needs in rules
        ]
        self.rules_met = Memo(self._rules_met)
        """From the bits of the needs that are met, a bit for each rule that has all of its own."""

    def of_members(self) -> dict[str, int]:
        """The needs that each word or tag meets."""
        masks: dict[str, int] = {}
        for need, bit in self._bits.items():
            for member in filter(None, need):
                masks[member] = masks.get(member, 0) | bit
        return masks

    def _rules_met(self, found: int) -> int:
        return sum(1 << at for at, rule in enumerate(self._rules) if rule & found == rule)


class Branch(NamedTuple):
    """What one alternative of a rule needs."""

    words: Needs
    tags: Needs
    """Those of the sentence's items, once `preprocess` has run on it alone."""
    reach: float = math.inf
    """It acts only in this many of a story's first sentences."""


class Triggers:
    """Here each branch counts as a rule, and a set of rules is a bit for each."""

    def __init__(self, branches: Sequence[Branch]) -> None:
        word_needs = _Masks(each.words for each in branches)
        tag_needs = _Masks(each.tags for each in branches)
        self._by_words, self._by_tags = word_needs.rules_met, tag_needs.rules_met
        self._reaches = [each.reach for each in branches]
        self.reach = max(self._reaches, default=0)
        """No rule acts beyond this many of a story's first sentences."""
        self.reaching = Memo(self._reaching, 1000)
        """The rules that can act in a sentence, by its number from the story's first."""
        masks = word_needs.of_members()
        starts = {word[:at] for word in masks for at in range(len(word)) if word[at] == " "}
        masks |= {f"{start} ": _WIDE_GAP for start in starts}
        self._words = ahocorasick.Automaton()
        # An automaton with no words cannot be searched; no folded text has a capital.
        for word, mask in (masks or {"NONE": 0}).items():
            self._words.add_word(f" {word} ", mask)
        self._words.make_automaton()
        self._tags = tag_needs.of_members()
        self._symbols = Memo(self._needs_met)

    def possible(self, text: str, rules: int = _ALL_RULES) -> bool:
        """Whether a text has all the words that one of some rules needs."""
        # Closing up the spaces takes longer than the search, and is seldom needed.
        found = self._found(blanked(text), rules)
        if found & _WIDE_GAP and not self._by_words[found] & rules:
            found = self._found(bare_words(text), rules)
        return bool(self._by_words[found] & rules)

    def confirmed(self, preprocessed: Iterable[Item], sentence: str, rules: int) -> bool:
        """Whether a sentence has both the tags and the words that one of some rules needs."""
        found, symbols = 0, self._symbols
        for item in preprocessed:
            found |= symbols[item.symbol]
        return self.possible(sentence, rules & self._by_tags[found])

    def _reaching(self, sentence: int) -> int:
        return sum(1 << at for at, reach in enumerate(self._reaches) if sentence < reach)

    def _needs_met(self, symbol: Symbol) -> int:
        return reduce(or_, (self._tags.get(tag, 0) for tag in symbol.tags), 0)

    def _found(self, words: str, rules: int) -> int:
        """The bits of the needs that are met, up to the point where a rule has all of its own."""
        found = 0
        for _, mask in self._words.iter(f" {words} "):
            found |= mask
            if self._by_words[found] & rules:
                break
        return found
