"""How likely a story and its parts are to be in the key, as features for the later stages."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import log

from merger.role_candidates import Rated
from merger.template import Fill, Source, Template, Text


class Ratings:
    def __init__(self) -> None:
        self.relevance: Sequence[str] | None = None
        self.candidates: Sequence[Rated] = ()
        self.of_story: set[str] = set()
        self._sources: dict[Source, float] = {}
        self._ends: list[int] = []
        self._owners: list[Rated] = []
        """Where each mention's head ends, in order, and whose it is."""
        self._held: dict[int, tuple[Fill, set[Rated]]] = {}

    def rate_story(self, odds: float) -> None:
        self.relevance = grades("relevance", odds)
        self.of_story.update(self.relevance)

    def rate_candidates(self, candidates: Sequence[Rated]) -> None:
        self.candidates = candidates
        heads = [(m.end, each) for each in candidates for m in each.candidate.mentions]
        heads.sort(key=lambda head: head[0])
        self._ends, self._owners = [end for end, _ in heads], [each for _, each in heads]
        self.of_story.update(_best_by_role("story", candidates))

    def rate_mentions(self, mentions: Sequence[Template], probabilities: Sequence[float]) -> None:
        odds = [log((p + 0.01) / (1.01 - p)) for p in probabilities]
        self._sources = {s: x for each, x in zip(mentions, odds, strict=True) for s in each.sources}
        self.of_story.update(_summary("story", odds))

    def of_sources(self, name: str, sources: Iterable[Source]) -> Iterator[str]:
        return _summary(name, [self._sources[s] for s in sources if s in self._sources])

    def of_fills(self, name: str, fills: Iterable[Fill]) -> Iterator[str]:
        held = self.held_by(fills)
        return _best_by_role(name, held) if held else iter(())

    def held_by(self, fills: Iterable[Fill]) -> list[Rated]:
        """The candidates whose heads are in some fills."""
        return [each for fill in fills for each in self._held_by(fill)] if self._ends else []

    def _held_by(self, fill: Fill) -> set[Rated]:
        if id(fill) not in self._held:
            value, ends = fill.value, self._ends
            found: set[Rated] = set()
            for leaf in [f for _, f in value.walk()] if isinstance(value, Template) else [fill]:
                for e in leaf.evidence if isinstance(leaf.value, Text) else ():
                    found.update(
                        self._owners[bisect_right(ends, e.start) : bisect_right(ends, e.end)]
                    )
            # The fill is kept as well, so that no other can take its id.
            self._held[id(fill)] = fill, found
        return self._held[id(fill)][1]


def grades(name: str, odds: float) -> list[str]:
    """Log odds, as a feature for each step that they reach."""
    return _steps(name, round(2 * odds), 2, 6)


@cache
def _steps(name: str, reached: int, per_unit: int, highest: int) -> list[str]:
    return [f"{name}>={step / per_unit}" for step in range(-8, min(reached, highest) + 1)]


def _best_by_role(name: str, candidates: Iterable[Rated]) -> Iterator[str]:
    ranked = sorted(candidates, key=lambda each: each.odds)
    for role, odds in {each.candidate.role: each.odds for each in ranked}.items():
        yield from grades(f"{name}-{role}", odds)


def _summary(name: str, odds: Sequence[float]) -> Iterator[str]:
    if odds:
        yield from _steps(f"{name}-best-rating", round(4 * max(odds)), 4, 12)
        yield from _steps(f"{name}-mean-rating", round(4 * sum(odds) / len(odds)), 4, 12)
