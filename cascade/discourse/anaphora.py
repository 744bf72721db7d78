"""Pronouns and definite phrases, resolved by the grammar's `refer` statements."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from attrs import frozen

from cascade.discourse.document import Document
from cascade.engine.items import Item
from cascade.engine.pattern import Test
from cascade.text import tags

MOST_MENTIONS = 120
"""How many mentions of one sentence are searched."""


@frozen
class ReferRule:
    anaphor: Test
    antecedent: Test
    sentences: int
    from_top: bool = False
    """Search the story's first sentences, not the latest ones."""
    same_head: bool = False


class Anaphora:
    def __init__(self, document: Document, rules: Sequence[ReferRule]) -> None:
        self._document = document
        self._rules = rules
        self._referents: dict[Item, Item] = {}

    def referent(self, item: Item) -> Item:
        """The fullest mention of what a phrase refers to."""
        document = self._document
        chain = []
        while (found := self._referents.get(item.core)) is None:
            chain.append(item.core)
            if names := document.same_names(item):
                found = document.enclosing(names[0])
                break
            antecedent = self._antecedent(item)
            if antecedent is None:
                # Not remembered: it is the caller's phrase, and another may share its head.
                chain.pop()
                found = item
                break
            item = antecedent
        self._referents.update(dict.fromkeys(chain, found))
        return found

    def _antecedent(self, item: Item) -> Item | None:
        document = self._document
        for rule in self._rules:
            if rule.anaphor.passes(item.symbol.tags):
                lemma = document.lemma(item) if rule.same_head else None
                for other in self._earlier(item, rule):
                    if rule.antecedent.passes(other.symbol.tags) and (
                        lemma is None or self._is_alike(item, lemma, other)
                    ):
                        return other
        return None

    def _is_alike(self, item: Item, lemma: str, other: Item) -> bool:
        """The same head, and no modifiers at odds, as in "the French bank" and "the Swiss bank"."""
        lemma_of = self._document.lemma
        if lemma not in map(lemma_of, _known_as(other)):
            return False
        mine, theirs = ({*map(lemma_of, each.part(tags.MODIFIER))} for each in (item, other))
        return not mine or not theirs or not mine.isdisjoint(theirs)

    def _earlier(self, item: Item, rule: ReferRule) -> Iterator[Item]:
        """Each sentence is read from its start, since a subject is the likeliest antecedent."""
        here = self._document.sentence_of(item)
        if rule.from_top:
            order = range(min(here, rule.sentences) + 1)
        else:
            order = range(here, max(here - rule.sentences, 0) - 1, -1)
        for sentence in order:
            for other in mentions_before(self._document, sentence, item):
                if other.core.end <= item.start:
                    yield other


def _known_as(item: Item) -> list[Item]:
    """A phrase, and the titles and appositives that describe it."""
    return [item, *(part for name in tags.DESCRIBING_PARTS for part in item.part(name))]


def mentions_before(document: Document, sentence: int, item: Item) -> list[Item]:
    mentions = document.mentions(sentence)
    stop = bisect_left(mentions, item.start, key=lambda each: each.start)
    return mentions[max(0, stop - MOST_MENTIONS) : stop]


def mentions_after(document: Document, sentence: int, item: Item) -> list[Item]:
    mentions = document.mentions(sentence)
    start = bisect_left(mentions, item.end, key=lambda each: each.start)
    return mentions[start : start + MOST_MENTIONS]
