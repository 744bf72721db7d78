"""A story's fills, exactly as they are, and the differences between two such records."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from cascade.formats.escapes import inert
from cascade.scoring.verdicts import StoryScore
from merger import Fill, Template

UNSCORED = "---"
_CREDIT = {"cor": 2, "par": 1}
_GAIN = {"cor": 1, "par": 1, "inc": -1, "spu": -1, "mis": -1}


class Line(NamedTuple):
    owner: str
    """The key's template or object that the fill's own is aligned with, or `-`."""
    slot: str
    outcome: str
    value: str
    rules: str = ""

    def __str__(self) -> str:
        rules = f"  (rule {self.rules})" if self.rules else ""
        return f"{self.outcome.upper()} {self.slot}: {self.value}{rules}"


class Difference(NamedTuple):
    kind: Literal["better", "CHANGED", "WORSE"]
    text: str

    @property
    def better(self) -> bool:
        return self.kind == "better"


def lines(score: StoryScore, events: Sequence[Template]) -> list[Line]:
    """Each verdict, and then the fills that the metric does not look at."""
    found = []
    judged = set()
    for pairing in score.pairings:
        for verdict in pairing.verdicts:
            if verdict.outcome != "non" or verdict.response:
                value = verdict.response_content or verdict.key
                rules = ",".join(verdict.rules)
                found.append(Line(pairing.key or "-", verdict.slot, verdict.outcome, value, rules))
            if verdict.fill:
                judged.add(_atom(verdict.fill))
    unscored = {
        Line("-", path, UNSCORED, str(fill.value), ",".join(fill.rules))
        for event in events
        for path, fill in event.leaves()
        if _atom(fill) not in judged
    }
    return sorted(Line(*map(inert, line)) for line in (*found, *unscored))


def _atom(fill: Fill) -> object:
    return None if isinstance(fill.value, Template) else (fill.value, fill.evidence[:1])


def differences(saved: Sequence[Line], present: Sequence[Line]) -> Iterator[Difference]:
    """Only more credit or fewer errors is better. Any other change is there to be looked at."""
    gone, come = _without(saved, present), _without(present, saved)
    for new in come:
        same_slot = [old for old in gone if old[:2] == new[:2] and old.outcome != "mis"]
        if same_slot and new.outcome != "mis":
            gone.remove(old := max(same_slot, key=_credit))
            yield _difference(_credit(new) - _credit(old), f"{new}, which was {old}")
        else:
            yield _difference(_GAIN.get(new.outcome, 0), f"new {new}")
    for old in gone:
        if old.outcome != "mis":
            yield _difference(-_GAIN.get(old.outcome, 0), f"no longer {old}")


def _difference(gain: int, text: str) -> Difference:
    return Difference("better" if gain > 0 else "WORSE" if gain < 0 else "CHANGED", text)


def _credit(line: Line) -> int:
    return _CREDIT.get(line.outcome, 0)


def _without(these: Sequence[Line], those: Sequence[Line]) -> list[Line]:
    """Which rule made a fill is shown, and is no difference."""
    spare = Counter(line[:4] for line in those)
    kept = []
    for line in these:
        spare[line[:4]] -= 1
        if spare[line[:4]] < 0:
            kept.append(line)
    return kept
