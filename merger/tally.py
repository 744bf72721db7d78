"""The sums behind a score. They are all that a trainer needs to know of a metric."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class Tally(NamedTuple):
    """The four sums behind recall, precision and F, which are in percent."""

    found: float = 0
    """The credit for key fills."""
    possible: float = 0
    right: float = 0
    """The credit for response fills."""
    actual: float = 0

    @property
    def recall(self) -> float:
        return 100 * self.found / self.possible if self.possible else 0.0

    @property
    def precision(self) -> float:
        return 100 * self.right / self.actual if self.actual else 0.0

    @property
    def f(self) -> float:
        recall, precision = self.recall, self.precision
        return 2 * recall * precision / (recall + precision) if recall + precision else 0.0


def tallied(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))
