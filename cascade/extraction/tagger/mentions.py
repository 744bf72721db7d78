"""From the stages' chances to mentions of events, each a trigger with its arguments."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from attrs import define, field, frozen

from cascade.extraction.tagger.features import probability
from cascade.extraction.tagger.stages import Labels, Weighed

SURE = 0.5
"""An attribute needs this chance, and so does an argument of a second trigger."""


@frozen
class Thresholds:
    fill: float
    trigger: float
    """For a mention that has no fill."""
    shares: bool
    """Whether one span can be an argument of several events of one type."""


@define
class Argument:
    role: str
    first: int
    last: int
    """Its rows."""
    chance: float
    pair: int
    reasons: tuple[str, ...] = ()


class Attribute(NamedTuple):
    slot: str
    value: str
    chance: float


@define
class Mention:
    type: str
    anchor: int
    first: int
    last: int
    """The rows of its trigger."""
    chance: float
    trigger: int
    """Its place among the likely triggers."""
    arguments: list[Argument] = field(factory=list)
    attributes: list[Attribute] = field(factory=list)
    reasons: tuple[str, ...] = ()


def mentions_of(labels: Labels, weighed: Weighed, thresholds: Thresholds) -> list[Mention]:
    """In text order."""
    by_trigger = _mentions(labels, weighed)
    trigger_of = weighed.pairs.trigger
    taken: set[tuple[int, int]] = set()
    chances = weighed.chances
    likely = np.flatnonzero(chances >= thresholds.fill)
    for at in likely[np.argsort(-chances[likely], kind="stable")].tolist():
        proposal, chance = weighed.proposals[at], float(chances[at])
        cells = [(proposal.type, row) for row in range(proposal.first, proposal.last + 1)]
        if not taken.isdisjoint(cells):
            continue
        taken.update(cells)
        sharers = [
            (p, min(c, chance)) for p, c in proposal.others if thresholds.shares and c > SURE
        ]
        role, holders = labels.roles[proposal.role], set()
        for pair, its_chance in [(proposal.pair, chance), *sharers]:
            mention = by_trigger[trigger_of[pair]]
            if mention.trigger not in holders:
                holders.add(mention.trigger)
                argument = Argument(role, proposal.first, proposal.last, its_chance, pair)
                mention.arguments.append(argument)
    found = [each for at, each in enumerate(by_trigger) if each.trigger == at]
    found = [each for each in found if each.arguments or each.chance >= thresholds.trigger]
    for mention in found:
        mention.arguments.sort(key=lambda argument: argument.first)
        mention.attributes += _attributes(labels, weighed, mention.trigger)
    return found


def _mentions(labels: Labels, weighed: Weighed) -> list[Mention]:
    """One for each trigger. An anchor inside a likelier trigger of its type has that one's."""
    triggers = weighed.triggers
    chances = probability(triggers.log_odds)
    columns = triggers.type, triggers.row, weighed.extent_first, weighed.extent_last, chances
    rows = list(zip(*(column.tolist() for column in columns), strict=True))
    found: dict[int, Mention] = {}
    covering: dict[tuple[int, int], Mention] = {}
    for at in np.argsort(-chances, kind="stable").tolist():
        event, anchor, first, last, chance = rows[at]
        if (mention := covering.get((event, anchor))) is None:
            mention = Mention(labels.types[event], anchor, first, last, chance, at)
            for row in range(first, last + 1):
                covering.setdefault((event, row), mention)
        found[at] = mention
    return [found[at] for at in range(len(rows))]


def _attributes(labels: Labels, weighed: Weighed, trigger: int) -> Iterator[Attribute]:
    """For each slot, the likeliest value, if the slot is likely to have any."""
    by_slot: dict[str, list[Attribute]] = {}
    for (slot, value), chance in zip(labels.attributes, weighed.attributes[trigger], strict=True):
        by_slot.setdefault(slot, []).append(Attribute(slot, value, float(chance)))
    for options in by_slot.values():
        if sum(option.chance for option in options) > SURE:
            yield max(options, key=lambda option: option.chance)
