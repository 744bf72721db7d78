"""Labels for merges from the key's grouping: two mentions belong together if their event is one.

Each mention has a stake in each event of the key, which is how much of that event it has found. A
template is scored against one event only, so a merge gains what the smaller of two stakes in one
event is worth, and loses as much if the stakes are in different events.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from merger.policies.incremental import merge_in_order
from merger.template import Template
from merger.unification import Clash
from merger.workspace import Group, Workspace

Span: TypeAlias = tuple[int, int]
Stakes: TypeAlias = Mapping[int, float]
"""By the number of a key's event."""
TRIGGER_STAKE = 1.0
"""What a right trigger counts for, against 1 for a right fill."""


class EventSpans(NamedTuple):
    """Where a story tells of one event of its key."""

    type: str
    triggers: Sequence[Span]
    slots: Mapping[str, Sequence[Span]]


def _touches(start: int, end: int, spans: Sequence[Span]) -> bool:
    return any(first < end and start < last for first, last in spans)


def stakes_of(template: Template, events: Sequence[EventSpans]) -> Stakes:
    anchors = [source.anchor for source in template.sources if source.anchor]
    stakes = {}
    for number, event in enumerate(events):
        if event.type == template.type:
            stake = TRIGGER_STAKE * sum(_touches(*each, event.triggers) for each in anchors)
            stake += sum(
                _touches(each.start, each.end, event.slots.get(slot, ()))
                for slot, fills in template.slots.items()
                for fill in fills
                for each in fill.evidence
            )
            if stake:
                stakes[number] = stake
    return stakes


def merge_gain(one: Stakes, other: Stakes) -> float:
    """What two templates are worth as one, less what they are worth as two different events."""
    if not one or not other:
        return 0
    together = max(one.get(event, 0) + other.get(event, 0) for event in {*one, *other})
    pairs = (a + b for this, a in one.items() for that, b in other.items() if this != that)
    return together - max(*one.values(), *other.values(), *pairs)


def grouping_gains(
    workspace: Workspace, events: Sequence[EventSpans]
) -> dict[tuple[Group, Group], float]:
    """The gains of the merges that a policy is likely to be asked about.

    Those are between single mentions, and on the way as the story is merged by its key and by the
    baseline. The baseline's mistakes make groups like those that a policy's own mistakes will.
    """
    stakes: dict[Group, Stakes] = {}
    gains: dict[tuple[Group, Group], float] = {}

    def gain(earlier: Group, later: Group) -> float:
        for group in (earlier, later):
            if group not in stakes:
                stakes[group] = stakes_of(workspace.templates[group], events)
        return gains.setdefault((earlier, later), merge_gain(stakes[earlier], stakes[later]))

    def always(earlier: Group, later: Group) -> bool:
        gain(earlier, later)
        return True

    merge_in_order(workspace, lambda earlier, later: gain(earlier, later) > 0)
    merge_in_order(workspace, always)
    for later, partners in enumerate(workspace.partners):
        for earlier in partners:
            if workspace.types_agree(earlier, later):
                gain(earlier, later)
    return {
        pair: its
        for pair, its in gains.items()
        if its and not isinstance(workspace.join(*pair), Clash)
    }
