"""What a domain's templates may hold, and what may never be merged."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from attrs import field, frozen

TEXT = "text"
DATE = "date"


@frozen
class Slot:
    name: str
    type: str
    """`TEXT`, `DATE`, or the name of a closed set or of a template type."""
    many: bool = False
    key: bool = False
    """Templates of one type that have the same fills in all their key slots are the same one."""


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


@frozen
class TemplateType:
    name: str
    slots: Mapping[str, Slot]
    """In declared order, inherited slots included."""
    parent: str | None = None
    entity: bool = False
    constraints: tuple[Constraint, ...] = ()
    """Its own. Those of its ancestors hold too."""


@frozen
class ClosedSet:
    name: str
    parents: Mapping[str, str | None]
    """Each member, with the broader member that subsumes it."""

    def subsumes(self, broad: str, narrow: str) -> bool:
        member: str | None = narrow
        while member is not None and member != broad:
            member = self.parents.get(member)
        return member is not None

    def narrower(self, a: str, b: str) -> str | None:
        """Whichever member the other subsumes, if either does."""
        return b if self.subsumes(a, b) else a if self.subsumes(b, a) else None


@frozen
class Schema:
    types: Mapping[str, TemplateType] = field(factory=dict)
    sets: Mapping[str, ClosedSet] = field(factory=dict)

    def lineage(self, name: str) -> list[str]:
        """A template type and its ancestors, narrowest first."""
        names = [name]
        while parent := self.types[names[-1]].parent:
            names.append(parent)
        return names

    def narrower_type(self, a: str, b: str) -> str | None:
        """Whichever type the other subsumes, if either does."""
        return b if a in self.lineage(b) else a if b in self.lineage(a) else None
