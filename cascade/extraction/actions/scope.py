"""What an expression can see while it is evaluated."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from attrs import define, field, frozen

from cascade.engine.anchors import Anchor
from cascade.engine.clauses import ClausePhase, Site
from cascade.engine.items import Item
from cascade.errors import Place
from cascade.extraction.discourse.anaphora import Anaphora
from cascade.extraction.discourse.document import Document
from merger import DATE, TEXT, Evidence, Fill, Period, Schema, Template

Values: TypeAlias = Sequence[Any]
"""Every expression gives a list: of items if its type is `PHRASE`, and otherwise of fills."""

PHRASE = "phrase"
TRUTH = "truth"
NOTHING = "nothing"
TEMPLATES = "templates"
BUILT_IN_TYPES = (TEXT, DATE, PHRASE, TRUTH, NOTHING, TEMPLATES)
TRUE: Values = (Fill("true"),)


class Evaluable(Protocol):
    def evaluate(self, scope: Scope) -> Values: ...


@frozen(eq=False)
class GuardPattern:
    """One alternative of a guard's pattern."""

    name: str
    """The guard's."""
    anchors: Sequence[Anchor]
    place: Place
    priority: int = 0


@define
class Setting:
    """What all the rules of one story share."""

    document: Document
    anaphora: Anaphora
    schema: Schema
    descriptions: Mapping[str, Evaluable]
    """For each entity type, how to make one from the phrase `it`."""
    guard_patterns: ClausePhase[GuardPattern]
    guard_sites: dict[Item, Site[GuardPattern] | None] = field(factory=dict)
    """For each item that a guard was asked about, all the guards' patterns that match there."""
    entities: dict[tuple[str, Item], Template | None] = field(factory=dict)
    facts: dict[Hashable, Values] = field(factory=dict)
    """The values of definitions that are the same for every rule."""
    tokens: dict[Item, list[Item]] = field(factory=dict)
    periods: dict[tuple[Item, bool], Period | None] = field(factory=dict)
    """The days of each date phrase, by whether they were taken to be in the past."""
    body: Setting | None = None
    """The story without its headline, if the headline is read for an event of its own."""


class Scope:
    """One run of an action, a view or an entity's description."""

    __slots__ = ("depth", "document", "it", "match", "memo", "origin", "rule", "setting")

    def __init__(
        self, setting: Setting, origin: Evidence, match: Item, it: object = None, depth: int = 0
    ) -> None:
        self.setting = setting
        self.document = setting.document
        self.origin = (origin,)
        """The match or template in hand: the evidence for fills that have none of their own."""
        self.rule = origin.rule
        self.match = match
        self.it = it
        """What is being described or viewed."""
        self.depth = depth
        """How many entities are being described, one inside another."""
        self.memo: dict[Hashable, Values] = {}
        """The values of what reads no variable."""

    def of_fact(self, name: str) -> Scope:
        return Scope(self.setting, Evidence(0, 0, name), self.match, None, self.depth)

    def evidence(self, item: Item) -> tuple[Evidence, ...]:
        return (Evidence(item.start, item.end, self.rule),)
