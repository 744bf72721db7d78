"""What the learned phase finds in a story, as plain values with offsets into its text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from attrs import frozen

from cascade.extraction.discourse.document import Document
from merger import Evidence

LEARNED_PHASE = "learned phase"
"""It stands for the name of a rule, and no grammar can have a rule of this name."""


class Marked(NamedTuple):
    """Words that a hand-written rule took as its anchor, or as a fill."""

    start: int
    end: int
    label: str


class LearnedFill(NamedTuple):
    slot: str
    start: int
    end: int
    probability: float
    reasons: tuple[str, ...] = ()
    """The features that did most for it, with their weights."""
    value: str | None = None
    """For a slot of a closed set. The offsets are then the trigger's."""


class LearnedMention(NamedTuple):
    """A trigger and its arguments."""

    type: str
    start: int
    end: int
    anchor: tuple[int, int]
    """The trigger's most telling word."""
    probability: float
    reasons: tuple[str, ...]
    fills: Sequence[LearnedFill]


@frozen
class Overruled:
    """A learned trigger or fill that a hand-written rule blocked or outranked."""

    type: str
    """That of its mention."""
    slot: str | None
    """`None` for the trigger."""
    evidence: Evidence
    rule: str
    blocked: bool = False


class MentionFinder(Protocol):
    @property
    def types(self) -> Sequence[str]:
        """The types of mention that it can find."""

    def find(self, document: Document, marked: Sequence[Marked]) -> Sequence[LearnedMention]:
        """The mentions in one story, in text order."""
