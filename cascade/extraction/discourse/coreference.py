"""All the phrases of a story that refer to the same thing as a given one."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from cascade.engine.items import Item
from cascade.extraction.discourse.anaphora import Anaphora, ReferRule
from cascade.extraction.discourse.document import Document
from cascade.extraction.discourse.referrers import Referrers
from cascade.text import tags
from merger import Mention, MentionKind

MOST_OF_A_KIND = 100
"""How many names of one entity are given, and how many noun groups. Each fill repeats them."""
_PHRASES = frozenset([tags.NOUN_GROUP, tags.NAME])
_NOT_NOMINALS = frozenset([tags.NAME, tags.PRONOUN])
_NOT_ENTITIES = frozenset([tags.PRONOUN, tags.DATE, tags.TIME, *tags.AMOUNTS])


class Coreference:
    """Groups a story's phrases by the grammar's `alias` and `refer` statements."""

    def __init__(self, document: Document, rules: Sequence[ReferRule]) -> None:
        self._document = document
        self._rules = rules
        # The rules' own resolver is left alone, since what it remembers bears on its answers.
        self._anaphora = Anaphora(document, rules)
        self._by_sentence: dict[int, tuple[list[int], dict[int, Item]]] = {}
        self._by_referent: dict[Item, dict[Item, Mention]] = {}

    def phrase_at(self, start: int, end: int) -> Item | None:
        """The name or noun group that a stretch of the text stands for, if its head is there."""
        offsets, phrases = self._heads(self._document.sentence_at(start))
        # A name's head starts at its title, which may be before the stretch.
        near = offsets[max(bisect_right(offsets, start) - 1, 0) : bisect_left(offsets, end)]
        heads = ((phrases[at], _head_words(phrases[at])) for at in near)
        inside = (phrase for phrase, head in heads if head.start < end and start < head.end)
        return max(inside, key=lambda phrase: phrase.end - phrase.start, default=None)

    def phrase_headed_at(self, offset: int) -> Item | None:
        """The name or noun group whose head starts at an offset."""
        return self._heads(self._document.sentence_at(offset))[1].get(offset)

    def _heads(self, sentence: int) -> tuple[list[int], dict[int, Item]]:
        """Where a sentence's heads start, in order, and the largest phrase with each head."""
        if sentence not in self._by_sentence:
            items = self._document.mentions(sentence) if sentence >= 0 else []
            phrases = {item.core.start: item for item in reversed(items) if _is_entity(item)}
            self._by_sentence[sentence] = sorted(phrases), phrases
        return self._by_sentence[sentence]

    def mention(self, phrase: Item) -> Mention:
        """A name without its titles, or a noun group without the phrases attached to it."""
        if tags.NAME in phrase.core.symbol.tags:
            return self._mention(_head_words(phrase), "name")
        return self._mention(_basic_group(phrase), "nominal")

    def mentions(self, phrase: Item) -> dict[Item, Mention]:
        """The mentions of what a phrase refers to, by their heads."""
        referent = self._anaphora.referent(phrase)
        if referent not in self._by_referent:
            names = self._document.same_names(referent)[:MOST_OF_A_KIND]
            anaphors = self._anaphors(referent)[:MOST_OF_A_KIND]
            phrases = [referent, *map(self._document.enclosing, names), *anaphors]
            self._by_referent[referent] = dict(self._mentions_in(phrases))
        return dict(self._mentions_in([phrase])) | self._by_referent[referent]

    def _mentions_in(self, phrases: Sequence[Item]) -> Iterator[tuple[Item, Mention]]:
        for each in phrases:
            if _is_entity(each):
                yield each.core, self.mention(each)
                for acronym in self._acronyms_inside(each.core):
                    yield acronym, self._mention(acronym, "name")
            for part in tags.DESCRIBING_PARTS:
                for description in each.part(part):
                    yield description.core, self._mention(description, "description")

    def _acronyms_inside(self, name: Item) -> Iterator[Item]:
        """A rule may make one name of "Harbor Board (HB)", and capture the bare name without it."""
        text, bare = self._document.text, _head_words(name)
        for child in name.children:
            if child.start > bare.end and text[child.start - 1] in "([":
                yield child

    @cached_property
    def _referrers(self) -> Referrers:
        return Referrers(self._document, self._rules, self._anaphora)

    def _anaphors(self, referent: Item) -> list[Item]:
        """The noun groups that refer to an earlier phrase."""
        return [
            item
            for item in self._referrers.of(referent)
            if _NOT_NOMINALS.isdisjoint(item.symbol.tags) and self._agree(item, referent)
        ]

    def _agree(self, anaphor: Item, referent: Item) -> bool:
        """Whether the two have the same number, and the anaphor brings in no name of its own.

        The `refer` statements are looser, since a rule asks only about a phrase that it matched.
        """
        if (tags.PLURAL in anaphor.symbol.tags) != (tags.PLURAL in referent.symbol.tags):
            return False
        spelling = self._document.spelling
        names = (each for each in _basic_group(anaphor).phrases() if tags.NAME in each.symbol.tags)
        return all(spelling(name) in spelling(referent) for name in names)

    def _mention(self, item: Item, kind: MentionKind) -> Mention:
        return Mention(item.start, item.end, self._document.spelling(item), kind)


def _is_entity(item: Item) -> bool:
    its = item.symbol.tags
    return not _PHRASES.isdisjoint(its) and _NOT_ENTITIES.isdisjoint(its)


def _head_words(item: Item) -> Item:
    """The head noun, or the name without its titles."""
    core = item.core
    return (core.part(tags.BARE_NAME) or [core])[0]


def _basic_group(item: Item) -> Item:
    """The smallest noun group that has the same head."""
    group = item
    while item.children and item.division.inherits:
        item = item.children[item.division.head]
        if tags.NOUN_GROUP in item.symbol.tags:
            group = item
    return group
