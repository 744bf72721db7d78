"""Objects and fills as a file has them."""

from __future__ import annotations

from typing import Literal, NamedTuple

from attrs import define, field

from merger import Fill

ROOT = "TEMPLATE"
CONTENT = "CONTENT"


class ObjectEntry(NamedTuple):
    """One line of a slot."""

    kind: Literal["pointer", "string", "member"]
    value: str
    """Without quotes or escapes. A pointer within the story is its target's `name`."""
    fill: Fill | None = None
    """The fill that it was written from, if it came from a result."""


@define
class ObjectSlot:
    lists: list[list[ObjectEntry]]
    """The alternatives. A response has one."""
    optional: bool = False


@define
class LinkedObject:
    type: str
    number: str
    slots: dict[str, ObjectSlot] = field(factory=dict)
    """An empty slot is absent, and so are `COMMENT` and `OBJ_STATUS`."""
    optional: bool = False
    event: int | None = None
    """Its index in `Result.events`, if it was written from one of those."""

    @property
    def name(self) -> str:
        return f"{self.type}-{self.number}"
