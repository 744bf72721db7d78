"""The one row that stands for all the reports of an event."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from itertools import takewhile
from typing import TypeVar

from cascade.extraction.flat_view import TYPE_COLUMN
from cascade.formats.columns import ColumnType, ColumnTypes, Row
from cascade.linking.clusters import Cluster
from cascade.linking.names import Name, Names
from cascade.linking.reports import Cell, Report, in_order, swapped
from cascade.linking.settings import LinkSettings

T = TypeVar("T", bound=Hashable)
LINKED_COLUMNS: ColumnTypes = {
    "story_ids": "texts",
    "first_date": "date",
    "last_date": "date",
    "confidence": "number",
    "sentence": "text",
}
FURTHER_STORY = 0.5
"""Stories copy each other, so each one after the surest counts for only this share."""


def columns(settings: LinkSettings) -> ColumnTypes:
    found: dict[str, ColumnType] = {TYPE_COLUMN: "text"} if settings.has_types else {}
    found |= {name: "number" if slot.numeric else "text" for name, slot in settings.slots.items()}
    return {**found, **LINKED_COLUMNS}


def aligned_reports(cluster: Cluster, settings: LinkSettings) -> list[Report]:
    """By date, with the two sides the way round that has the more support."""
    kept, turned = cluster.reports, cluster.opposed or []
    if turned and sum(each.weight for each in turned) > sum(each.weight for each in kept):
        kept, turned = turned, kept
    return in_order(kept + [swapped(each, settings) for each in turned])


class Summariser:
    def __init__(self, settings: LinkSettings, names: Names) -> None:
        self._settings, self._names = settings, names
        grouped = {slot for group in settings.together for slot in group}
        self._groups = [*settings.together, *((s,) for s in settings.slots if s not in grouped)]

    def row(self, reports: Sequence[Report]) -> Row:
        settings = self._settings
        row: Row = {TYPE_COLUMN: reports[0].type} if settings.has_types else {}
        row.update(zip(settings.slots, reports[0].values, strict=True))
        for group in self._groups:
            if len(group) == 1 and group[0] in settings.names:
                row[group[0]] = self._name(reports, group[0])
            elif len(reports) > 1:
                row.update(zip(group, self._values(reports, group), strict=True))
        dated = [each for each in reports if each.day] or reports
        row["story_ids"] = list(dict.fromkeys([each.story_id for each in reports if each.story_id]))
        row["first_date"], row["last_date"] = dated[0].date, dated[-1].date
        row["confidence"] = _confidence(reports)
        row["sentence"] = self._best_report(reports, row).sentence or None
        return row

    def _values(self, reports: Sequence[Report], group: Sequence[str]) -> tuple[Cell, ...]:
        """The values of slots that go together, from the reports that fill the first of them."""
        columns = [self._settings.position[slot] for slot in group]
        filled = [each for each in reports if each.values[columns[0]] is not None]
        if not filled:
            return tuple([reports[-1].values[column] for column in columns])
        if group[0] in self._settings.changing:
            latest = self._latest(filled, group[0])
            filled = [each for each in filled if each.values[columns[0]] == latest]
            filled = [each for each in filled if each.day == filled[-1].day]
        return _best_supported((tuple([r.values[c] for c in columns]), r) for r in filled)

    def _latest(self, reports: Sequence[Report], slot: str) -> Cell:
        """The value that a slot has come to, from the reports that fill it."""
        column = self._settings.position[slot]
        rank: dict[Cell, int] = {m: n for n, m in enumerate(self._settings.changing[slot])}
        # On one day, the value that comes later in its closed set is taken to be the newer.
        history = sorted(reports, key=lambda r: (r.day, rank.get(r.values[column], -1), r.weight))
        steps: list[Cell] = list(self._settings.progress.get(slot, ()))
        latest, *earlier = (report.values[column] for report in reversed(history))
        if latest not in steps:
            return latest
        # A later story that retells an earlier step does not take the event back to it.
        return max([latest, *takewhile(steps.__contains__, earlier)], key=steps.index)

    def _name(self, reports: Sequence[Report], slot: str) -> str | None:
        """The fullest spelling of the best-supported name."""
        column, is_person = self._settings.position[slot], slot in self._settings.people
        spelt = [(str(r.values[column]), r) for r in reports if r.values[column] is not None]
        if not spelt:
            return None
        names = {text: self._names.get(text, is_person) for text, _ in spelt}
        if len(names) == 1:
            return names[spelt[0][0]].preferred or spelt[0][0]
        tickers = {name.ticker for name in names.values()}
        spelt = [each for each in spelt if each[0] not in tickers] or spelt
        if not is_person:
            known = {name.key for name in names.values()}
            spelt = [x for x in spelt if not self._names.has_preamble(x[0], known)] or spelt
        best = _best_supported((names[text], report) for text, report in spelt)
        while not best.preferred and (
            fuller := [(names[text], r) for text, r in spelt if _extends(names[text], best)]
        ):
            best = _best_supported(fuller)
        spellings = (text for text, _ in spelt if names[text] is best)
        return best.preferred or max(spellings, key=lambda t: (len(t), not t.isupper(), t))

    def _best_report(self, reports: Sequence[Report], row: Row) -> Report:
        """The one that bears out the slots that change, is surest, and bears out most others."""
        if len(reports) == 1:
            return reports[0]
        settings = self._settings
        chosen = [row[slot] for slot in settings.slots]
        changing = [settings.position[slot] for slot in settings.changing]

        def merit(report: Report) -> tuple[bool, int, float, int]:
            agrees = [a is not None and a == b for a, b in zip(report.values, chosen, strict=True)]
            current = sum(agrees[column] for column in changing)
            return bool(report.sentence), current, report.weight, sum(agrees)

        return max(reports, key=merit)


def _extends(full: Name, short: Name) -> bool:
    return short.key in full.short_forms and len(full.key) > len(short.key)


def _best_supported(votes: Iterable[tuple[T, Report]]) -> T:
    """Each story votes once for a value. The votes come by date, and a tie goes to the latest."""
    support: dict[T, dict[str, float]] = {}
    for value, report in votes:
        stories = support[value] = support.pop(value, {})
        story = report.story_id or report.sentence
        stories[story] = max(stories.get(story, 0), report.weight)
    if len(support) == 1:
        return next(iter(support))
    return max(reversed(support), key=lambda value: sum(support[value].values()))


def _confidence(reports: Sequence[Report]) -> float | None:
    """That of the surest report, raised by each other story that tells it in other words."""
    rated = sorted((r for r in reports if r.confidence is not None), key=lambda r: -r.weight)
    if len(rated) < 2:
        return rated[0].confidence if rated else None
    doubt = 1 - rated[0].weight
    stories, sentences = {rated[0].story_id}, {rated[0].sentence}
    for report in rated[1:]:
        if report.story_id not in stories and report.sentence not in sentences:
            doubt *= 1 - FURTHER_STORY * report.weight
            stories.add(report.story_id)
            sentences.add(report.sentence)
    return max(round(1 - doubt, 3), rated[0].weight)
