"""Pronouns and definite phrases, resolved by the grammar's `refer` statements."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from attrs import frozen

from cascade.engine.items import START, Item
from cascade.engine.pattern import Test
from cascade.engine.symbols import Verdicts
from cascade.extraction.discourse.document import Document
from cascade.extraction.discourse.salience import Salience, Trait
from cascade.text import tags

MOST_MENTIONS = 120
"""How many mentions of one sentence are searched."""
OPENING = 3
"""How many of a story's first sentences are searched by a rule that ranks names."""


@frozen
class ReferRule:
    anaphor: Verdicts
    antecedent: Verdicts
    sentences: int
    from_top: bool = False
    """Search the story's first sentences, not the latest ones."""
    subjects_only: bool = False
    """Search the subjects of the clauses before the anaphor, nearest first."""
    same_head: bool = False
    traits: tuple[Trait, ...] = ()
    """If there are any, all the names that fit are ranked, and the best is taken."""

    def order(self, here: int) -> Sequence[int]:
        """The sentences to search."""
        if self.traits and not self.from_top:
            recent = range(max(here - self.sentences, 0), here + 1)
            return [*range(min(OPENING, recent.start)), *recent]
        if self.from_top:
            return range(min(here, self.sentences) + 1)
        return range(here, max(here - self.sentences, 0) - 1, -1)

    def searched_from(self, there: int, count: int) -> range:
        """Of a story's `count` sentences, those whose anaphors may search the given one."""
        if self.from_top:
            return range(there, count if there <= self.sentences else there)
        if self.traits and there < OPENING:
            return range(there, count)
        return range(there, min(there + self.sentences + 1, count))


class Anaphora:
    def __init__(self, document: Document, rules: Sequence[ReferRule]) -> None:
        self._document = document
        self._rules = rules
        self._referents: dict[Item, Item] = {}
        self._unresolved: set[Item] = set()
        self._known_as: dict[Item, list[str]] = {}
        self._sentence_lemmas: dict[tuple[Test, int], set[str]] = {}
        self._salience = {rule.traits: Salience(document, rule.traits) for rule in rules}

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
        for rule in self._rules:
            if rule.anaphor[item.symbol]:
                candidates = self._candidates(rule, item)
                if rule.traits:
                    found = self._salience[rule.traits].best(item, candidates)
                else:
                    found = next(candidates, None)
                if found is not None:
                    return found
        return None

    def _candidates(self, rule: ReferRule, item: Item) -> Iterator[Item]:
        """Each sentence is read from its start, since a subject is the likeliest antecedent."""
        document = self._document
        lemma = document.lemma(item) if rule.same_head else None
        search = subjects_before if rule.subjects_only else mentions_before
        for sentence in rule.order(document.sentence_of(item)):
            if lemma is not None and lemma not in self._antecedent_lemmas(rule, sentence):
                continue
            for other in search(document, sentence, item):
                if (
                    rule.antecedent[other.symbol]
                    and (lemma is None or lemma in self.lemmas(other))
                    and other.core.end <= item.start
                    and (lemma is None or self._agree(item, other))
                ):
                    yield other

    def _antecedent_lemmas(self, rule: ReferRule, sentence: int) -> set[str]:
        """Most sentences have no phrase with an anaphor's head, and this shows it at once."""
        fits = rule.antecedent
        if (lemmas := self._sentence_lemmas.get((fits.test, sentence))) is None:
            phrases = [each for each in self._document.mentions(sentence) if fits[each.symbol]]
            lemmas = {lemma for each in phrases for lemma in self.lemmas(each)}
            self._sentence_lemmas[fits.test, sentence] = lemmas
        return lemmas

    def lemmas(self, item: Item) -> list[str]:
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


def subjects_before(document: Document, sentence: int, item: Item) -> Iterator[Item]:
    items = document.items(sentence)
    stop = bisect_left(items, item.start, key=START)
    for earlier in reversed(items[max(0, stop - MOST_MENTIONS) : stop]):
        if document.annotated_part(earlier, tags.OWN_VERB):
            yield earlier


def mentions_after(document: Document, sentence: int, item: Item) -> list[Item]:
    mentions = document.mentions(sentence)
    start = bisect_left(mentions, item.end, key=START)
    return mentions[start : start + MOST_MENTIONS]
