"""Which proposed merges are right, going by the keys.

A merge is right if the story's templates align better with its key when it is made than when it is
refused, the rest of the story being merged as before. The difference is the label's weight. Where
the keys group mentions into events, that grouping gives the labels instead.
"""

from __future__ import annotations

from collections.abc import Iterator
from math import sqrt

from merger.policies.incremental import merge_in_order
from merger.training.cases import Case, Instance, worth
from merger.training.grouping import grouping_gains
from merger.workspace import Group


def merge_labels(case: Case, f: float) -> Iterator[Instance]:
    """By the key's grouping, or else one for each of the baseline's merges. See `worth` for `f`."""
    workspace = case.workspace
    if case.events is not None:
        gains = grouping_gains(workspace, case.events)
        # Pairs grow with the square of a story's mentions, and its share of the score does not.
        for pair, gain in gains.items():
            yield Instance(workspace.questions(*pair), gain / sqrt(len(gains)))
        return
    made: dict[tuple[Group, Group], bool] = {}

    def gate(earlier: Group, later: Group) -> bool:
        return made.setdefault((earlier, later), True)

    def outcome() -> float:
        return worth(case.tally(merge_in_order(workspace, gate)), f)

    kept = outcome()
    for pair in list(made):
        made[pair] = False
        gain = round(kept - outcome(), 6)
        made[pair] = True
        yield Instance(workspace.questions(*pair), gain)
