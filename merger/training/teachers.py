"""What each of Wrap-Up's changes is worth, going by the keys."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Protocol

from merger.policies.incremental import Baseline, merge_in_order
from merger.policies.wrapup.links import Links, LinksMerge, Orphans
from merger.policies.wrapup.policy import MENTIONS
from merger.policies.wrapup.stages import Change, SlotDefaults, SlotFilter, Stage, TemplateFilter
from merger.tally import tallied
from merger.template import Fill, Template
from merger.training.cases import Case, worth
from merger.training.labels import Instance, merge_labels
from merger.workspace import Group, Workspace

_NOT_WORD = re.compile(r"\W+")
FEWEST_LINKS = 5
LINK = 2.0
"""A link pays when its chance is above half of F, which at an F of 67 is odds of one to two."""
LENIENT = 0.75
"""The threshold for discarding a candidate. One that is let through still meets later filters."""
WARY = 0.6
"""That for other discards. F is flat up to here, and one half loses much where keys are fuller."""


class Teacher(Protocol):
    inverse_regularisation: float
    """How closely its labels can be fitted, as a multiple of the setting."""

    def teaches(self, stage: Stage) -> bool: ...

    def caution(self, stage: Stage) -> float | None:
        """By how many standard errors a classifier must beat doing nothing, if it must."""

    def gains(
        self, case: Case, stage: Stage, templates: Sequence[Template], changes: Sequence[Change]
    ) -> Iterator[float]: ...

    def threshold(self, stage: Stage) -> float | None:
        """The probability above which a stage acts, if not the learner's own."""

    def merges(self, case: Case, workspace: Workspace) -> list[Instance]: ...

    def rating(self, case: Case, mention: Template) -> float:
        """1 if a mention by itself aligns with the key, -1 if not, and 0 if there is no telling."""


def teacher_for(cases: Sequence[Case]) -> Teacher:
    """Where the keys link the grammar's own templates, nothing scores until the links are made."""
    found = {template.type for case in cases for template in case.workspace.templates}
    pointers = (f.value for c in cases for o in c.key for fills in o.slots.values() for f in fills)
    if (
        sum(isinstance(value, Template) and value.type in found for value in pointers)
        >= FEWEST_LINKS
    ):
        return ByObjects(cases)
    return ByScore(tallied(case.baseline for case in cases).f)


class ByScore:
    """A change is worth what it adds to the story's score."""

    inverse_regularisation = 0.8

    def __init__(self, f: float) -> None:
        self._f = f

    def teaches(self, stage: Stage) -> bool:
        return not isinstance(stage, Links | LinksMerge | Orphans)

    def caution(self, stage: Stage) -> float | None:
        # With no filter every candidate would be kept, so this one need prove nothing.
        return None if stage is MENTIONS else 0.3

    def gains(
        self, case: Case, stage: Stage, templates: Sequence[Template], changes: Sequence[Change]
    ) -> Iterator[float]:
        def value(them: Sequence[Template]) -> float:
            if stage is MENTIONS:
                them = Baseline().merge(case.workspace.schema, them, case.workspace.text).templates
            return worth(case.score(them), self._f)

        if changes and stage is MENTIONS:
            # Each candidate is judged by what it adds to the sure templates alone.
            without = value(stage.apply(templates, changes))
            for change in changes:
                others = [each for each in changes if each is not change]
                yield round(without - value(stage.apply(templates, others)), 6)
        elif changes:
            before = value(templates)
            for change in changes:
                after = value(stage.apply(templates, [change]))
                # A template that stands or falls with one set fill is judged later, as a whole.
                if isinstance(stage, SlotFilter) and _is_member(templates, change):
                    after = before if after == value(MENTIONS.apply(templates, [change])) else after
                yield round(after - before, 6)

    def threshold(self, stage: Stage) -> float | None:
        if stage is MENTIONS:
            return LENIENT
        return WARY if isinstance(stage, SlotFilter | TemplateFilter) else None

    def merges(self, case: Case, workspace: Workspace) -> list[Instance]:
        return list(merge_labels(Case(case.id, workspace, case.score), self._f))

    def rating(self, case: Case, mention: Template) -> float:
        tally = case.score([mention])
        return _sign(tally.right > 0) if tally.actual else 0


