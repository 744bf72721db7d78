"""Compares what an edited grammar extracts with what the saved one does, story by story."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from attrs import frozen

from cascade.authoring.explaining.trace import summary
from cascade.errors import CascadeError, StoryError
from cascade.page.view_model import Data
from cascade.scoring.metric import Metric
from cascade.scoring.metrics import metric_and_keys
from cascade.text.story import Story
from cascade.workbench.rules.trial import Trial
from merger import Tally, tallied


class Keys:
    """The keys as a trial's schema reads them. There may be none, or they may be unreadable."""

    def __init__(self, trial: Trial, paths: Sequence[Path], stories: Sequence[Story]) -> None:
        self.problem = ""
        self._metric: Metric[Any] | None = None
        try:
            if paths:
                self._metric, self._keys = metric_and_keys(
                    trial.extractor.domain, paths, texts=stories
                )
        except CascadeError as error:
            self.problem = str(error)

    def tally(self, story: Story, events: Sequence[Any]) -> Tally | None:
        if not self._metric or story.id not in self._keys.stories:
            return None
        key = self._keys.stories[story.id]
        return self._metric.score(story.id, key, self._metric.answer(events)).tally


@frozen
class Outcome:
    """What one grammar makes of one story."""

    events: Counter[str]
    tally: Tally | None
    """`None` if the story has no key."""
    failure: str


def outcome(trial: Trial, keys: Keys, story: Story) -> Outcome:
    result = trial.result(story)
    if isinstance(result, StoryError):
        return Outcome(Counter(), keys.tally(story, ()), str(result))
    return Outcome(Counter(map(summary, result.events)), keys.tally(story, result.events), "")


def totals(outcomes: Sequence[Outcome]) -> Data:
    tallies = [each.tally for each in outcomes if each.tally is not None]
    found: Data = {"events": sum(each.events.total() for each in outcomes), "keyed": len(tallies)}
    if tallies:
        total = tallied(tallies)
        found |= {"recall": total.recall, "precision": total.precision, "f": total.f}
    return found


def change(story: Story, before: Outcome, after: Outcome) -> Data | None:
    """The events that an edit gains and loses in a story, or `None` if they are the same."""
    if before.events == after.events:
        return None
    return {
        "story": story.id,
        "gained": list((after.events - before.events).elements()),
        "lost": list((before.events - after.events).elements()),
        "f": None if None in (before.tally, after.tally) else _f(after) - _f(before),
    }


def _f(outcome: Outcome) -> float:
    return outcome.tally.f if outcome.tally else 0
