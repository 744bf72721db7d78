"""The pairs of clusters that are worth comparing.

Clusters are filed in blocks under the forms of two of their names together, so a company with
thousands of events makes thousands of small blocks. Within a block, a cluster meets at most
`WINDOW` earlier ones of each kind, which bounds the pairs by a multiple of the clusters.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import product

from cascade.linking.clusters import Cluster, days_apart, naming_places
from cascade.linking.names import Names
from cascade.linking.settings import LinkSettings

WINDOW = 16


def candidate_pairs(
    clusters: Sequence[Cluster], settings: LinkSettings, names: Names
) -> Iterator[tuple[int, int]]:
    """Pairs of numbers of clusters, each once, with the lower number first."""
    seen: set[int] = set()
    for members, incomplete in _Blocks(clusters, settings, names):
        for one, other in _near_in_time(clusters, members, incomplete, settings.days):
            pair = (one, other) if one < other else (other, one)
            if (code := pair[0] * len(clusters) + pair[1]) not in seen:
                seen.add(code)
                yield pair


class _Blocks:
    """Gives each block's members, and those of them that a pair must include one of, if any."""

    def __init__(self, clusters: Sequence[Cluster], settings: LinkSettings, names: Names) -> None:
        self.clusters, self.settings, self.names = clusters, settings, names
        filled = {p: sum(bool(c.identity[p]) for c in clusters) for p in naming_places(settings)}
        swapping = [settings.identity.index(slot) for slot in settings.swap]
        self.places = swapping or nlargest(2, filled, key=filled.__getitem__)
        self.is_name = settings.identity[self.places[0]] in settings.names

    def __iter__(self) -> Iterator[tuple[list[int], set[int] | None]]:
        for members in self._by_both_names():
            yield members, None
        if len(self.places) == 2:
            yield from self._by_one_name(*self.places)
            yield from self._by_one_name(*reversed(self.places))

    def _keys(self, cluster: Cluster, place: int) -> list[str]:
        if not (value := cluster.identity[place]):
            return []
        return self.names.by_key[value].block_keys() if self.is_name else [value]

    def _by_both_names(self) -> Iterator[list[int]]:
        # Most blocks have one member, and a list for each of those would double the memory.
        first_members: dict[tuple[str, ...], int] = {}
        blocks: dict[tuple[str, ...], list[int]] = {}
        for number, cluster in enumerate(self.clusters):
            for key in product(*(self._keys(cluster, place) for place in self.places)):
                if self.settings.swap and key[0] > key[1]:
                    key = key[::-1]
                if (first := first_members.setdefault(key, number)) != number:
                    blocks.setdefault(key, [first]).append(number)
        return iter(blocks.values())

    def _by_one_name(self, place: int, other: int) -> Iterator[tuple[list[int], set[int]]]:
        """Blocks for the clusters that lack the other name, or have only a description there."""
        incomplete = {
            number
            for number, cluster in enumerate(self.clusters)
            if not (value := cluster.identity[other])
            or (self.is_name and self.names.by_key[value].is_description)
        }
        blocks: dict[str, list[int]] = {
            key: []
            for number in sorted(incomplete)
            for key in self._keys(self.clusters[number], place)
        }
        for number, cluster in enumerate(self.clusters if blocks else ()):
            for key in self._keys(cluster, place):
                if key in blocks:
                    blocks[key].append(number)
        return ((members, incomplete) for members in blocks.values())


def _near_in_time(
    clusters: Sequence[Cluster], members: list[int], needed: set[int] | None, days: int
) -> Iterator[tuple[int, int]]:
    def recency(number: int) -> float:
        return clusters[number].last_day or float("inf")

    recent_needed: list[int] = []
    recent_others: list[int] = []
    for number in sorted(set(members), key=lambda each: (clusters[each].first_day, each)):
        cluster = clusters[number]
        is_needed = needed is None or number in needed
        for earlier in recent_needed + recent_others if is_needed else recent_needed:
            other = clusters[earlier]
            if other.type == cluster.type and days_apart(other, cluster) <= days:
                yield earlier, number
        recent = recent_needed if is_needed else recent_others
        recent.append(number)
        if len(recent) > WINDOW:
            recent.remove(min(recent, key=recency))
