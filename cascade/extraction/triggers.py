"""A quick test for text in which no domain rule can match, derived from the grammar itself."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeAlias

import ahocorasick

from cascade.engine import pattern as p
from cascade.engine.memo import Memo
from cascade.text.spelling import bare_words, blanked

Needs: TypeAlias = list[frozenset[str]]
"""Sets of words. A match has a word from every set."""

MOST_NEEDS = 3
MOST_WORDS = 4000
_WIDE_GAP = 1
"""The bit for the start of a trigger that is followed by several spaces, and may yet go on."""


class Requirements:
    """Works out which words a pattern cannot match without."""

    def __init__(
        self,
        words_of: Callable[[str], frozenset[str] | None],
        makers: Mapping[str, Sequence[p.Pattern]],
    ) -> None:
        """`words_of` gives the words that carry a tag, or `None` if they are no use as triggers.

        `makers` has, for each tag, the patterns of the phrase rules that can give it.
        """
        self._words_of = words_of
        self._makers = makers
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
                return _any([[words], *map(self.of, self._makers.get(node, ()))])
            case p.OneOf(tags):
                return _any(map(self.of, sorted(tags)))
            case p.And(parts) | p.Sequence(parts):
                return _best(need for part in parts for need in self.of(part))
            case p.Or(parts) | p.Choice(parts):
                return _any(map(self.of, parts))
            case p.One(test):
                return self.of(test)
            case p.Capture(_, body) | p.Look(body, _, False):
                return self.of(body)
            case p.Repeat(body, least, _) if least:
                return self.of(body)
        return []


def _any(options: Iterable[Needs]) -> Needs:
    needs: Needs = [frozenset()]
    for option in options:
        needs = _best(mine | theirs for mine in needs for theirs in option)
    return needs


def _best(needs: Iterable[frozenset[str]]) -> Needs:
    kept: Needs = []
    for need in sorted(needs, key=len):
        # A set that mostly repeats a smaller one rules out little more, and would take a place.
        if len(need) <= MOST_WORDS and all(2 * len(k & need) < len(k) for k in kept):
            kept.append(need)
    return kept[:MOST_NEEDS]


class Triggers:
    def __init__(self, rules: Iterable[Needs]) -> None:
        bits: dict[frozenset[str], int] = {}
        self._rules = {
            sum(bits.setdefault(need, 2 << len(bits)) for need in needs) for needs in rules
        }
        masks = {"": 0}
        for need, bit in bits.items():
            for word in need:
                masks[word] = masks.get(word, 0) | bit
        del masks[""]
        starts = {word[:at] for word in masks for at in range(len(word)) if word[at] == " "}
        masks |= {f"{start} ": _WIDE_GAP for start in starts}
        self._words = ahocorasick.Automaton()
        # An automaton with no words cannot be searched; no folded text has a capital.
        for word, mask in (masks or {"NONE": 0}).items():
            self._words.add_word(f" {word} ", mask)
        self._words.make_automaton()
        self._verdicts = Memo(self._satisfies)

    def possible(self, text: str) -> bool:
        # Closing up the spaces takes longer than the search, and is seldom needed.
        found = self._found(blanked(text))
        if found & _WIDE_GAP and not self._verdicts[found]:
            found = self._found(bare_words(text))
        return self._verdicts[found]

    def _found(self, words: str) -> int:
        """The bits of the needs that are met, up to the point where a rule has all of its own."""
        found = 0
        for _, mask in self._words.iter(f" {words} "):
            found |= mask
            if self._verdicts[found]:
                break
        return found

    def _satisfies(self, found: int) -> bool:
        return any(rule & found == rule for rule in self._rules)
