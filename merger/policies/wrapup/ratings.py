"""How likely a story and its parts are to be in the key, as features for the later stages."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from math import inf, log

from merger.role_candidates import FeatureSet, Rated
from merger.template import Fill, Source, Template, Text


class Ratings:
    def __init__(self) -> None:
        self.relevance: FeatureSet | None = None
        self.candidates: Sequence[Rated] = ()
        self.of_story: set[str] = set()
        self._sources: dict[Source, float] = {}
        self._ends: list[int] = []
        self._owners: list[Rated] = []
        """Where each mention's head ends, in order, and whose it is."""
        self._held: dict[int, tuple[Template, set[Rated]]] = {}
        """By the id of a nested template, which is kept so that no other can take its id."""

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

    @property
    def has_rated_mentions(self) -> bool:
        return bool(self._sources)

    def of_sources(self, name: str, sources: Iterable[Source]) -> FeatureSet:
        if not self.has_rated_mentions:
            return frozenset()
        return _summary(name, [self._sources[s] for s in sources if s in self._sources])

    def of_fills(self, name: str, fills: Iterable[Fill]) -> Sequence[str]:
        held = self.held_by(fills)
        return _best_by_role(name, held) if held else ()

    def held_by(self, fills: Iterable[Fill]) -> set[Rated]:
        """The candidates whose heads are in some fills."""
        ends = self._ends
        found: set[Rated] = set()
        for fill in fills if ends else ():
            value = fill.value
            if isinstance(value, Text):
                for e in fill.evidence:
                    found.update(
                        self._owners[bisect_right(ends, e.start) : bisect_right(ends, e.end)]
                    )
            elif isinstance(value, Template):
                if id(value) not in self._held:
                    inner = self.held_by(chain.from_iterable(value.slots.values()))
                    self._held[id(value)] = value, inner
                found |= self._held[id(value)][1]
        return found


def grades(name: str, odds: float) -> FeatureSet:
    """Log odds, as a feature for each step that they reach."""
    return _steps(name, round(2 * odds), 2, 6)


@cache
def _steps(name: str, reached: int, per_unit: int, highest: int) -> FeatureSet:
    return frozenset(f"{name}>={step / per_unit}" for step in range(-8, min(reached, highest) + 1))


def _best_by_role(name: str, candidates: Iterable[Rated]) -> list[str]:
    best: dict[str, float] = {}
    for each in candidates:
        if each.odds > best.get(each.candidate.role, -inf):
            best[each.candidate.role] = each.odds
    return [feature for role, odds in best.items() for feature in grades(f"{name}-{role}", odds)]


def _summary(name: str, odds: Sequence[float]) -> FeatureSet:
    if not odds:
        return frozenset()
    best = _steps(f"{name}-best-rating", round(4 * max(odds)), 4, 12)
    return best | _steps(f"{name}-mean-rating", round(4 * sum(odds) / len(odds)), 4, 12)
