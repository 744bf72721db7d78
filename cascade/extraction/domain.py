"""A loaded domain: its compiled grammar, and the settings of its manifest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import frozen

from cascade.extraction.grammar import Grammar
from cascade.extraction.learned_mentions import MentionFinder
from merger import Schema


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
