"""A policy's merges and rulings, as the page's script wants them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from merger import Action, Clash, Decision, Evidence, Fill, Ruling, Source, Template, all_sources

_LONGEST_BRIEF = 4


class Steps:
    """Writes one story's steps. They repeat their words, so they refer to `strings` by number."""

    def __init__(self, span_numbers: Callable[[Iterable[Evidence | Source]], list[int]]) -> None:
        self._spans = span_numbers
        self._strings: dict[str, int] = {}

    @property
    def strings(self) -> list[str]:
        return list(self._strings)

    def merge(self, decision: Decision) -> dict[str, Any]:
        sides, outcome = (decision.earlier, decision.later), decision.outcome
        step: dict[str, Any] = {"made": decision.merged, **self._judgement(decision)}
        step["sides"] = [self._spans(all_sources(each)) for each in sides]
        if isinstance(outcome, Template) or decision.classifier:
            paths = list({**decision.earlier.slots, **decision.later.slots})
        elif violation := outcome.violation:
            step["constraint"] = violation.constraint.name_in(violation.declared_by)
            paths = [violation.prefix + path for path in violation.constraint.paths]
        else:
            paths = [outcome.path] if outcome.path else []
            if _is_of_category(outcome, *sides):
                step["category"] = outcome.path or "type"
        if isinstance(outcome, Clash):
            step["clash"] = self._number(str(outcome))
        compared = ([path, *(_values(side, path) for side in sides)] for path in paths)
        step["values"] = [list(map(self._number, row)) for row in compared if any(row[1:])]
        return step

    def ruling(self, ruling: Ruling) -> dict[str, Any]:
        fills = [each for each in ruling.about if isinstance(each, Fill)]
        others = [each for each in ruling.about if isinstance(each, Template)]
        step = {
            "made": ruling.accepted,
            "stage": self._number(ruling.stage),
            "question": self._number(ruling.question),
            "about": ", ".join(brief(each) for each in ruling.about),
            "sides": [self._spans(all_sources(each)) for each in (ruling.template, *others)],
            "spans": self._spans(each for fill in fills for each in _all_evidence(fill)),
        }
        if ruling.asked.action in (Action.FILL, Action.ADD):
            step["action"] = ruling.asked.action.value
        return step | self._judgement(ruling)

    def _judgement(self, step: Decision | Ruling) -> dict[str, Any]:
        """What the model made of a step, if one was asked."""
        if (probability := step.probability) is None:
            return {}
        return {
            "p": round(probability, 3),
            "threshold": step.threshold and round(step.threshold, 3),
            "reasons": list(map(self._number, step.reasons)),
        }

    def _number(self, string: str) -> int:
        return self._strings.setdefault(string, len(self._strings))


def brief(thing: object) -> str:
    """A fill or a template in a few words."""
    value = thing.value if isinstance(thing, Fill) else thing
    if not isinstance(value, Template):
        return str(value)
    leaves = (str(fill.value) for _, fill in value.leaves())
    return " · ".join(list(dict.fromkeys(leaves))[:_LONGEST_BRIEF]) or value.type


def _is_of_category(clash: Clash, earlier: Template, later: Template) -> bool:
    """Whether two types clash, or two members of a set. Such refusals are many, and tell little."""
    if not clash.path:
        return earlier.type != later.type
    return any(isinstance(fill.value, str | Template) for fill in earlier.fills(clash.path))


def _values(template: Template, path: str) -> str:
    return "; ".join(dict.fromkeys(map(brief, template.fills(path))))


def _all_evidence(fill: Fill) -> Iterator[Evidence]:
    yield from fill.evidence
    if isinstance(fill.value, Template):
        yield from (each for _, inner in fill.value.walk() for each in inner.evidence)
