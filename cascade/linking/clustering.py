"""Joins clusters of reports with the merger's agglomerative clustering and its unification."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from heapq import nsmallest
from itertools import combinations, product
from typing import TypeVar

from cascade.engine.memo import Memo
from cascade.linking.blocking import WINDOW, candidate_pairs
from cascade.linking.clusters import Cluster, Identity, Join, days_apart, first_clusters
from cascade.linking.comparison import SWAPPED, Comparer, Comparison
from cascade.linking.names import Names, NameSet, Relation, relation
from cascade.linking.reports import UNDATED, Report
from cascade.linking.settings import LinkSettings
from merger import TEXT, Clash, Fill, Schema, Slot, Template, TemplateType, unify
from merger.policies.agglomeration import Proposal, agglomerate
from merger.policies.classifiers import Features, Linear

T = TypeVar("T")
THRESHOLD = 0.5
RARE_SHARE = 0.25
_EVENT, _NAME = "Event", "Name"


class Clusterer:
    """The clusters of one run, by number. Each join adds one."""

    def __init__(
        self, reports: Iterable[Report], settings: LinkSettings, names: Names, model: Linear
    ) -> None:
        self._settings, self._names = settings, names
        self._comparer = Comparer(settings, names)
        self._verdicts = Memo[Features, tuple[float, tuple[str, ...]]](
            lambda found: (model.probability(found), model.reasons(found))
        )
        slots = {s: Slot(s, _NAME if s in settings.names else TEXT) for s in settings.identity}
        self._schema = Schema(
            {_EVENT: TemplateType(_EVENT, slots)}, {_NAME: NameSet(_NAME, {}, names.by_key)}
        )
        self.clusters = first_clusters(reports, settings, names)
        self._pairs = [
            (one, other)
            for one, other in candidate_pairs(self.clusters, settings, names)
            if self._compare(one, other)
        ]
        self._mark_ambiguous_names()

    def comparisons(self) -> Iterator[tuple[int, int, frozenset[str]]]:
        """Each pair of the first clusters that could be one event, with its features."""
        for one, other in self._pairs:
            if found := self._compare(one, other):
                yield one, other, found.features

    def run(self) -> list[Cluster]:
        size = len(self.clusters)
        left = agglomerate(size, self._pairs, self._propose, self._join, self._nearest)
        return [self.clusters[number] for number in left]

    def _compare(self, one: int, other: int) -> Comparison | None:
        return self._comparer.compare(self.clusters[one], self.clusters[other])

    def _mark_ambiguous_names(self) -> None:
        """A short, described or missing name is ambiguous if it would join names that clash."""
        settings = self._settings
        places = [place for place, slot in enumerate(settings.identity) if slot in settings.names]
        fuller: dict[tuple[int, int], dict[str, int]] = {}
        for one, other, features in self.comparisons():
            if SWAPPED in features or self._verdicts[features][0] <= THRESHOLD:
                continue
            for (number, partner), place in product(((one, other), (other, one)), places):
                ours = self.clusters[number].identity[place]
                theirs = self.clusters[partner].identity[place]
                if theirs and theirs != ours and self._is_vaguer(ours, theirs):
                    support = fuller.setdefault((number, place), {})
                    support[theirs] = support.get(theirs, 0) + len(self.clusters[partner].reports)
        for (number, place), support in fuller.items():
            cluster = self.clusters[number]
            if len(support) > 1 and self._clash(cluster.identity[place], support):
                cluster.ambiguous |= {(place, cluster.identity[place])}

    def _clash(self, ours: str, support: Mapping[str, int]) -> bool:
        """Whether two of the names that `ours` may stand for are those of different things."""
        by_key = self._names.by_key
        # Beside a company's usual name, a rare one is more often a slip than another company.
        may_be_slips = ours and not by_key[ours].is_person
        least = max(support.values()) * RARE_SHARE if may_be_slips else 0
        rivals = [by_key[key] for key, count in support.items() if count > least][:WINDOW]
        clashes = (None,) if ours else (None, Relation.DESCRIPTION)
        return any(relation(*pair) in clashes for pair in combinations(rivals, 2))

    def _is_vaguer(self, ours: str, theirs: str) -> bool:
        by_key = self._names.by_key
        return not ours or by_key[ours].is_description or ours in by_key[theirs].short_forms

    def _propose(self, one: int, other: int) -> Proposal | None:
        found = self._compare(one, other)
        if found is None or (probability := self._verdicts[found.features][0]) <= THRESHOLD:
            return None
        # Of equally likely joins, the one with the most reports behind it comes first.
        support = len(self.clusters[one].reports) + len(self.clusters[other].reports)
        return -probability, -support, one, other

    def _join(self, first: int, second: int) -> int | None:
        one, other = self.clusters[first], self.clusters[second]
        found = self._compare(first, second)
        assert found, "Only clusters that compare are proposed."
        unified = unify(self._schema, self._template(one.identity), self._template(found.identity))
        if isinstance(unified, Clash):
            return None
        fills = map(unified.slots.get, self._settings.identity)
        agreeing, opposed = other.reports, other.opposed or []
        if found.is_swapped:
            agreeing, opposed = opposed, agreeing
        join = Join(self._spelt(one), self._spelt(other), *self._verdicts[found.features])
        details = zip(self._comparer.details(one), self._comparer.details(other), strict=True)
        joined = Cluster(
            one.type,
            tuple([str(each[0].value) if each else "" for each in fills]),
            min(filter(None, (one.first_day, other.first_day)), default=UNDATED),
            max(one.last_day, other.last_day),
            _pooled(one.reports, agreeing),
            _pooled(one.opposed or [], opposed),
            _pooled(_pooled(one.joins or [], other.joins or []), [join]),
            one.ambiguous | other.ambiguous if other.ambiguous else one.ambiguous,
            [ours if theirs <= ours else ours | theirs for ours, theirs in details],
        )
        one.details = other.details = None
        self.clusters.append(joined)
        return len(self.clusters) - 1

    def _spelt(self, cluster: Cluster) -> Identity:
        by_key, names = self._names.by_key, self._settings.names
        slots = zip(self._settings.identity, cluster.identity, strict=True)
        return tuple([by_key[v].spelling if v and slot in names else v for slot, v in slots])

    def _template(self, identity: Identity) -> Template:
        slots = zip(self._settings.identity, identity, strict=True)
        return Template(_EVENT, {slot: (Fill(value),) for slot, value in slots if value})

    def _nearest(self, number: int, others: set[int]) -> list[int]:
        here = self.clusters[number]
        return nsmallest(2 * WINDOW, others, lambda n: (days_apart(here, self.clusters[n]), n))


def _pooled(one: list[T], other: list[T]) -> list[T]:
    """The longer list takes in the shorter, so that a large cluster is never copied."""
    if len(one) < len(other):
        one, other = other, one
    one.extend(other)
    return one
