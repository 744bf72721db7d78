"""What an expression can see while it is evaluated."""

from __future__ import annotations

import datetime
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from attrs import define, field

from cascade.discourse.anaphora import Anaphora
from cascade.discourse.document import Document
from cascade.engine.items import Item
from merger import DATE, TEXT, Evidence, Fill, Schema, Template

Values: TypeAlias = Sequence[Any]
"""Every expression gives a list: of items if its type is `PHRASE`, and otherwise of fills."""

PHRASE = "phrase"
TRUTH = "truth"
NOTHING = "nothing"
TEMPLATES = "templates"
BUILT_IN_TYPES = (TEXT, DATE, PHRASE, TRUTH, NOTHING, TEMPLATES)
TRUE: Values = (Fill("true"),)


class Expression(Protocol):
    def evaluate(self, scope: Scope) -> Values: ...


@define
class Setting:
    """What all the rules of one story share."""

    document: Document
    anaphora: Anaphora
    schema: Schema
    descriptions: Mapping[str, Expression]
    """For each entity type, how to make one from the phrase `it`."""
    entities: dict[tuple[str, Item], Template | None] = field(factory=dict)
    facts: dict[int, Values] = field(factory=dict)


@define
class Scope:
    setting: Setting
    origin: Evidence
    """The match or template in hand. It is the evidence for fills that have none of their own."""
    match: Item
    variables: dict[int, Values] = field(factory=dict)
    depth: int = 0
    """How many entities are being described, one inside another."""

    @property
    def document(self) -> Document:
        return self.setting.document

    @property
    def today(self) -> datetime.date | None:
        return self.setting.document.date

    def evidence(self, item: Item) -> tuple[Evidence, ...]:
        return (Evidence(item.start, item.end, self.origin.rule),)
