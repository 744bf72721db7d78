"""Stories together with their keys, as testing and training need them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from cascade.errors import InputError
from cascade.extraction.domain import Domain
from cascade.formats import read_stories
from cascade.formats.keys.annotated import AnnotatedStory, KeyEvent
from cascade.formats.readers.stories import Input
from cascade.scoring.key_events import muc_events
from cascade.scoring.metric import Metric
from cascade.scoring.metrics import PathLike, all_key_files, metric_and_keys
from cascade.scoring.report import few
from cascade.scoring.spans import SpanMetric
from cascade.text.story import Story


@frozen
class Keyed:
    metric: Metric[Any]
    stories: Sequence[Story]
    """Those that have a key."""
    keys: Mapping[str, Any]
    warnings: Sequence[str]
    read_muc_events: Callable[[], Mapping[str, Sequence[KeyEvent]]] | None = None
    """Reads MUC keys again as events, which only learning needs."""

    def annotated(self) -> list[AnnotatedStory]:
        """Each story with its events, whatever the form of the keys.

        Types and slots have the schema's spelling. The slots of nested templates are left out.
        """
        if self.read_muc_events:
            events = self.read_muc_events()
        else:
            events = {
                s.id: list(map(_flat, self.keys[s.id].annotated.events)) for s in self.stories
            }
        return [AnnotatedStory(story, events[story.id]) for story in self.stories]


def _flat(event: KeyEvent) -> KeyEvent:
    return evolve(event, slots={name: its for name, its in event.slots.items() if "." not in name})


def _all_muc_events(domain: Domain, files: Iterable[Path]) -> dict[str, list[KeyEvent]]:
    return {story: its for file in files for story, its in muc_events(domain, file).items()}


def read_keyed(domain: Domain, texts: Iterable[Input], keys: Iterable[PathLike]) -> Keyed:
    """Annotated stories need no `texts`. If there are some, they choose the stories to use."""
    texts, files = list(texts), all_key_files(keys)
    stories = list(read_stories(*texts))
    metric, answers = metric_and_keys(domain, files, texts=stories)
    is_annotated = isinstance(metric, SpanMetric)
    if is_annotated:
        # Offsets count the characters of the key's own text.
        own = {id: key.annotated.story for id, key in answers.stories.items()}
        stories = [own.get(story.id, story) for story in stories] if texts else list(own.values())
    elif not texts:
        raise InputError("MUC keys need their stories: give --texts too.")
    ids = Counter(story.id for story in stories)
    if repeated := [id for id, count in ids.items() if count > 1 and id in answers.stories]:
        raise InputError(f"These ids are each on several stories: {few(repeated)}.")
    unkeyed = [id for id in ids if id not in answers.stories]
    textless = [id for id in answers.stories if id not in ids]
    if len(unkeyed) == len(ids):
        raise InputError(
            "The keys do not match the texts. "
            f"The stories are {few(unkeyed) or 'none'}; the keys are for {few(textless) or 'none'}."
        )
    warnings = [f"warning: {problem}" for problem in answers.warnings]
    for what, left_out in (("stories have no key", unkeyed), ("keys have no story", textless)):
        if left_out:
            warnings.append(f"warning: these {what}, and are left out: {few(left_out)}")
    keyed = [story for story in stories if story.id in answers.stories]
    read_events = None if is_annotated else partial(_all_muc_events, domain, files)
    return Keyed(metric, keyed, answers.stories, warnings, read_events)
