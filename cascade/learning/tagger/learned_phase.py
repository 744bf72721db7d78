"""From annotated stories to a domain's learned phase."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from attrs import evolve, frozen

from cascade.errors import InputError
from cascade.extraction.analysis import Analysis
from cascade.extraction.discourse.document import Document
from cascade.extraction.domain import Domain
from cascade.extraction.grammar import Grammar
from cascade.extraction.learned_mentions import LearnedMention, Marked, MentionFinder
from cascade.extraction.learned_templates import marked_by_rules
from cascade.extraction.tagger.finder import TaggerFinder, token_reader, with_offsets
from cascade.extraction.tagger.model import Tagger
from cascade.extraction.tagger.table import Table
from cascade.extraction.tagger.vocabulary import Vocabulary
from cascade.formats.keys.annotated import AnnotatedStory, KeyEvent, Words
from cascade.language import store
from cascade.language.tagger_file import story_digest, write_tagger
from cascade.learning.tagger.gold import Gold
from cascade.learning.tagger.locating import (
    Located,
    LocatedFill,
    Place,
    choose_places,
    occurrences,
)
from cascade.learning.tagger.training import train_tagger
from cascade.text.invisible import visible
from merger import Schema, Tally

FEWEST_STORIES = 5
_READING = 0.1
"""The share of the time that goes to analysing the stories."""
_MOST_CACHED = 4

Progress = Callable[[str, float], object]
"""Is told what is being done, and the share of the whole work that is done so far."""


@frozen
class HeldOutMentions:
    """Stands in for a tagger on its training stories, which it would otherwise find too easy."""

    mentions: Mapping[str, Sequence[LearnedMention]]
    """By the digest of a story's text, from models that did not see that story."""
    tagger: MentionFinder
    """For any other story."""

    @property
    def types(self) -> Sequence[str]:
        return self.tagger.types

    def find(self, document: Document, marked: Sequence[Marked]) -> Sequence[LearnedMention]:
        known = self.mentions.get(story_digest(document.original))
        return self.tagger.find(document, marked) if known is None else known


@frozen
class LearnedPhase:
    tagger: Tagger
    held_out: Mapping[str, Sequence[LearnedMention]]
    triggers: Tally
    fills: Tally
    """How right the held-out mentions are, by exact span."""

    def save(self, path: Path) -> None:
        write_tagger(path, self.tagger, list(self.held_out))

    def cross_validated(self, domain: Domain) -> Domain:
        """The domain, such that no training story is read by a model that was trained on it."""
        finder = HeldOutMentions(self.held_out, TaggerFinder(self.tagger, domain.grammar))
        return evolve(domain, tagger=finder)

    def lines(self) -> Iterator[str]:
        for name, tally in (("Triggers", self.triggers), ("Arguments", self.fills)):
            yield (
                f"{name}, cross-validated: F {tally.f:.1f}, "
                f"recall {tally.recall:.1f}, precision {tally.precision:.1f}"
            )


def learn_phase(
    grammar: Grammar, stories: Sequence[AnnotatedStory], progress: Progress | None = None
) -> LearnedPhase:
    """Train a tagger. The outcome is cached, so that training a policy need not repeat the work."""
    keyed = sum(bool(each.events) for each in stories)
    if keyed < FEWEST_STORIES:
        raise InputError(
            f"The learned phase needs {FEWEST_STORIES} stories with events, and these keys have "
            f"{keyed}."
        )
    progress = progress or (lambda *_: None)
    progress("Analysing the stories", 0)
    vocabulary = Vocabulary(grows=True)
    reader = token_reader(grammar, vocabulary)
    tokens, events, digests = [], [], []
    for each in stories:
        analysis = Analysis(grammar, evolve(each.story, text=visible(each.story.text)))
        document = analysis.document
        tokens.append(reader.read(document, marked_by_rules(analysis.templates())))
        events.append(
            [_located(event, each.story.text, document, grammar.schema) for event in each.events]
        )
        digests.append(story_digest(document.original))
        progress("Analysing the stories", _READING * len(tokens) / len(stories))
    # The key is all that training reads, so a new rule that changes none of it costs nothing.
    inputs = [repr((t.words, t.chunks, t.names, t.phrases, t.marks)) for t in tokens]
    inputs += [*digests, repr(events), repr(vocabulary.strings)]
    table = Table(tokens, vocabulary)
    return store.cached(
        "taggers", inputs, lambda: _trained(table, events, digests, progress), _MOST_CACHED
    )


def _trained(
    table: Table, events: Sequence[Sequence[Located]], digests: Sequence[str], progress: Progress
) -> LearnedPhase:
    done = _READING

    def advance(stage: str, share: float) -> None:
        nonlocal done
        done += share * (1 - _READING)
        progress(f"Learning {stage}", min(done, 1.0))

    gold = Gold(table, events)
    trained = train_tagger(table, gold, advance) if gold.anchors else None
    if trained is None:
        raise InputError("The keys' triggers and fills are too few, or are not in their stories.")
    by_story: list[list[LearnedMention]] = [[] for _ in digests]
    for mention in trained.held_out:
        by_story[table.story[mention.anchor]].append(with_offsets(table, mention))
    held_out = dict(zip(digests, by_story, strict=True))
    return LearnedPhase(trained.tagger, held_out, trained.triggers, trained.fills)


def places_of(words: Words, original: str, text: str) -> list[Place]:
    """Where some words of a key may be in `text`, which is the visible part of `original`."""
    if words.start is None or words.end is None:
        return list(occurrences(visible(words.text), text))
    if len(text) == len(original):
        return [(words.start, words.end)]
    return [(len(visible(original[: words.start])), len(visible(original[: words.end])))]


def _located(event: KeyEvent, original: str, document: Document, schema: Schema) -> Located:
    def places(words: Words) -> list[Place]:
        return places_of(words, original, document.original)

    declared = schema.types[event.type].slots if event.type in schema.types else {}
    closed = {name for name, slot in declared.items() if slot.type in schema.sets}
    fills = [
        (slot, fill) for slot, its in event.slots.items() if slot not in closed for fill in its
    ]
    options = [[place for words in fill for place in places(words)] for _, fill in fills]
    starts = [start for start, _, _ in document.sentences]
    # A trigger that is only a string is placed by the company that it keeps, as a fill is.
    trigger_options = list(map(places, event.triggers))
    together = choose_places([*trigger_options, *options], [], starts)
    triggers = list(filter(None, together[: len(trigger_options)]))
    chosen = choose_places(options, triggers, starts)
    return Located(
        event.type,
        triggers,
        [
            LocatedFill(slot, place, [other for other in its if other != place])
            for (slot, _), place, its in zip(fills, chosen, options, strict=True)
        ],
        [(slot, fill[0].text) for slot in sorted(closed) for fill in event.slots.get(slot, ())],
    )
