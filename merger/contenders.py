"""Phrases that an analyser offers for a role, whether or not any of its patterns took them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from attrs import frozen

from merger.template import Template

Cues: TypeAlias = frozenset[str]


class Mention(NamedTuple):
    start: int
    end: int
    """The offsets of its head."""
    sentence: int
    own: Cues
    """What it is."""
    context: Sequence[Cues]
    """Where it stands. No cue is in two of these, or in `own` too."""
    make: Callable[[], Sequence[Template]]
    """Templates that hold it in its role. Most mentions are never asked."""


class Contender(NamedTuple):
    """The mentions of one thing, in text order."""

    role: str
    name: str
    mentions: Sequence[Mention]


@frozen(eq=False)
class Rated:
    contender: Contender
    best: Mention
    odds: float
    """The log odds that the key has it in that role."""
