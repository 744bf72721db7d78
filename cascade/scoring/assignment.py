"""The best one-to-one pairing of two sets, by the Hungarian method, in cubic time at worst."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf


def assign(weights: Mapping[int, Mapping[int, int]]) -> dict[int, int]:
    """Each paired row's column, for the greatest total.

    Rows and columns are not negative. Only pairs that have a weight, which is positive, are made.
    """
    owners: dict[int, int] = {}
    slack: dict[int, int] = {}
    prices: dict[int, int] = {}
    waiting = []
    for row, its in weights.items():
        if its:
            slack[row] = best = max(its.values())
            for column, weight in its.items():
                if weight == best and column not in owners:
                    owners[column] = row
                    break
            else:
                waiting.append(row)
    for row in waiting:
        _augment(row, weights, owners, slack, prices)
    return {row: column for column, row in owners.items() if column >= 0}


def _augment(
    start: int,
    weights: Mapping[int, Mapping[int, int]],
    owners: dict[int, int],
    slack: dict[int, int],
    prices: dict[int, int],
) -> None:
    """Seat a row along the cheapest chain of moves. The column `~row` leaves a row unpaired."""
    frontier: dict[int, int] = {}
    settled: dict[int, int] = {}
    before: dict[int, int | None] = {}
    row, distance = start, 0
    via: int | None = None
    while True:
        for column, weight in (*weights[row].items(), (~row, 0)):
            cost = distance + slack[row] + prices.get(column, 0) - weight
            if column not in settled and cost < frontier.get(column, inf):
                frontier[column], before[column] = cost, via
        via = min(frontier, key=frontier.__getitem__)
        distance = frontier.pop(via)
        if via not in owners:
            break
        settled[via], row = distance, owners[via]
    slack[start] -= distance
    for column, reached in settled.items():
        prices[column] = prices.get(column, 0) + distance - reached
        slack[owners[column]] -= distance - reached
    while via is not None:
        previous = before[via]
        owners[via] = start if previous is None else owners[previous]
        via = previous
