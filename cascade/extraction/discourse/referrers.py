"""Finds the phrases that refer to a given one, without resolving every anaphor of the story."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial

from cascade.engine.items import Item
from cascade.engine.memo import Memo
from cascade.engine.pattern import Test
from cascade.engine.symbols import Symbol
from cascade.extraction.discourse.anaphora import Anaphora, ReferRule
from cascade.extraction.discourse.document import Document

_Need = tuple[int, str]
"""What an anaphor needs of an antecedent: to fit the rule of this number, and perhaps a lemma."""
_Place = tuple[int, int]
"""The number of a phrase's sentence, and its number among that sentence's mentions."""


class Referrers:
    """An anaphor is resolved only once a mention of the referent could be its antecedent.

    That misses none, since each link of a chain of anaphors is a mention of the same referent.
    """

    def __init__(self, document: Document, rules: Sequence[ReferRule], anaphora: Anaphora) -> None:
        self._document = document
        self._rules = rules
        self._anaphora = anaphora
        self._rules_for = _rules_for(tuple(rule.anaphor.test for rule in rules))
        self._read: set[int] = set()
        """The sentences whose anaphors have been gathered. No other need be parsed."""
        self._waiting: dict[_Need, list[Item]] = {}
        self._unresolved: dict[Item, _Place] = {}
        self._resolved: dict[Item, list[tuple[_Place, Item]]] = {}
        """By the head of their referent."""

    def of(self, referent: Item) -> list[Item]:
        """The anaphors that refer to a phrase, in text order."""
        document = self._document
        found = self._resolved.setdefault(referent.core, [])
        for phrase in (referent, *document.same_names(referent)):
            self._resolve_against(document.enclosing(phrase))
        # The list grows as it is read.
        for _, anaphor in found:
            self._resolve_against(anaphor)
        return [anaphor for _, anaphor in sorted(found)]

    def _resolve_against(self, antecedent: Item) -> None:
        """Resolve the anaphors that could have a phrase as their antecedent."""
        document = self._document
        for number, rule in enumerate(self._rules):
            if rule.antecedent[antecedent.symbol]:
                there = document.sentence_of(antecedent)
                self._gather(rule.searched_from(there, len(document.sentences)))
                for lemma in self._anaphora.lemmas(antecedent) if rule.same_head else [""]:
                    for item in self._waiting.pop((number, lemma), ()):
                        self._resolve(item)

    def _gather(self, sentences: range) -> None:
        if self._read.issuperset(sentences):
            return
        document = self._document
        unread = [sentence for sentence in sentences if sentence not in self._read]
        self._read.update(unread)
        document.analyse(unread)
        for sentence in unread:
            for at, item in enumerate(document.mentions(sentence)):
                for number in self._rules_for[item.symbol]:
                    lemma = document.lemma(item) if self._rules[number].same_head else ""
                    self._waiting.setdefault((number, lemma), []).append(item)
                    self._unresolved[item] = sentence, at

    def _resolve(self, item: Item) -> None:
        if place := self._unresolved.pop(item, None):
            referent = self._anaphora.referent(item)
            if referent is not item:
                self._resolved.setdefault(referent.core, []).append((place, item))


@lru_cache(maxsize=16)
def _rules_for(anaphor_tests: tuple[Test, ...]) -> Memo[Symbol, list[int]]:
    """The numbers of the rules that may resolve each symbol. All stories share this."""
    return Memo(partial(_passed, anaphor_tests), 10_000)


def _passed(tests: Sequence[Test], symbol: Symbol) -> list[int]:
    return [number for number, test in enumerate(tests) if test.passes(symbol.tags)]
