"""One story as the page's script wants it: tabs of cards of rows, and the policy's steps."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeAlias

from cascade.page.steps import Steps, brief
from cascade.text.story import Story
from merger import Action, Decision, Evidence, Fill, Ruling, Source, Template, all_sources

Data: TypeAlias = dict[str, Any]

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_TRIGGER = "(trigger)"


class Overruled(Protocol):
    """A learned trigger or fill that a rule blocked or outranked."""

    @property
    def type(self) -> str: ...
    @property
    def slot(self) -> str | None: ...
    @property
    def evidence(self) -> Evidence: ...
    @property
    def rule(self) -> str: ...
    @property
    def blocked(self) -> bool: ...


class Extracted(Protocol):
    """The parts of a result that a page shows."""

    @property
    def story(self) -> Story: ...
    @property
    def templates(self) -> Sequence[Template]: ...
    @property
    def events(self) -> Sequence[Template]: ...
    @property
    def decisions(self) -> Sequence[Decision]: ...
    @property
    def rulings(self) -> Sequence[Ruling]: ...
    @property
    def overruled(self) -> Sequence[Overruled]: ...


def view_model(result: Extracted) -> Data:
    """The data for a story with its events and working templates."""
    model = ViewModel(result)
    model.add_templates()
    return model.data()


class ViewModel:
    """Collects one story's tabs. Rows refer to spans of the text by number, to keep pages small."""

    def __init__(self, result: Extracted) -> None:
        self._result = result
        self._astral = [match.start() for match in _ASTRAL.finditer(result.story.text)]
        self._spans: dict[tuple[int, int, str], int] = {}
        self._tabs: dict[str, list[Data]] = {}
        self._takers = _takers([*result.templates, *result.events])

    def add_templates(self) -> None:
        result = self._result
        self._tabs["Events"] = [self._card(each) for each in result.events]
        if result.templates and result.templates != result.events:
            self._tabs["Working templates"] = [self._card(each) for each in result.templates]
        self.add_left_out()

    def add_left_out(self) -> None:
        """Add a tab for what the policy discarded and one for what rules overruled, if any."""
        result = self._result
        discards = [r for r in result.rulings if r.accepted and r.asked.action is Action.DISCARD]
        if discards:
            self._tabs["Discarded"] = [self._discarded(each) for each in discards]
        cards: dict[str, list[Data]] = {}
        for each in result.overruled:
            cards.setdefault(each.type, []).append(self._overruled(each))
        if cards:
            self._tabs["Overruled"] = [
                {"title": title, "sources": [], "rows": rows} for title, rows in cards.items()
            ]

    def _discarded(self, ruling: Ruling) -> Data:
        """A card with the whole template, or with just the fill that was taken from it."""
        template = ruling.template
        self._takers = _takers([template]) | self._takers
        if fills := tuple(each for each in ruling.about if isinstance(each, Fill)):
            rows = list(self._rows(Template(template.type, {ruling.asked.slot: fills}), 0))
        else:
            rows = [*map(self._trigger, template.sources[:1]), *self._rows(template, 0)]
        card = {"title": template.type, "sources": self._sources(template), "rows": rows}
        return card | {"note": f"discarded by the {ruling.stage}", "discarded": True}

    def _overruled(self, overruled: Overruled) -> Data:
        evidence = overruled.evidence
        return {
            "slot": overruled.slot or _TRIGGER,
            "value": self._words(evidence),
            "kind": "text",
            "spans": self._numbers([Evidence(evidence.start, evidence.end, overruled.rule)]),
            "overruled": "blocked" if overruled.blocked else "outranked",
        } | self._learned([evidence])

    def _words(self, record: Evidence | Source) -> str:
        return " ".join(self._result.story.text[record.start : record.end].split())

    def _learned(self, records: Iterable[Evidence | Source]) -> Data:
        """The probability and the features of each record that a model found, if there are any."""
        learned = [
            {"words": self._words(each), "p": round(each.probability, 3), "reasons": each.reasons}
            for each in records
            if each.probability is not None
        ]
        return {"learned": learned} if learned else {}

    def data(self) -> Data:
        result, story = self._result, self._result.story
        writer = Steps(self._numbers)
        steps = [*map(writer.merge, result.decisions), *map(writer.ruling, result.rulings)]
        return {
            "id": story.id,
            "title": story.title,
            "date": story.date.isoformat() if story.date else "",
            "text": story.text,
            "events": len(result.events),
            "tabs": self._tabs,
            "steps": steps,
            "strings": writer.strings,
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

    def _card(self, template: Template) -> Data:
        rows = [self._trigger(each) for each in template.sources if each.probability is not None]
        rows += self._rows(template, 0)
        return {"title": template.type, "sources": self._sources(template), "rows": rows}

    def _trigger(self, source: Source) -> Data:
        row = {"slot": _TRIGGER, "value": self._words(source) or source.trigger, "kind": "text"}
        return row | {"spans": self._numbers([source])} | self._learned([source])

    def _rows(self, template: Template, depth: int) -> Iterator[Data]:
        for slot, fills in template.slots.items():
            for fill in fills:
                value = fill.value
                row = self._fill(fill) | {"slot": slot} | ({"depth": depth} if depth else {})
                if fill.tag and (tag := brief(fill.tag)) != "-":
                    row["tag"] = tag
                if isinstance(value, Template):
                    yield row | {"value": value.type}
                    yield from self._rows(value, depth + 1)
                else:
                    yield row | {"value": str(value)}

    def _fill(self, fill: Fill | None) -> Data:
        if fill is None:
            return {"spans": []}
        kind = type(fill.value).__name__.lower()
        row = {"spans": self._numbers(fill.evidence), "kind": kind} | self._learned(fill.evidence)
        takers = (taker for each in fill.evidence for taker in self._takers.get(each, ()))
        if via := self._numbers(each for each in takers if each.rule not in fill.rules):
            row["via"] = via
        return row


def _takers(templates: Iterable[Template]) -> dict[Evidence, dict[Evidence, None]]:
    """For the evidence of an entity's own fills, that of the rules which put it in a template.

    A name's evidence gives only the phrase rule that found it, even after a view has copied it.
    """
    found: dict[Evidence, dict[Evidence, None]] = {}
    for template in templates:
        for _, fill in template.walk():
            if isinstance(fill.value, Template) and fill.value.identity:
                for _, inner in fill.value.walk():
                    for each in inner.evidence:
                        found.setdefault(each, {}).update(dict.fromkeys(fill.evidence))
    return found
