"""One story on its way through the early phases. A sentence is analysed when first asked for."""

from __future__ import annotations

import datetime
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, islice

from attrs import frozen

from cascade.engine.items import START, Item
from cascade.engine.phrases import PhrasePhase, apply_all
from cascade.extraction.discourse.aliases import Aliases, link_names
from cascade.extraction.discourse.annotation import Annotator
from cascade.extraction.discourse.name_kinds import Group, NameClassifier
from cascade.text import tags
from cascade.text.case import CaseRestorer
from cascade.text.front_matter import FrontMatter
from cascade.text.headlines import below_headline
from cascade.text.invisible import visible
from cascade.text.sentences import sentences
from cascade.text.spelling import plain, single_spaced
from cascade.text.tokens import Tokenizer

LONGEST_HEADLINE = 300
"""In characters. The rest of a longer one is not read."""


@frozen
class Analyser:
    """The compiled early phases."""

    tokenizer: Tokenizer
    preprocess: Sequence[PhrasePhase]
    aliases: Aliases
    name_classifier: NameClassifier | None
    later: Sequence[PhrasePhase]
    annotator: Annotator
    restorer: CaseRestorer | None
    reads_headlines: bool


class Document:
    """All offsets here are into `original`, which is the text without invisible characters."""

    def __init__(
        self,
        analyser: Analyser,
        text: str,
        date: datetime.date | None = None,
        *,
        title: str = "",
        with_headline: bool = False,
    ) -> None:
        text = visible(text)
        with_headline = with_headline or analyser.reads_headlines
        self.analyser = analyser
        self.lexicon = analyser.tokenizer.lexicon
        self.original = text
        self.text = plain(text)
        self.date = date
        body = below_headline(self.text, FrontMatter(analyser.tokenizer, analyser.preprocess))
        self._title = title or text[:body]
        self.unread = "" if with_headline else text[:body]
        """The headline, so that a story has the same facts with it and without."""
        above = sentences(self.text[:body], self.lexicon) if with_headline else ()
        self._above, self._body = list(above), body
        self.lead = 0 if analyser.reads_headlines else len(self._above)
        """The sentence that a rule's reach is counted from. A headline does not shorten it."""
        self._preprocessed_alone: dict[int, list[Item]] = {}
        self._items: dict[int, list[Item]] = {}
        self._mentions: dict[int, list[Item]] = {}
        self._dropped: list[Item] = []
        self._annotated_parts: dict[tuple[Item, str], list[Item]] = {}
        self._largest: dict[Item, dict[Item, Item]] = {}

    @cached_property
    def sentences(self) -> list[tuple[int, int, int]]:
        """The start, end and paragraph number of each sentence."""
        return self.first_sentences(None)

    def first_sentences(self, count: int | None) -> list[tuple[int, int, int]]:
        """The first of `sentences`, found without splitting the rest of the story."""
        paragraph = self._above[-1][2] + 1 if self._above else 0
        below = sentences(self.text[self._body :].rjust(len(self.text)), self.lexicon, paragraph)
        return list(islice(chain(self._above, below), count))

    @cached_property
    def _starts(self) -> list[int]:
        return [start for start, _, _ in self.sentences]

    @property
    def as_read(self) -> str:
        """The original text with spaces in place of what is not read, so that offsets hold."""
        return self.original[len(self.unread) :].rjust(len(self.original))

    @cached_property
    def headline(self) -> Document:
        """The title, or else the first line above the text, as a story of its own."""
        line = self._title.strip().partition("\n")[0][:LONGEST_HEADLINE]
        return Document(self.analyser, line, self.date)

    def tokens(self, sentence: int) -> list[Item]:
        start, end, _ = self.sentences[sentence]
        return self.analyser.tokenizer.tokens(self._cased, start, end)

    @cached_property
    def _cased(self) -> str:
        restorer = self.analyser.restorer
        return restorer.restored(self.text, self.sentences) if restorer else self.text

    def preprocessed_alone(self, sentences: Sequence[int]) -> list[list[Item]]:
        """Sentences after `preprocess`. Their names may yet gain tags from the whole story."""
        known = self._preprocessed_alone
        if wanted := [sentence for sentence in sentences if sentence not in known]:
            made = apply_all(self.analyser.preprocess, map(self.tokens, wanted), self._dropped)
            known.update(zip(wanted, made, strict=True))
        return [known[sentence] for sentence in sentences]

    @cached_property
    def _preprocessed(self) -> tuple[list[list[Item]], dict[Item, list[Item]]]:
        # All sentences at once, since a name anywhere can say what a short name is.
        story = self.preprocessed_alone(range(len(self.sentences)))
        names = [item for items in story for item in items if tags.NAME in item.symbol.tags]
        groups = link_names(names, self.text, self.analyser.aliases, self.lexicon)
        if classifier := self.analyser.name_classifier:
            classifier.classify(story, _distinct(groups), self._cased)
        return story, groups

    @property
    def name_groups(self) -> list[Group]:
        """The names of each thing that the story names, fullest first."""
        return _distinct(self._preprocessed[1])

    def preprocessed(self, sentence: int) -> list[Item]:
        return self._preprocessed[0][sentence]

    def same_names(self, item: Item) -> list[Item]:
        """The names of what a phrase names, fullest first; none if its head is not a name."""
        groups = self._preprocessed[1]
        while item not in groups:
            if not (item.children and item.division.inherits):
                return []
            item = item.children[item.division.head]
        return groups[item]

    def items(self, sentence: int) -> list[Item]:
        """The sentence as the domain phase sees it."""
        if sentence not in self._items:
            self.analyse([sentence])
        return self._items[sentence]

    def analyse(self, sentences: Iterable[int]) -> None:
        """Gets sentences ready for `items`. Several at once take less time than one by one."""
        wanted = [sentence for sentence in sentences if sentence not in self._items]
        analysed = apply_all(self.analyser.later, map(self.preprocessed, wanted), self._dropped)
        for items in analysed:
            self.analyser.annotator.annotate(items)
        self._items.update(zip(wanted, analysed, strict=True))

    def mentions(self, sentence: int) -> list[Item]:
        """The sentence's items, each followed by the phrases inside it."""
        if (found := self._mentions.get(sentence)) is None:
            found = self._mentions[sentence] = []
            for item in self.items(sentence):
                found.append(item)
                if item.children:
                    item.add_inner(found)
        return found

    def sentence_of(self, item: Item) -> int:
        return bisect_right(self._starts, item.start) - 1

    def sentence_at(self, offset: int) -> int:
        """The last sentence that starts at or before an offset, or -1."""
        return bisect_right(self._starts, offset) - 1

    def position(self, item: Item) -> tuple[list[Item], int]:
        """The items of a phrase's sentence, and the index of the one in which it ends, or -1."""
        items = self.items(self.sentence_of(item))
        return items, bisect_right(items, item.end - 1, key=START) - 1

    def annotated_part(self, item: Item, name: str) -> list[Item]:
        """A part that the annotate phase gives. A phrase inside a larger one has none."""
        if (found := self._annotated_parts.get((item, name))) is None:
            items, at = self.position(item)
            is_whole = at >= 0 and (items[at] is item or items[at].core is item.core)
            found = self.analyser.annotator.part(items, at, name) if is_whole else []
            self._annotated_parts[item, name] = found
        return found

    def set_aside(self, sentences: range) -> list[Item]:
        """The phrases that rules took out of some sentences and gave tags to, in text order."""
        self.analyse(sentences)
        tagged = (item for item in self._dropped if item.symbol.tags)
        return sorted((item for item in tagged if self.sentence_of(item) in sentences), key=START)

    def set_aside_after(self, item: Item, passing: frozenset[str]) -> list[Item]:
        """What preprocessing set aside between a phrase and the next word with none of the tags."""
        sentence = self.sentence_of(item)
        items = self.preprocessed(sentence)
        at = bisect_left(items, item.end, key=START)
        while at < len(items) and not passing.isdisjoint(items[at].symbol.tags):
            at += 1
        end = items[at].start if at < len(items) else self.sentences[sentence][1]
        aside = self._dropped_in_order
        return aside[bisect_left(aside, item.end, key=START) : bisect_left(aside, end, key=START)]

    @cached_property
    def _dropped_in_order(self) -> list[Item]:
        return sorted((item for item in self._dropped if item.symbol.tags), key=START)

    def enclosing(self, item: Item) -> Item:
        """The largest phrase that has the same head."""
        items = self.items(self.sentence_of(item))
        at = bisect_right(items, item.start, key=START) - 1
        if at < 0:
            return item
        if (by_core := self._largest.get(items[at])) is None:
            inside = reversed(items[at].phrases())
            by_core = self._largest[items[at]] = {each.core: each for each in inside}
        return by_core.get(item.core, item)

    def spelling(self, item: Item) -> str:
        return single_spaced(self.original[item.start : item.end])

    def bracketed(self, sentence: int) -> str:
        """The sentence with each phrase in brackets, and the rule that made it."""
        return " ".join(
            f"[{self.spelling(item)}]{item.rule}" if item.children else self.spelling(item)
            for item in self.items(sentence)
        )

    def lemma(self, item: Item, among: frozenset[str] = frozenset()) -> str:
        core = item.core
        if core.children:
            return " ".join(self.lemma(token, among) for token in core.tokens())
        return self.lexicon.lemmas[self.text[core.start : core.end], item.symbol, among]


def _distinct(groups: dict[Item, list[Item]]) -> list[Group]:
    return [group for name, group in groups.items() if group[0] is name]
