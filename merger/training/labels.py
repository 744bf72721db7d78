"""Which proposed merges are right, going by the keys.

A merge is right if the story's templates align better with its key when it is made than when it is
refused, the rest of the story being merged as before. The difference is the label's weight.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from merger.classifiers import Features
from merger.incremental import Gate, merge_in_order
from merger.training.cases import Case, worth
from merger.workspace import Group


class Instance(NamedTuple):
    features: Features
    gain: float
    """What saying yes is worth. Its sign is the label and its size the weight."""


class Proposal(NamedTuple):
    earlier: Group
    later: Group
    instance: Instance


def proposals(case: Case, f: float, gate: Gate | None = None) -> Iterator[Proposal]:
    """Each merge that the incremental merger asks about, under `gate` or else as the baseline."""
    story = case.story
    asked: dict[tuple[Group, Group], bool] = {}

    def usual(earlier: Group, later: Group) -> bool:
        if (earlier, later) not in asked:
            asked[earlier, later] = gate is None or gate(earlier, later)
        return asked[earlier, later]

    kept = worth(case.tally(merge_in_order(story, usual)), f)
    for pair, made in list(asked.items()):
        asked[pair] = not made
        changed = worth(case.tally(merge_in_order(story, usual)), f)
        asked[pair] = made
        gain = round(kept - changed if made else changed - kept, 6)
        yield Proposal(*pair, Instance(story.questions(*pair), gain))
