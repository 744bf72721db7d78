"""What a domain's templates may hold, and what may never be merged."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum
from functools import cached_property
from typing import Literal

from attrs import field, frozen

TEXT = "text"
DATE = "date"
YES_OR_NO = "yes or no"
"""The closed set of a yes/no choice. Its one member is `YES`, and an empty slot means no."""
YES = "yes"


class SlotKind(Enum):
    """What a member of a template is for. Only plain slots reach the output."""

    PLAIN = "slot"
    MERGE_KEY = "merge key"
    """Rules fill it to say which templates may merge."""
    CHOICE = "choice"
    """Only a learned policy fills it, for a view to read."""


@frozen
class Slot:
    """One member of a template type: its name, what it holds, and whether it holds many."""

    name: str
    type: str
    """`TEXT`, `DATE`, or the name of a closed set or of a template type."""
    many: bool = False
    key: bool = False
    """Templates of one type that have the same fills in all their key slots are the same one."""
    kind: SlotKind = SlotKind.PLAIN
    numeric: bool = False
    """Its text is a number, which a table gives as one."""


@frozen
class Constraint:
    """An a-priori bar to merging two templates, beyond a clash of fills.

    - `differ`: in the merged template, no two of the paths share a value.
    - `agree`: where both templates fill a path, they fill it with the same values.
    - `overlap`: where both templates fill a path, they share a value. It lapses for templates with
      sources in one sentence, which may well list several.
    - `share`: the templates share a value at one of the paths, at least.
    - `within`: the templates' nearest sources are at most `limit` sentences apart.
    """

    kind: Literal["differ", "agree", "overlap", "share", "within"]
    paths: tuple[str, ...] = ()
    limit: int = 0

    def name_in(self, type_name: str) -> str:
        """What to call it, given the type that declares it: "Recall: agree firm"."""
        return f"{type_name}: {self.kind} {', '.join(self.paths) or self.limit}"


@frozen
class TemplateType:
    """A kind of template, with its slots and the constraints on merging it."""

    name: str
    slots: Mapping[str, Slot]
    """In declared order, inherited slots included."""
    parent: str | None = None
    entity: bool = False
    constraints: tuple[Constraint, ...] = ()
    """Those that this type declares. Those of its ancestors hold too."""

    @cached_property
    def public_slots(self) -> Mapping[str, Slot]:
        """The slots that users see: all but the merge keys and choices."""
        return {name: slot for name, slot in self.slots.items() if slot.kind is SlotKind.PLAIN}


@frozen
class ClosedSet:
    """A fixed list of values that a slot can take, some of them narrower than others."""

    name: str
    parents: Mapping[str, str | None]
    """Each member, with the broader member that subsumes it."""

    def subsumes(self, broad: str, narrow: str) -> bool:
        """Whether `narrow` is `broad`, or a kind of it."""
        member: str | None = narrow
        while member is not None and member != broad:
            member = self.parents.get(member)
        return member is not None

    def narrower(self, a: str, b: str) -> str | None:
        """Whichever member the other subsumes, if either does."""
        return b if self.subsumes(a, b) else a if self.subsumes(b, a) else None


@frozen
class Schema:
    """All of a domain's template types and closed sets, by name."""

    types: Mapping[str, TemplateType] = field(factory=dict)
    sets: Mapping[str, ClosedSet] = field(factory=dict)

    @cached_property
    def has_internal_slots(self) -> bool:
        """Whether any type has a merge key or a choice."""
        return any(len(each.public_slots) < len(each.slots) for each in self.types.values())

    def lineage(self, name: str) -> list[str]:
        """A template type and its ancestors, narrowest first."""
        names = [name]
        while parent := self.types[names[-1]].parent:
            names.append(parent)
        return names

    def narrower_type(self, a: str, b: str) -> str | None:
        """Whichever type the other subsumes, if either does."""
        return b if a in self.lineage(b) else a if b in self.lineage(a) else None
