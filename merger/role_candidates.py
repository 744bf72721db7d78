"""Phrases that an analyser offers for a role, whether or not any of its patterns took them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from attrs import frozen

from merger.template import Template

FeatureSet: TypeAlias = frozenset[str]


class Mention(NamedTuple):
    """One phrase that could play a role."""

    start: int
    end: int
    """The offsets of its head."""
    sentence: int
    own: FeatureSet
    """The features of the phrase itself."""
    context: Sequence[FeatureSet]
    """The features of its surroundings. No feature is in two of these, or also in `own`."""
    make: Callable[[], Sequence[Template]]
    """Makes templates that hold it in its role. It is a function, since few mentions need it."""


class RoleCandidate(NamedTuple):
    """The mentions of one thing, in text order."""

    role: str
    name: str
    mentions: Sequence[Mention]


@frozen(eq=False)
class Rated:
    """A role candidate, with its likeliest mention and its rating."""

    candidate: RoleCandidate
    best: Mention
    odds: float
    """The log odds that the key has it in that role."""
