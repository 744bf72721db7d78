"""One story as the page's script wants it: tabs of cards of rows, and the policy's steps."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from cascade.extraction.result import Result
from cascade.scoring.diff import Change
from cascade.scoring.verdicts import StoryScore, Verdict
from merger import Decision, Evidence, Fill, Ruling, Source, Template, all_sources

Data: TypeAlias = dict[str, Any]

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_BETTER = ("gained", "fixed")
_LONGEST_BRIEF = 4


class Sheet:
    def __init__(self, result: Result) -> None:
        self._result = result
        self._astral = [match.start() for match in _ASTRAL.finditer(result.story.text)]
        self._spans: dict[tuple[int, int, str], int] = {}
        self._tabs: dict[str, list[Data]] = {}

    def add_templates(self) -> None:
        result = self._result
        self._tabs["Events"] = [self._card(each) for each in result.events]
        if result.templates and result.templates != result.events:
            self._tabs["Working templates"] = [self._card(each) for each in result.templates]

    def add_verdicts(self, tab: str, score: StoryScore | None, *, traced: bool = True) -> None:
        self._tabs[tab] = [
            {
                "title": pairing.type,
                "note": f"key {pairing.key or '–'} · response {pairing.response or '–'}",
                "sources": self._behind(pairing.event, pairing.verdicts) if traced else [],
                "rows": [self._verdict(verdict) for verdict in pairing.verdicts],
            }
            for pairing in (score.pairings if score else ())
            if pairing.verdicts
        ]

    def add_changes(
        self, changes: Sequence[Change], before: StoryScore | None, after: StoryScore | None
    ) -> None:
        cards: dict[str, list[Data]] = {"Better": [], "Worse": []}
        for change in changes:
            side = before if change.kind in ("lost", "fixed") else after
            assert side is not None
            verdict = next(v for v in side.verdicts() if change.concerns(v))
            row = self._verdict(verdict) | {"verdict": change.kind}
            if side is after:
                row["sources"] = self._behind(None, [verdict])
            cards["Better" if change.kind in _BETTER else "Worse"].append(row)
        self._tabs["Changes"] = [
            {"title": title, "sources": [], "rows": rows} for title, rows in cards.items() if rows
        ]

    def data(self) -> Data:
        result, story = self._result, self._result.story
        steps = [*map(self._merge, result.decisions), *map(self._ruling, result.rulings)]
        return {
            "id": story.id,
            "title": story.title,
            "date": story.date.isoformat() if story.date else "",
            "text": story.text,
            "events": len(result.events),
            "tabs": self._tabs,
            "steps": steps,
            "spans": [(self._units(a), self._units(b), rule) for a, b, rule in self._spans],
        }

    def _units(self, offset: int) -> int:
        """JavaScript counts a character outside the basic plane as two."""
        return offset + bisect_left(self._astral, offset)

    def _numbers(self, records: Iterable[Evidence | Source]) -> list[int]:
        spans = self._spans
        return list({spans.setdefault((r.start, r.end, r.rule), len(spans)): 0 for r in records})

    def _sources(self, template: Template) -> list[int]:
        return self._numbers(all_sources(template))

    def _behind(self, event: int | None, verdicts: Iterable[Verdict]) -> list[int]:
        """The sources of an event, or else of the events that hold some verdicts' fills."""
        events = self._result.events
        if event is not None and event < len(events):
            return self._sources(events[event])
        fills = [verdict.fill for verdict in verdicts if verdict.fill]
        holders = (e for e in events if fills and any(fill in fills for _, fill in e.walk()))
        return [number for each in holders for number in self._sources(each)]

    def _card(self, template: Template) -> Data:
        rows = list(self._rows(template, 0))
        return {"title": template.type, "sources": self._sources(template), "rows": rows}

    def _rows(self, template: Template, depth: int) -> Iterator[Data]:
        for slot, fills in template.slots.items():
            for fill in fills:
                value = fill.value
                row = self._fill(fill) | {"slot": slot, "depth": depth}
                if fill.tag and (tag := _brief(fill.tag)) != "-":
                    row["tag"] = tag
                if isinstance(value, Template):
                    yield row | {"value": value.type}
                    yield from self._rows(value, depth + 1)
                else:
                    yield row | {"value": str(value)}

    def _fill(self, fill: Fill | None) -> Data:
        if fill is None:
            return {"spans": []}
        return {"spans": self._numbers(fill.evidence), "kind": type(fill.value).__name__.lower()}

    def _verdict(self, v: Verdict) -> Data:
        sides = {"slot": v.slot, "value": v.response, "key": v.key, "verdict": v.outcome}
        return self._fill(v.fill) | sides

    def _merge(self, decision: Decision) -> Data:
        return {
            "made": decision.merged,
            "sides": [self._sources(decision.earlier), self._sources(decision.later)],
            "clash": "" if decision.merged else str(decision.outcome),
            "p": None if (p := decision.probability) is None else round(p, 3),
            "reasons": decision.reasons,
        }

    def _ruling(self, ruling: Ruling) -> Data:
        fills = [each for each in ruling.about if isinstance(each, Fill)]
        others = [each for each in ruling.about if isinstance(each, Template)]
        return {
            "made": ruling.accepted,
            "stage": ruling.stage,
            "question": ruling.question,
            "about": ", ".join(_brief(each) for each in ruling.about),
            "sides": [self._sources(each) for each in (ruling.template, *others)],
            "spans": self._numbers(e for fill in fills for e in _all_evidence(fill)),
            "p": round(ruling.probability, 3),
            "reasons": ruling.reasons,
        }


def _all_evidence(fill: Fill) -> Iterator[Evidence]:
    yield from fill.evidence
    if isinstance(fill.value, Template):
        yield from (each for _, inner in fill.value.walk() for each in inner.evidence)


def _brief(thing: object) -> str:
    value = thing.value if isinstance(thing, Fill) else thing
    if not isinstance(value, Template):
        return str(value)
    leaves = (str(f.value) for _, f in value.leaves())
    return " · ".join(list(dict.fromkeys(leaves))[:_LONGEST_BRIEF]) or value.type
