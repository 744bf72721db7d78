"""The tabs that a key adds to a story's page: verdicts, and changes between two responses."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from cascade.page.view_model import Data, ViewModel
from cascade.scoring.diff import Change
from cascade.scoring.verdicts import StoryScore, Verdict

_BETTER = ("gained", "fixed")


class ScoredViewModel(ViewModel):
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

    def _behind(self, event: int | None, verdicts: Iterable[Verdict]) -> list[int]:
        """The sources of an event, or else of the events that hold some verdicts' fills."""
        events = self._result.events
        if event is not None and event < len(events):
            return self._sources(events[event])
        fills = [verdict.fill for verdict in verdicts if verdict.fill]
        holders = (e for e in events if fills and any(fill in fills for _, fill in e.walk()))
        return [number for each in holders for number in self._sources(each)]

    def _verdict(self, v: Verdict) -> Data:
        # MUC-4's score report writes hyphens where the domain's slots have underscores.
        slot = v.slot.replace("-", "_")
        sides = {"slot": slot, "value": v.response, "key": v.key, "verdict": v.outcome}
        return self._fill(v.fill) | sides
