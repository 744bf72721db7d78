"""Which of a key's objects a template stands for. Stages label their changes with this."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from merger.template import Fill, Template

RECALL_WEIGHT = 2.0
"""A right link or fill counts this much, against 1 for a wrong one.

It pays to give one when its chance is above half of F. At an F of 67, that is odds of one to two.
"""
_NOT_WORD = re.compile(r"\W+")


class SlotUse:
    """How the keys of a whole corpus use each slot. Both sets hold pairs of a type and a slot."""

    def __init__(self, objects: Sequence[Template]) -> None:
        self.filled = {(each.type, slot) for each in objects for slot in each.slots}
        """The slots that some object fills."""
        self.optional = {
            (name, slot)
            for name, slot in self.filled
            if any(each.type == name and slot not in each.slots for each in objects)
        }
        """Those of them that some object leaves empty."""


class KeyObjects:
    """One story's key."""

    def __init__(self, objects: Sequence[Template], slots: SlotUse) -> None:
        self.objects = objects
        self.slots = slots

    def of_type(self, name: str) -> list[Template]:
        return [each for each in self.objects if each.type == name]

    def matching(self, template: Template) -> list[Template]:
        """The objects that agree with a template, and have the most of its links."""
        links = [
            (slot, self.identities(fill.value))
            for slot, fills in template.slots.items()
            for fill in fills
            if isinstance(fill.value, Template)
        ]
        counted = [
            (sum(not ids.isdisjoint(link_targets(each, slot)) for slot, ids in links), each)
            for each in self.objects
            if self.agrees(each, template)
        ]
        # A template that has nothing but links must share at least one with its object.
        fewest = bool(links) and len(links) == sum(map(len, template.slots.values()))
        best = max((count for count, _ in counted), default=0)
        return [each for count, each in counted if count == best >= fewest]

    def identities(self, template: Template) -> frozenset[str]:
        """Those of the objects that match a template."""
        return _identities(self.matching(template))

    def agrees(self, wanted: Template, template: Template) -> bool:
        """Whether an object has a template's type, and a fill from each of its plain slots."""
        return wanted.type == template.type and all(
            any(self.holds([wanted], slot, fill) for fill in fills)
            for slot, fills in template.slots.items()
            if (template.type, slot) in self.slots.filled
            and not isinstance(fills[0].value, Template)
        )

    def holds(self, objects: Iterable[Template], slot: str, fill: Fill) -> bool:
        """Whether any of some objects has that fill, or a link to the same thing, in a slot."""
        if isinstance(fill.value, Template):
            targets = self.identities(fill.value)
            return any(not targets.isdisjoint(link_targets(each, slot)) for each in objects)
        given = _normalised(fill.value)
        return any(_normalised(f.value) == given for o in objects for f in o.slots.get(slot, ()))


def link_targets(wanted: Template, slot: str) -> frozenset[str]:
    """The identities of the objects that a slot points to."""
    values = (fill.value for fill in wanted.slots.get(slot, ()))
    return _identities(value for value in values if isinstance(value, Template))


def sign(is_right: bool) -> float:
    return 1 if is_right else -1


def _identities(objects: Iterable[Template]) -> frozenset[str]:
    return frozenset[str]().union(*(each.identity for each in objects))


def _normalised(value: object) -> str:
    return "" if isinstance(value, Template) else _NOT_WORD.sub("", str(value).casefold())
