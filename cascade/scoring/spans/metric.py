"""The span metric. Its headline counts an argument only if it is in the right event."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cascade.errors import InputError, Place
from cascade.extraction.domain import Domain
from cascade.formats.keys.annotated import AnnotatedStory
from cascade.formats.keys.annotated_names import slot_paths
from cascade.formats.keys.annotated_reader import holds_json, read_annotated
from cascade.scoring.assignment import assign
from cascade.scoring.metric import ALL_TEMPLATES, Answers, check_size
from cascade.scoring.spans.facts import (
    Event,
    Fact,
    Facts,
    Match,
    annotated_event,
    extracted_event,
    match,
)
from cascade.scoring.verdicts import Counts, Outcome, Pairing, StoryScore, Verdict, summed
from cascade.text.story import Story
from merger import Tally, Template, Text

TRIGGER_IDENTIFICATION = "TRIGGER IDENTIFICATION"
TRIGGER_CLASSIFICATION = "TRIGGER CLASSIFICATION"
ARGUMENT_IDENTIFICATION = "ARGUMENT IDENTIFICATION"
ARGUMENT_CLASSIFICATION = "ARGUMENT CLASSIFICATION"
_NO_FACTS = Facts((), "")
_NO_MATCH = Match(())


class SpanAnswer(NamedTuple):
    events: Sequence[Event] = ()
    annotated: AnnotatedStory | None = None
    """What it was read from, if it is not a result."""
    indexed: Sequence[Facts] = ()
    """The arguments of each annotated event, indexed once because a key is used many times."""

    @property
    def text(self) -> str:
        return self.annotated.story.text if self.annotated else ""


_EMPTY = SpanAnswer()


class SpanMetric:
    """Scores triggers and arguments by their offsets. `docs/keys.md` defines each row."""

    def __init__(self, domain: Domain, texts: Mapping[str, Story] | None = None) -> None:
        """`texts` are the stories, by id, of keys that do not carry their own."""
        self.schema = domain.schema
        self.signature = f"metric:spans|domain:{domain.name}|articles:ignored"
        self._texts = dict(texts or {})
        self._types: set[str] = set()

    @property
    def rows(self) -> Sequence[Sequence[str]]:
        """The slots and triggers of the types that have been met, and then the summaries."""
        types = [name for name in self.schema.types if name in self._types]
        slots = [f"{name}.{path}" for name in types for path in slot_paths(self.schema, name)]
        triggers = [TRIGGER_IDENTIFICATION, TRIGGER_CLASSIFICATION]
        arguments = [ARGUMENT_IDENTIFICATION, ARGUMENT_CLASSIFICATION]
        by_type = [f"{name} trigger" for name in types]
        return [slots, by_type, [*triggers, *arguments], [ALL_TEMPLATES]]

    def read(self, path: str | os.PathLike[str], *, is_key: bool) -> Answers[SpanAnswer]:
        if not holds_json(path):
            message = "This must be JSON Lines, because a key is made of annotated stories."
            raise InputError(message, Place(os.fspath(path)))
        answers = {}
        for each in read_annotated(path, self.schema, self._texts):
            story, sizes = each.story, Counter(event.type for event in each.events)
            check_size(max(sizes.values(), default=0), story.id, path)
            self._types.update(sizes)
            self._texts.setdefault(story.id, story)
            events = [annotated_event(event) for event in each.events]
            indexed = [Facts(event.arguments, story.text) for event in events]
            answers[story.id] = SpanAnswer(events, each, indexed)
        return Answers(answers)

    def answer(self, events: Sequence[Template]) -> SpanAnswer:
        self._types.update(event.type for event in events)
        return SpanAnswer([extracted_event(event) for event in events])

    def strings(self, key: SpanAnswer) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for fact in (fact for event in key.events for fact in event.arguments):
            found.setdefault(fact.label.rpartition(".")[2].lower(), set()).update(fact.values)
        return found

    def tally(self, key: SpanAnswer | None, response: SpanAnswer | None) -> Tally:
        return _Alignment(key or _EMPTY, response or _EMPTY).tally()

    def score(self, story: str, key: SpanAnswer | None, response: SpanAnswer | None) -> StoryScore:
        key, response = key or _EMPTY, response or _EMPTY
        alignment = _Alignment(key, response)
        pairings = list(alignment.pairings())
        rows = _mention_rows(key.events, response.events, alignment.text)
        rows[ALL_TEMPLATES] = _counts([v for each in pairings for v in each.verdicts])
        return StoryScore(story, alignment.tally(), rows, pairings, alignment.text)


class _Alignment:
    """The one-to-one pairing of events that gets the most arguments right."""

    def __init__(self, key: SpanAnswer, response: SpanAnswer) -> None:
        self.text = key.text or response.text
        self._key, self._response = key, response
        self._given = [Facts(event.arguments, self.text) for event in response.events]
        self._matches: dict[tuple[int, int], Match] = {}
        weights: dict[int, dict[int, int]] = {}
        # Repeats only break ties, so that the score does not depend on the events' order.
        scale = 1 + sum(map(len, self._given))
        for row, wanted in enumerate(key.events):
            for column, given in enumerate(response.events):
                if wanted.type == given.type:
                    found = match(key.indexed[row], self._given[column])
                    if found.pairs:
                        self._matches[row, column] = found
                        weight = scale * len(found.pairs) + len(found.repeats)
                        weights.setdefault(row, {})[column] = weight
        self._partners = assign(weights)

    def tally(self) -> Tally:
        matches = [self._matches[pair] for pair in self._partners.items()]
        right = sum(len(each.pairs) for each in matches)
        actual = sum(map(len, self._given)) - sum(len(each.repeats) for each in matches)
        return Tally(right, sum(map(len, self._key.indexed)), right, actual)

    def pairings(self) -> Iterator[Pairing]:
        for row, (event, wanted) in enumerate(
            zip(self._key.events, self._key.indexed, strict=True)
        ):
            if (column := self._partners.get(row)) is None:
                missed = _verdicts(wanted, _NO_FACTS, _NO_MATCH, self.text)
                yield Pairing(event.type, str(row + 1), None, missed)
            else:
                found = _verdicts(
                    wanted, self._given[column], self._matches[row, column], self.text
                )
                yield Pairing(event.type, str(row + 1), str(column + 1), found, column)
        paired = set(self._partners.values())
        for column, event in enumerate(self._response.events):
            if column not in paired:
                spurious = _verdicts(_NO_FACTS, self._given[column], _NO_MATCH, self.text)
                yield Pairing(event.type, None, str(column + 1), spurious, column)


def _verdicts(key: Facts, response: Facts, found: Match, text: str) -> list[Verdict]:
    def shown(fact: Fact | None) -> str:
        if fact is None:
            return ""
        if fact.span is None:
            return " / ".join(fact.values)
        quoted = " ".join(text[fact.span[0] : fact.span[1]].split())
        # A date or a member of a closed set is not spelt as its evidence is.
        is_coded = fact.fill is not None and not isinstance(fact.fill.value, Text)
        return quoted if quoted and not is_coded else " / ".join(fact.values)

    def verdict(outcome: Outcome, wanted: Fact | None, given: Fact | None) -> Verdict:
        fact = given or wanted
        assert fact is not None
        return Verdict(fact.label, outcome, shown(wanted), shown(given), fact.fill, fact.span)

    partners = dict(found.pairs)
    used = found.repeats.union(partners.values())
    verdicts = [
        verdict("cor", fact, response.facts[partners[n]])
        if n in partners
        else verdict("mis", fact, None)
        for n, fact in enumerate(key.facts)
    ]
    return verdicts + [
        verdict("spu", None, f) for n, f in enumerate(response.facts) if n not in used
    ]


def _counts(verdicts: Sequence[Verdict]) -> Counts:
    return Counts(**Counter[str](verdict.outcome for verdict in verdicts))


def _mention_rows(key: Sequence[Event], response: Sequence[Event], text: str) -> dict[str, Counts]:
    """The rows that take no account of how mentions are grouped into events."""

    def by_label(sides: Sequence[Sequence[Fact]]) -> dict[str, Counts]:
        wanted, given = (Facts(side, text) for side in sides)
        groups: dict[str, list[Verdict]] = {}
        for verdict in _verdicts(wanted, given, match(wanted, given), text):
            groups.setdefault(verdict.slot, []).append(verdict)
        return {label: _counts(its) for label, its in groups.items()}

    triggers = [[fact for event in side for fact in event.triggers] for side in (key, response)]
    arguments = [[fact for event in side for fact in event.arguments] for side in (key, response)]
    if key and not triggers[0]:
        # The key does not mark triggers, so those of the response are neither right nor wrong.
        triggers = [[], []]
    untyped = [[fact._replace(label="") for fact in side] for side in triggers]
    slotless = [[f._replace(label=f.label.partition(".")[0]) for f in side] for side in arguments]
    by_type, by_slot = by_label(triggers), by_label(arguments)
    return {
        **by_slot,
        **{f"{name} trigger": counts for name, counts in by_type.items()},
        TRIGGER_IDENTIFICATION: summed(by_label(untyped).values()),
        TRIGGER_CLASSIFICATION: summed(by_type.values()),
        ARGUMENT_IDENTIFICATION: summed(by_label(slotless).values()),
        ARGUMENT_CLASSIFICATION: summed(by_slot.values()),
    }
