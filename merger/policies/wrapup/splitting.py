"""The stage that splits a template whose links belong to different events."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from attrs import evolve

from merger.policies.protocol import Action, Question
from merger.policies.wrapup.features import (
    MOST_SIBLINGS,
    Discourse,
    contents,
)
from merger.policies.wrapup.key_objects import KeyObjects, link_targets, sign
from merger.policies.wrapup.links import (
    level_of,
)
from merger.policies.wrapup.stage import (
    ChangeStage,
    Proposal,
    StageKind,
    Wanted,
    by_template,
)
from merger.template import Fill, Template

WRONG_LINK_GAIN = -0.3
"""For splitting off a wrong link, which would only repeat all the right ones in the copy."""


class Split(NamedTuple):
    at: int
    slot: str
    positions: tuple[int, int]
    """Of the two links, among the slot's fills."""
    links: tuple[Fill, Fill]

    @property
    def about(self) -> tuple[object, ...]:
        return self.links


class LinksMerge(ChangeStage[Split]):
    """Splits a template into copies where two of its links in one slot cannot stand together."""

    kind = StageKind.LINKS_MERGE
    learns_from_score = False

    def propose(
        self, discourse: Discourse, templates: Sequence[Template], wanted: Wanted
    ) -> Iterator[Proposal[Split]]:
        for at, parent in enumerate(templates):
            if level_of(self.schema, parent.type) != self.level:
                continue
            for slot, fills in parent.slots.items():
                children = [f.value for f in fills if isinstance(f.value, Template)]
                if len(children) > 1 and wanted(question := Question(Action.SPLIT, slot=slot)):
                    for one, other in combinations(range(len(children))[:MOST_SIBLINGS], 2):
                        features = discourse.of_link(children[one], children[other])
                        features.update(contents(parent, "above.", words=True))
                        change = Split(at, slot, (one, other), (fills[one], fills[other]))
                        yield question, features, change

    def apply(self, templates: Sequence[Template], changes: Sequence[Split]) -> list[Template]:
        grouped = by_template(changes)
        return [
            copy
            for at, template in enumerate(templates)
            for copy in (_split(template, grouped[at]) if at in grouped else [template])
        ]

    def gain_by_key(self, key: KeyObjects, templates: Sequence[Template], change: Split) -> float:
        template = templates[change.at]
        one, other = (
            key.identities(f.value) for f in change.links if isinstance(f.value, Template)
        )
        held = [link_targets(o, change.slot) for o in key.objects if key.agrees(o, template)]
        if not all(any(side & targets for targets in held) for side in (one, other)):
            return WRONG_LINK_GAIN
        together = any(len(targets & (one | other)) > 1 for targets in held)
        return sign(not together and len(one | other) > 1)


def _split(template: Template, changes: Sequence[Split]) -> list[Template]:
    """Split the likeliest change's slot. Each link joins the first copy that can take it."""
    slot = changes[0].slot
    apart = {change.positions for change in changes if change.slot == slot}
    fills = template.slots[slot]
    groups: list[list[int]] = []
    for number in range(len(fills)):
        home = next((g for g in groups if all((other, number) not in apart for other in g)), None)
        if home is None:
            groups.append([number])
        else:
            home.append(number)
    return [
        evolve(template, slots={**template.slots, slot: tuple(fills[n] for n in group)})
        for group in groups
    ]
