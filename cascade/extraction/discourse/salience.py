"""Chooses among the names that a definite phrase, such as "the Swiss drugmaker", could refer to.

A name scores for each word and each trait that the phrase shares with what the story calls it, and
loses for a trait on which the two differ. Salience decides the rest: recent mentions count more
than old ones, subjects more than other mentions, and the story's first name has a bonus.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from attrs import frozen

from cascade.engine.items import Item
from cascade.extraction.discourse.document import Document
from cascade.text import tags

SHARED_WORD = 3.0
SHARED_TRAIT = 6.0
DIFFERENT_TRAIT = -4.0
SUBJECT_MENTION = 3.0
OTHER_MENTION = 0.3
ANY_MENTION = 0.5
"""What a mention adds however old it is."""
FIRST_NAME = 3.0
DECAY = 0.6
"""What is left of a mention's weight after each sentence."""
MOST_NAMES = 4
"""How many of a referent's names are searched for descriptions."""


@frozen
class Trait:
    """A class of words by which two phrases can agree or differ."""

    name: str
    subclasses: frozenset[str]
    """Its values. In a class that has none, each lemma is a value."""


@frozen
class Profile:
    """What some words say of their referent."""

    words: frozenset[str]
    traits: Mapping[str, set[str]]

    def agreement(self, other: Profile) -> float:
        score = SHARED_WORD * len(self.words & other.words)
        for name in self.traits.keys() & other.traits.keys():
            score += SHARED_TRAIT if self.traits[name] & other.traits[name] else DIFFERENT_TRAIT
        return score


class Salience:
    def __init__(self, document: Document, traits: Sequence[Trait]) -> None:
        self._document = document
        self._traits = traits
        self._profiles: dict[Item, Profile] = {}

    def best(self, anaphor: Item, candidates: Iterable[Item]) -> Item | None:
        """The likeliest antecedent among named mentions, which come in the order of the text."""
        document = self._document
        here = document.sentence_of(anaphor)
        scores: dict[Item, float] = {}
        for mention in candidates:
            if names := document.same_names(mention):
                scores.setdefault(names[0], 0.0 if scores else FIRST_NAME)
                is_subject = document.annotated_part(mention, tags.OWN_VERB)
                weight = SUBJECT_MENTION if is_subject else OTHER_MENTION
                distance = here - document.sentence_of(mention)
                scores[names[0]] += ANY_MENTION + weight * DECAY**distance
        for subject in self._own_subject(anaphor):
            for name in document.same_names(subject)[:1]:
                scores.pop(name, None)
        if len(scores) > 1:
            wanted = self._profile([anaphor.core, *anaphor.part(tags.MODIFIER)])
            for name in scores:
                scores[name] += wanted.agreement(self._profile_of_name(name))
        return max(scores, key=scores.__getitem__, default=None)

    def _own_subject(self, anaphor: Item) -> list[Item]:
        """The subject of the verb whose object it is: a firm that buys "the firm" is another."""
        document = self._document
        items, at = document.position(anaphor)
        if at < 1 or items[at].core is not anaphor.core:
            return []
        if document.annotated_part(anaphor, tags.OWN_VERB):
            return []
        return document.annotated_part(items[at - 1], tags.SUBJECT)

    def _profile_of_name(self, name: Item) -> Profile:
        if name not in self._profiles:
            self._profiles[name] = self._profile(self._descriptions(name))
        return self._profiles[name]

    def _descriptions(self, name: Item) -> Iterator[Item]:
        for mention in self._document.same_names(name)[:MOST_NAMES]:
            yield mention
            phrase = self._document.enclosing(mention)
            for part in (tags.MODIFIER, *tags.DESCRIBING_PARTS):
                yield from phrase.part(part)

    def _profile(self, phrases: Iterable[Item]) -> Profile:
        words = set()
        traits: dict[str, set[str]] = defaultdict(set)
        for token in (token for phrase in phrases for token in phrase.tokens()):
            # The "Group" of a name says nothing of who "the group" is.
            if tags.CAPITALISED not in token.symbol.tags:
                words.add(self._document.lemma(token))
            for trait in self._traits:
                if trait.name in token.symbol.tags:
                    lemma = self._document.lemma(token, frozenset([trait.name]))
                    traits[trait.name] |= trait.subclasses & token.symbol.tags or {lemma}
        return Profile(frozenset(words), traits)
