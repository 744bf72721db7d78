"""What a merge policy is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from attrs import frozen

from merger.schema import Schema
from merger.template import Template
from merger.unification import Clash


@frozen
class Decision:
    """One merge that was made or refused."""

    earlier: Template
    later: Template
    outcome: Template | Clash
    probability: float | None = None
    reasons: tuple[str, ...] = ()

    @property
    def merged(self) -> bool:
        return isinstance(self.outcome, Template)


@frozen
class Merged:
    templates: tuple[Template, ...]
    decisions: tuple[Decision, ...] = ()


class Policy(Protocol):
    def merge(self, schema: Schema, templates: Sequence[Template], text: str) -> Merged:
        """Merge one story's templates, which come in text order."""
