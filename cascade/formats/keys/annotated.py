"""Annotated stories: texts together with their events, as people and labelling tools write them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from attrs import frozen

from cascade.text.story import Story


class Words(NamedTuple):
    """A trigger, or one way to give a fill. A bare string has no offsets."""

    text: str
    start: int | None = None
    end: int | None = None


Alternatives: TypeAlias = tuple[Words, ...]
"""One fill, which any of these gives rightly. The first is the best."""


@frozen
class KeyEvent:
    """One real event, with all its mentions."""

    type: str
    triggers: Sequence[Words]
    slots: Mapping[str, Sequence[Alternatives]]


@frozen
class AnnotatedStory:
    story: Story
    events: Sequence[KeyEvent]
