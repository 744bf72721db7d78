"""A loaded domain: its compiled grammar, and the settings of its manifest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from cascade.errors import InputError, suggestion
from cascade.extraction.grammar import DEFAULT_VIEW, Grammar
from cascade.extraction.learned_mentions import MentionFinder
from merger import Schema

FLAT = "flat"
"""The view whose events are written one fact to a row."""


@frozen
class Domain:
    """What to extract and how to write it. An extractor has one, as `extractor.domain`."""

    name: str
    description: str
    folder: Path
    policy: str
    """The name of the merge policy that is used unless another is asked for."""
    grammar: Grammar
    muc: Mapping[str, Any]
    """The manifest's `[muc]` table: the form of the domain's keys, and how they are scored."""
    cluster: Mapping[str, Any]
    """Its `[cluster]` table: weights written by hand."""
    tagger: MentionFinder | None = None
    """Its learned phase, if it has one."""
    view: str = DEFAULT_VIEW
    """The name of the view that its events go through."""

    def with_view(self, name: str) -> Domain:
        """The same domain, with its events in the shape of a named view."""
        views = self.grammar.named_views
        if name not in views:
            known = f" It has {', '.join(views)}." if views else ""
            raise InputError(
                f"'{self.name}' has no view '{name}'.{suggestion(name, views) or known}"
            )
        view = views[name]
        grammar = evolve(self.grammar, views=view.actions, event_types=view.event_types)
        return evolve(self, grammar=grammar, view=name)

    @property
    def schema(self) -> Schema:
        return self.grammar.schema

    @property
    def event_types(self) -> Sequence[str]:
        """The types of event that it can give, through its rules or its learned phase."""
        grammar = self.grammar
        if self.tagger is None or grammar.views:
            return grammar.event_types
        given = {*grammar.event_types, *(set(self.tagger.types) - grammar.mention_rules.keys())}
        return [name for name in self.schema.types if name in given]
