"""Phrases that an analyser offers for a role, whether or not any of its patterns took them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from attrs import frozen

from merger.template import Template

FeatureSet: TypeAlias = frozenset[str]


class Mention(NamedTuple):
    """One phrase that could play a role. None of its features is given twice."""

    start: int
    end: int
    """The offsets of its head."""
    sentence: int
    own: Sequence[FeatureSet]
    """The features of the phrase itself, as one set for each kind of feature."""
    context: Sequence[FeatureSet]
    """The features of its surroundings, in sets that many mentions share."""
    words: Sequence[str]
    """The features that name a word nearby. They seldom recur together, so they are in no set."""
    make: Callable[[], Sequence[Template]]
    """Makes templates that hold it in its role. It is a function, since few mentions need it."""

    @property
    def features(self) -> FeatureSet:
        return frozenset(self.words).union(*self.own, *self.context)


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
