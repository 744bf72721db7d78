"""Stories together with their keys, as testing and training need them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import frozen

from cascade.errors import InputError
from cascade.extraction.domain import Domain
from cascade.formats import read_stories
from cascade.formats.readers.stories import Input
from cascade.scoring.metric import Metric
from cascade.scoring.metrics import PathLike, metric_for, read_keys
from cascade.scoring.report import few
from cascade.text.story import Story


@frozen
class Keyed:
    metric: Metric[Any]
    stories: Sequence[Story]
    """Those that have a key."""
    keys: Mapping[str, Any]
    warnings: Sequence[str]


def read_keyed(domain: Domain, texts: Iterable[Input], keys: Iterable[PathLike]) -> Keyed:
    metric = metric_for(domain)
    answers = read_keys(metric, keys)
    stories = list(read_stories(*texts))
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
    return Keyed(metric, keyed, answers.stories, warnings)
