"""Extracted events, each with its features and whether the key says that it is right."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from attrs import evolve

from cascade.extraction.analysis import Analysis
from cascade.extraction.domain import Domain
from cascade.extraction.event_features import EventFeatures, features_of
from cascade.extraction.extractor import Extractor
from cascade.extraction.offsets import relocated
from cascade.extraction.result import Result
from cascade.formats.flat import flat_table
from cascade.scoring.event_keys import RealEvent
from cascade.scoring.event_matching import RowMatcher
from cascade.scoring.keyed import Keyed
from cascade.scoring.verdicts import Counts, Pairing
from cascade.text.invisible import visible
from cascade.text.story import Story
from merger import Baseline, Policy, Template, analysis_of
from merger.training.cases import Case, Trained

RIGHT_SHARE = 2 / 3
"""Of an event's scored fills, for the event to count as right."""

Output: TypeAlias = tuple[Analysis, Result]
Judge: TypeAlias = Callable[[Result], Sequence[bool]]
"""Says whether each event of a result is right."""


class Example(NamedTuple):
    story: str
    features: EventFeatures
    is_right: bool


def examples_of(outputs: Iterable[Output], judge: Judge) -> list[Example]:
    examples = []
    for analysis, result in outputs:
        if result.events:
            story = result.story
            features = features_of(analysis.document, story.title, result.events, result.decisions)
            judged = zip(features, judge(result), strict=True)
            examples += [Example(story.id, *each) for each in judged]
    return examples


def extracted(domain: Domain, policy: Policy, stories: Iterable[Story]) -> Iterator[Output]:
    """The output of a policy that was not trained on these stories."""
    extractor = Extractor(domain, policy)
    for story in stories:
        story.check_length()
        analysis = Analysis(domain.grammar, evolve(story, text=visible(story.text)), domain.tagger)
        yield analysis, extractor.merge(analysis)


def out_of_fold(domain: Domain, cases: Sequence[Case], trained: Trained) -> Iterator[Output]:
    """Each story's output under a policy that was trained on the other folds."""
    for number, case in enumerate(cases):
        analysis = analysis_of(case.workspace.text)
        assert isinstance(analysis, Analysis), "A case is made from an analysis."
        if trained.policy.is_empty:
            yield analysis, Extractor(domain, Baseline()).merge(analysis)
        elif trained.templates:
            events = analysis.events(trained.templates[number])
            yield analysis, Result(analysis.story, events=events)
        elif trained.fold_policies:
            yield analysis, Extractor(domain, trained.fold_policies[number]).merge(analysis)


def judge_by_fills(keyed: Keyed) -> Judge:
    """An event is right if it is aligned with one in the key, and enough of its fills are right."""
    stories, metric = {story.id: story for story in keyed.stories}, keyed.metric

    def judge(result: Result) -> list[bool]:
        story = stories[result.story.id]
        events = (result if story.text == result.story.text else relocated(result, story)).events
        scored = metric.score(story.id, keyed.keys[story.id], metric.answer(events))
        return [_is_right(number, event, scored.pairings) for number, event in enumerate(events)]

    return judge


def _is_right(number: int, event: Template, pairings: Sequence[Pairing]) -> bool:
    own = [pairing for pairing in pairings if pairing.event == number]
    if all(pairing.key is None for pairing in own):
        return False
    # A nested object has a pairing of its own, which names no event.
    fills = {fill for _, fill in event.walk()}
    nested = (
        v for each in pairings if each.event is None for v in each.verdicts if v.fill in fills
    )
    verdicts = [*(verdict for pairing in own for verdict in pairing.verdicts), *nested]
    tally = Counts(**Counter[str](verdict.outcome for verdict in verdicts)).tally
    return tally.right >= RIGHT_SHARE * tally.actual


def judge_by_real_events(domain: Domain, events: Sequence[RealEvent]) -> Judge:
    """A row is right if it matches a real event that its story tells of."""
    matcher, table = RowMatcher(domain), flat_table(domain)
    matcher.columns(events)  # This refuses another domain's key.
    by_story: dict[str, list[RealEvent]] = {}
    for event in events:
        for story in {*event.stories, *event.mentions}:
            by_story.setdefault(story, []).append(event)

    def judge(result: Result) -> list[bool]:
        matches = matcher.match(table.rows(result), by_story.get(result.story.id, ()))
        return [match is not None for match in matches]

    return judge
