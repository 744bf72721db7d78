"""Clusters of reports, and the first ones: reports that agree in all that identifies an event."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from attrs import define

from cascade.linking.names import Names
from cascade.linking.reports import Report, in_order
from cascade.linking.settings import LinkSettings

Identity: TypeAlias = tuple[str, ...]
"""For each slot that identifies an event, a name's key or a folded value. It may be empty."""


class Join(NamedTuple):
    """The record of one merge, for explanations. Its identities have spellings in place of keys."""

    first: Identity
    second: Identity
    probability: float
    reasons: tuple[str, ...]


@define(eq=False)
class Cluster:
    type: str
    identity: Identity
    first_day: int
    last_day: int
    reports: list[Report]
    opposed: list[Report] | None = None
    """The reports that give the two sides the other way round."""
    joins: list[Join] | None = None
    ambiguous: frozenset[tuple[int, str]] = frozenset()
    """The places and values in its identity that could stand for several different names."""
    details: list[frozenset[object]] | None = None
    """The values of each slot in `LinkSettings.details`, once a comparison has needed them."""


def days_apart(one: Cluster, other: Cluster) -> int:
    """It is 0 if their dates overlap, or if either has none."""
    if not (one.first_day and other.first_day):
        return 0
    return max(0, one.first_day - other.last_day, other.first_day - one.last_day)


def first_clusters(
    reports: Iterable[Report], settings: LinkSettings, names: Names
) -> list[Cluster]:
    """Collapse reports with the same identity. The clusters' order does not depend on theirs."""
    position = settings.position
    columns = [
        (position[slot], slot in settings.names, slot in settings.people)
        for slot in settings.identity
    ]
    ticker_columns = [(position[name], position[at]) for name, at in settings.tickers.items()]
    other_names = [slot for slot in settings.names if slot not in settings.identity]
    tickers = Counter[tuple[str, str]]()
    groups: dict[tuple[str, Identity], list[Report]] = {}
    for report in reports:
        values = report.values
        identity = [
            ""
            if (value := values[column]) is None
            else names.get(str(value), is_person).key
            if is_name
            else str(value).casefold()
            for column, is_name, is_person in columns
        ]
        groups.setdefault((report.type, tuple(identity)), []).append(report)
        for slot in other_names:
            if value := values[position[slot]]:
                names.get(str(value), slot in settings.people)
        for name, ticker in ticker_columns:
            if values[name] and values[ticker]:
                tickers[names.get(str(values[name]), False).key, str(values[ticker])] += 1
    names.relate(tickers)

    named = naming_places(settings)
    clusters = []
    for key in sorted(groups):
        group = in_order(groups.pop(key))
        # Reports that name nobody have nothing to show that they are of one event.
        is_named = any(key[1][place] for place in named)
        for run in _runs(group, settings.days) if is_named else ([each] for each in group):
            first_day = next((each.day for each in run if each.day), run[0].day)
            clusters.append(Cluster(*key, first_day, run[-1].day, run))
    return clusters


def naming_places(settings: LinkSettings) -> list[int]:
    """The places in an identity that hold names, or all of them if none does."""
    places = [place for place, slot in enumerate(settings.identity) if slot in settings.names]
    return places or list(range(len(settings.identity)))


def _runs(reports: list[Report], days: int) -> Iterator[list[Report]]:
    """Cut reports at each gap that is too long. Those with no date go with the first run."""
    start = 0
    for end, (before, after) in enumerate(pairwise(reports), 1):
        if before.day and after.day - before.day > days:
            yield reports[start:end]
            start = end
    yield reports[start:] if start else reports
