"""The features of a pair of clusters, and their weights in a domain with no trained model."""

from __future__ import annotations

from typing import NamedTuple

from cascade.linking.clusters import Cluster, Identity, days_apart
from cascade.linking.names import Names, Relation, relation
from cascade.linking.settings import LinkSettings
from merger.policies.classifiers import Linear

SWAPPED = "sides swapped"
WEEK, MONTH = 7, 31
OVER_A_WEEK, OVER_A_MONTH = "over a week apart", "over a month apart"
AMBIGUOUS, OTHER_TICKER, AGREES, DIFFERS = "ambiguous", "different tickers", "agrees", "differs"
ONE_STORY = "described otherwise in one story"
MOST_DETAILS = 16
"""How many of a slot's values, or of its stories, a cluster is compared by."""

_NO_VALUES: frozenset[object] = frozenset()
_BIAS = 4.0
_NAME_WEIGHTS: dict[str, float] = {
    Relation.TICKER: -0.5,
    Relation.START: -1.0,
    Relation.SURNAME: -1.0,
    Relation.GIVEN_NAME: -1.0,
    Relation.PART: -1.5,
    Relation.INITIALS: -1.5,
    Relation.CLIPPED: -2.0,
    Relation.SIMILAR_DESCRIPTION: -2.5,
    Relation.DESCRIPTION: -4.25,
    Relation.MISSING: -2.5,
    AMBIGUOUS: -8.0,
    OTHER_TICKER: -3.5,
    ONE_STORY: -4.0,
}


def default_weights(settings: LinkSettings) -> Linear:
    weights = {SWAPPED: -1.5, OVER_A_WEEK: -0.25, OVER_A_MONTH: -0.5}
    for slot in settings.identity:
        given = _NAME_WEIGHTS if slot in settings.names else {Relation.MISSING.value: -1.0}
        weights |= {f"{slot}: {name}": weight for name, weight in given.items()}
    for slot in settings.details:
        is_telling = slot in settings.names or settings.slots[slot].numeric
        weights |= {f"{slot}: {AGREES}": 2.0 if is_telling else 0.2, f"{slot}: {DIFFERS}": -0.25}
    return Linear(_BIAS, weights)


class Comparison(NamedTuple):
    features: frozenset[str]
    identity: Identity
    """The second cluster's, with its sides in the order of the first's."""

    @property
    def is_swapped(self) -> bool:
        return SWAPPED in self.features


class Comparer:
    def __init__(self, settings: LinkSettings, names: Names) -> None:
        self._settings, self._names = settings, names
        identity = settings.identity
        self._slots = [(slot, slot in settings.names) for slot in identity]
        self._opposite = [identity.index(settings.opposite[slot]) for slot in identity]

    def compare(self, one: Cluster, other: Cluster) -> Comparison | None:
        """It gives `None` if the two cannot be one event."""
        identity = other.identity
        features = self._of_identities(one, other, identity)
        if features is None and self._settings.swap:
            identity = tuple([identity[place] for place in self._opposite])
            if (features := self._of_identities(one, other, identity)) is not None:
                features.append(SWAPPED)
        if features is None or (apart := days_apart(one, other)) > self._settings.days:
            return None
        features += [OVER_A_WEEK] * (apart > WEEK) + [OVER_A_MONTH] * (apart > MONTH)
        details = zip(self._settings.details, self.details(one), self.details(other), strict=True)
        for slot, ours, theirs in details:
            if ours and theirs:
                features.append(f"{slot}: {DIFFERS if ours.isdisjoint(theirs) else AGREES}")
        return Comparison(frozenset(features), identity)

    def details(self, cluster: Cluster) -> list[frozenset[object]]:
        if cluster.details is None:
            cluster.details = [self._values(cluster, slot) for slot in self._settings.details]
        return cluster.details

    def _values(self, cluster: Cluster, slot: str) -> frozenset[object]:
        settings = self._settings
        column = settings.position[slot]
        values = [value for each in cluster.reports if (value := each.values[column]) is not None]
        if not values:
            return _NO_VALUES
        kept = list(dict.fromkeys(values))[:MOST_DETAILS]
        if slot not in settings.names:
            return frozenset(kept)
        names = (self._names.get(str(value), slot in settings.people) for value in kept)
        return frozenset(key for name in names for key in name.block_keys())

    def _of_identities(self, one: Cluster, other: Cluster, identity: Identity) -> list[str] | None:
        features = []
        shares_a_name = not self._settings.names
        by_key = self._names.by_key
        for place, (slot, is_name) in enumerate(self._slots):
            ours, theirs = one.identity[place], identity[place]
            if ours == theirs:
                shares_a_name |= bool(ours)
                continue
            if not (ours and theirs):
                features.append(f"{slot}: {Relation.MISSING}")
            elif is_name and (how := relation(first := by_key[ours], second := by_key[theirs])):
                features.append(f"{slot}: {how}")
                shares_a_name |= how is not Relation.DESCRIPTION
                are_described = first.is_description and second.is_description
                if are_described and how is Relation.DESCRIPTION and _share_a_story(one, other):
                    features.append(f"{slot}: {ONE_STORY}")
                if first.ticker and second.ticker and first.ticker != second.ticker:
                    features.append(f"{slot}: {OTHER_TICKER}")
            else:
                return None
            if (place, ours) in one.ambiguous or (place, theirs) in other.ambiguous:
                features.append(f"{slot}: {AMBIGUOUS}")
        return features if shares_a_name else None


def _share_a_story(one: Cluster, other: Cluster) -> bool:
    stories = {report.story_id for report in one.reports[:MOST_DETAILS]}
    return any(report.story_id in stories for report in other.reports[:MOST_DETAILS])
