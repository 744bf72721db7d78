"""Pronouns and definite phrases, resolved by the grammar's `refer` statements."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from attrs import frozen

from cascade.engine.items import START, Item
from cascade.engine.symbols import Verdicts
from cascade.extraction.discourse.document import Document
from cascade.text import tags

MOST_MENTIONS = 120
"""How many mentions of one sentence are searched."""


@frozen
class ReferRule:
    anaphor: Verdicts
    antecedent: Verdicts
    sentences: int
    from_top: bool = False
    """Search the story's first sentences, not the latest ones."""
    same_head: bool = False

    def order(self, here: int) -> range:
        """The sentences to search."""
        if self.from_top:
            return range(min(here, self.sentences) + 1)
        return range(here, max(here - self.sentences, 0) - 1, -1)


class Anaphora:
    def __init__(self, document: Document, rules: Sequence[ReferRule]) -> None:
        self._document = document
        self._rules = rules
        self._referents: dict[Item, Item] = {}
        self._unresolved: set[Item] = set()
        self._known_as: dict[Item, list[str]] = {}

    def referent(self, item: Item) -> Item:
        """The fullest mention of what a phrase refers to."""
        document = self._document
        chain = []
        while (found := self._referents.get(item.core)) is None:
            chain.append(item.core)
            if names := document.same_names(item):
                found = document.enclosing(names[0])
                break
            antecedent = None if item in self._unresolved else self._antecedent(item)
            if antecedent is None:
                # Not remembered by its head, which another phrase may share.
                self._unresolved.add(item)
                chain.pop()
                found = item
                break
            item = antecedent
        self._referents.update(dict.fromkeys(chain, found))
        return found

    def _antecedent(self, item: Item) -> Item | None:
        """Each sentence is read from its start, since a subject is the likeliest antecedent."""
        document = self._document
        for rule in self._rules:
            if rule.anaphor[item.symbol]:
                lemma = document.lemma(item) if rule.same_head else None
                fits = rule.antecedent
                for sentence in rule.order(document.sentence_of(item)):
                    for other in mentions_before(document, sentence, item):
                        if (
                            fits[other.symbol]
                            and (lemma is None or lemma in self._lemmas(other))
                            and other.core.end <= item.start
                            and (lemma is None or self._agree(item, other))
                        ):
                            return other
        return None

    def _lemmas(self, item: Item) -> list[str]:
        """Those of a phrase, and of the titles and appositives that describe it."""
        if (lemmas := self._known_as.get(item)) is None:
            lemma_of = self._document.lemma
            lemmas = self._known_as[item] = [lemma_of(item)]
            for name in tags.DESCRIBING_PARTS:
                for part in item.part(name):
                    lemmas.append(lemma_of(part))
        return lemmas

    def _agree(self, item: Item, other: Item) -> bool:
        """No modifiers are at odds, as they are in "the French bank" and "the Swiss bank"."""
        lemma_of = self._document.lemma
        mine, theirs = ({*map(lemma_of, each.part(tags.MODIFIER))} for each in (item, other))
        return not mine or not theirs or not mine.isdisjoint(theirs)


def mentions_before(document: Document, sentence: int, item: Item) -> list[Item]:
    mentions = document.mentions(sentence)
    stop = bisect_left(mentions, item.start, key=START)
    return mentions[max(0, stop - MOST_MENTIONS) : stop]


def mentions_after(document: Document, sentence: int, item: Item) -> list[Item]:
    mentions = document.mentions(sentence)
    start = bisect_left(mentions, item.end, key=START)
    return mentions[start : start + MOST_MENTIONS]
