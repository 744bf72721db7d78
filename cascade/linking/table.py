"""The result of linking: a row for each real event, with the reports and the joins behind it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import field, frozen

from cascade.formats.columns import ColumnTypes, Row
from cascade.linking.clusters import Identity, Join
from cascade.linking.reports import Report
from cascade.linking.settings import LinkSettings
from cascade.linking.summary import columns
from cascade.text.plurals import counted


@frozen
class LinkedEvent:
    """One real event."""

    row: Row
    reports: Sequence[Report] = field(repr=False)
    """What each story said of it, by date."""
    joins: Sequence[Join] = field(repr=False)
    """The merges of reports whose names or other identifying values were not the same."""


@frozen
class LinkedTable:
    """What `cascade.link` gives. Iterating over it gives the rows, as dictionaries."""

    events: Sequence[LinkedEvent]
    settings: LinkSettings = field(repr=False)

    @property
    def columns(self) -> ColumnTypes:
        """Each column's name and type, in order."""
        return columns(self.settings)

    def __iter__(self) -> Iterator[Row]:
        return (event.row for event in self.events)

    def __len__(self) -> int:
        return len(self.events)

    def explain(self, event: LinkedEvent) -> Iterator[str]:
        """Lines that say which reports an event has, why they are joined, and why each value."""
        yield "Reports"
        for report in event.reports:
            said = " | ".join(str(value) for value in report.values if value is not None)
            rating = "" if report.confidence is None else f"  (confidence {report.confidence:.2f})"
            yield f"  {report.story_id}  {report.date or 'no date'}  {said}{rating}"
            if report.sentence:
                yield f"    {report.sentence}"
        if len(event.reports) == 1:
            return
        yield "Joins"
        if len(event.reports) > len(event.joins) + 1:
            slots, days = ", ".join(self.settings.identity), counted(self.settings.days, "day")
            yield f"  Reports that agree in {slots}, with no gap of over {days}"
        for join in event.joins:
            yield f"  {_shown(join.first)} with {_shown(join.second)}: {join.probability:.2f}"
            yield from (f"    {reason}" for reason in join.reasons)
        yield "Values"
        for slot, column in self.settings.position.items():
            if (value := event.row[slot]) is not None:
                given = [r.values[column] for r in event.reports if r.values[column] is not None]
                share = f"{given.count(value)} of {counted(len(given), 'report')}"
                yield f"  {slot}: {value} ({self._rule_for(slot)}; in {share})"

    def _rule_for(self, slot: str) -> str:
        for leader, *followers in self.settings.together:
            if slot in followers:
                return f"goes with {leader}"
        if slot in self.settings.changing:
            return "the latest"
        return "the fullest name" if slot in self.settings.names else "the best supported"


def _shown(identity: Identity) -> str:
    return "[" + ", ".join(value or "-" for value in identity) + "]"