class ByObjects:
    """A change is right if it makes a template more like the key's object that it stands for."""

    inverse_regularisation = 60.0

    def __init__(self, cases: Sequence[Case]) -> None:
        self._keyed = {(each.type, slot) for c in cases for each in c.key for slot in each.slots}
        objects = [each for case in cases for each in case.key]
        self._optional = {
            (name, slot)
            for name, slot in self._keyed
            if any(each.type == name and slot not in each.slots for each in objects)
        }

    def teaches(self, stage: Stage) -> bool:
        return True

    def caution(self, stage: Stage) -> float | None:
        return 0.0

    def gains(
        self, case: Case, stage: Stage, templates: Sequence[Template], changes: Sequence[Change]
    ) -> Iterator[float]:
        return (self._gain(case.key, stage, templates, change) for change in changes)

    def threshold(self, stage: Stage) -> float | None:
        return None

    def merges(self, case: Case, workspace: Workspace) -> list[Instance]:
        found: list[Instance] = []

        def gate(earlier: Group, later: Group) -> bool:
            one, other = (self._objects(case.key, each) for each in workspace.of([earlier, later]))
            same = not _ids(one).isdisjoint(_ids(other))
            gain = 1 if same else -1 if one or other else 0
            found.append(Instance(workspace.questions(earlier, later), gain))
            return same or not (one or other)

        merge_in_order(workspace, gate)
        return found

    def rating(self, case: Case, mention: Template) -> float:
        return _sign(bool(self._objects(case.key, mention)))

    def _gain(
        self, key: Sequence[Template], stage: Stage, templates: Sequence[Template], change: Change
    ) -> float:
        template, slot = templates[change.at], change.slot
        objects = self._objects(key, template)
        if isinstance(stage, SlotFilter):
            # A slot that the keys always fill stands or falls with its template.
            if (template.type, slot) not in self._optional:
                return 0
            fill = template.slots[slot][change.others[0]]
            is_right = any(self._holds(key, o, slot, fill) for o in key if o.type == template.type)
            rest = stage.apply([template], [change._replace(at=0)])
            return -LINK if is_right else float(any(self._objects(key, each) for each in rest))
        if isinstance(stage, Links):
            child = Fill(templates[change.others[0]])
            return LINK if any(self._holds(key, each, slot, child) for each in objects) else -1
        if isinstance(stage, LinksMerge):
            return self._split(key, template, slot, change.others)
        if isinstance(stage, Orphans):
            parents = (each for each in key if each.type == change.value)
            taken = _ids([o for t in templates if slot in t.slots for o in self._objects(key, t)])
            free = (each for each in parents if not each.identity & taken)
            return LINK if any(self._holds(key, o, slot, Fill(template)) for o in free) else -1
        if isinstance(stage, SlotDefaults):
            right = any(self._holds(key, each, slot, Fill(change.value)) for each in objects)
            return _sign(right) if objects else 0
        return -LINK if objects else 1

    def _split(
        self, key: Sequence[Template], template: Template, slot: str, pair: Sequence[int]
    ) -> float:
        values = (template.slots[slot][number].value for number in pair)
        one, other = (_ids(self._objects(key, v)) for v in values if isinstance(v, Template))
        held = [_targets(each, slot) for each in key if self._agrees(each, template)]
        if not all(any(side & targets for targets in held) for side in (one, other)):
            # Splitting off a wrong link would only repeat all the right ones.
            return -0.3
        together = any(len(targets & (one | other)) > 1 for targets in held)
        return _sign(not together and len(one | other) > 1)

    def _objects(self, key: Sequence[Template], template: Template) -> list[Template]:
        """The key's objects that agree with a template, and have the most of its links."""
        links = [
            (slot, _ids(self._objects(key, fill.value)))
            for slot, fills in template.slots.items()
            for fill in fills
            if isinstance(fill.value, Template)
        ]
        rated = [
            (sum(not ids.isdisjoint(_targets(each, slot)) for slot, ids in links), each)
            for each in key
            if self._agrees(each, template)
        ]
        # A template that has nothing but links is known by them alone.
        least = bool(links) and len(links) == sum(map(len, template.slots.values()))
        best = max((count for count, _ in rated), default=0)
        return [each for count, each in rated if count == best >= least]

    def _agrees(self, wanted: Template, template: Template) -> bool:
        return wanted.type == template.type and all(
            any(_says(wanted, slot, fill) for fill in fills)
            for slot, fills in template.slots.items()
            if (template.type, slot) in self._keyed and not _is_link(fills[0])
        )

    def _holds(self, key: Sequence[Template], wanted: Template, slot: str, fill: Fill) -> bool:
        if isinstance(fill.value, Template):
            return not _ids(self._objects(key, fill.value)).isdisjoint(_targets(wanted, slot))
        return _says(wanted, slot, fill)


def _says(wanted: Template, slot: str, fill: Fill) -> bool:
    return any(_plain(each.value) == _plain(fill.value) for each in wanted.slots.get(slot, ()))


def _targets(wanted: Template, slot: str) -> frozenset[str]:
    return _ids([f.value for f in wanted.slots.get(slot, ()) if isinstance(f.value, Template)])


def _is_member(templates: Sequence[Template], change: Change) -> bool:
    return isinstance(templates[change.at].slots[change.slot][0].value, str)


def _is_link(fill: Fill) -> bool:
    return isinstance(fill.value, Template)


def _ids(objects: Sequence[Template]) -> frozenset[str]:
    return frozenset[str]().union(*(each.identity for each in objects))


def _plain(value: object) -> str:
    return "" if isinstance(value, Template) else _NOT_WORD.sub("", str(value).casefold())


def _sign(right: bool) -> float:
    return 1 if right else -1
