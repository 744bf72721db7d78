"""Phrases that an analyser offers for a role, whether or not any of its patterns took them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from attrs import frozen

from merger.template import Template

FeatureSet: TypeAlias = frozenset[str]


class Mention(NamedTuple):
    start: int
    end: int
    """The offsets of its head."""
    sentence: int
    own: FeatureSet
    """What it is."""
    context: Sequence[FeatureSet]
    """Where it stands. No feature is in two of these, or in `own` too."""
    make: Callable[[], Sequence[Template]]
    """Templates that hold it in its role. Most mentions are never asked."""


class RoleCandidate(NamedTuple):
    """The mentions of one thing, in text order."""

    role: str
    name: str
    mentions: Sequence[Mention]


@frozen(eq=False)
class Rated:
    candidate: RoleCandidate
    best: Mention
    odds: float
    """The log odds that the key has it in that role."""
