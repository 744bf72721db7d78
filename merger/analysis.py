"""What a policy can learn of a story beyond its templates and its characters.

A policy's `merge` takes a schema, templates and a text. The analysis travels with the text, so a
policy that passes its three arguments on to another one loses nothing.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol

from merger.role_candidates import RoleCandidate
from merger.template import Template


class StoryAnalysis(Protocol):
    """What a sentence analyser can offer. A policy pays only for what it asks for."""

    def add_candidates(self, templates: Sequence[Template]) -> Sequence[Template]:
        """Add the candidate templates, if these are all the story's other templates."""

    def role_candidates(self, templates: Sequence[Template]) -> Sequence[RoleCandidate]:
        """The phrases that could play a role, in the sentences of these templates."""

    def is_discourse_cue(self, word: str) -> bool:
        """Whether a word in lower case hints that an event is new, or that it is known."""

    def definiteness(self, word: str) -> str | None:
        """For an article in lower case, `definite` or `indefinite`."""


class AnalysedText(str):
    """A story's text, which also carries its analysis."""

    analysis: StoryAnalysis

    def __new__(cls, text: str, analysis: StoryAnalysis) -> AnalysedText:
        made = super().__new__(cls, text)
        made.analysis = analysis
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is a plain string, since an analysis holds the analyser's whole grammar."""
        return str, (str(self),)


class _NoAnalysis:
    """Stands in where the text is a plain string, from an analyser that offers nothing more."""

    def add_candidates(self, templates: Sequence[Template]) -> Sequence[Template]:
        return templates

    def role_candidates(self, templates: Sequence[Template]) -> Sequence[RoleCandidate]:
        return ()

    def is_discourse_cue(self, word: str) -> bool:
        return False

    def definiteness(self, word: str) -> str | None:
        return None


def analysis_of(text: str) -> StoryAnalysis:
    """The analysis that came with a policy's `text` argument."""
    return text.analysis if isinstance(text, AnalysedText) else _NoAnalysis()
