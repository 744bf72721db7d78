"""Agglomerative clustering: join the best pair of neighbours, again and again.

Only neighbours are compared, and a new group inherits the neighbours of its two parts. The work is
therefore linear in the number of pairs given, as long as `nearest` keeps a bounded number.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from typing import TypeAlias

Proposal: TypeAlias = tuple[float, int, int, int]
"""A cost, a number that settles ties, and the two groups. The least proposal is tried first."""


def agglomerate(
    size: int,
    pairs: Iterable[tuple[int, int]],
    propose: Callable[[int, int], Proposal | None],
    join: Callable[[int, int], int | None],
    nearest: Callable[[int, set[int]], Iterable[int]],
) -> list[int]:
    """Cluster the groups that are numbered from 0 to `size`, and give those that are left.

    Args:
        size: The number of groups at the start.
        pairs: The groups that are neighbours at the start.
        propose: Rates a pair, or gives `None` if it should stay apart.
        join: Gives the number of a new group, or `None` if the two cannot be joined after all.
        nearest: Chooses the neighbours that a new group keeps. It is given the second group of
            the proposal, and the neighbours of both.
    """
    neighbours: dict[int, set[int]] = {}
    live = set(range(size))
    queue: list[Proposal] = []

    def consider(one: int, other: int) -> None:
        neighbours.setdefault(one, set()).add(other)
        neighbours.setdefault(other, set()).add(one)
        if proposal := propose(one, other):
            heappush(queue, proposal)

    for pair in pairs:
        consider(*pair)
    while queue:
        _, _, first, second = heappop(queue)
        if first in live and second in live and (joined := join(first, second)) is not None:
            live -= {first, second}
            inherited = (neighbours.pop(first) | neighbours.pop(second)) & live
            live.add(joined)
            for other in nearest(second, inherited):
                consider(joined, other)
    return sorted(live)
