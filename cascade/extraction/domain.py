"""A loaded domain: its compiled grammar, and the settings of its manifest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from cascade.errors import InputError, suggestion
from cascade.extraction.flat_view import FLAT as FLAT
from cascade.extraction.flat_view import automatic_view, nested_slot
from cascade.extraction.grammar import DEFAULT_VIEW, Grammar
from cascade.extraction.learned_mentions import MentionFinder
from merger import Schema, Slot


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

    @property
    def view_names(self) -> list[str]:
        """Its named views. `flat` is among them if it is declared, or can be made."""
        names = list(self.grammar.named_views)
        if FLAT not in names and not nested_slot(self.schema, self.event_types):
            names.append(FLAT)
        return names

    def with_view(self, name: str) -> Domain:
        """The same domain, with its events in the shape of a named view."""
        if name == self.view:
            return self
        if view := self.grammar.named_views.get(name):
            grammar = evolve(
                self.grammar,
                views=view.actions,
                event_types=view.event_types,
                sure_rules=view.sure_rules,
                all_rules=view.all_rules,
                automatic_view=None,
            )
        elif name == FLAT:
            grammar = self._with_automatic_view()
        else:
            names = self.view_names
            known = f" It has {', '.join(names)}." if names else ""
            raise InputError(
                f"'{self.name}' has no view '{name}'.{suggestion(name, names) or known}"
            )
        return evolve(self, grammar=grammar, view=name)

    def _with_automatic_view(self) -> Grammar:
        if nested := nested_slot(self.schema, self.event_types):
            raise InputError(self._how_to_write_flat_view(*nested))
        view = automatic_view(self.schema, self.event_types, self.grammar.anchor_date)
        row = view.row_type
        schema = evolve(self.schema, types={**self.schema.types, row.name: row})
        return evolve(self.grammar, schema=schema, event_types=[row.name], automatic_view=view)

    def _how_to_write_flat_view(self, event_type: str, slot: Slot) -> str:
        inner = self.schema.types[slot.type].public_slots.values()
        column = next((each.name for each in inner if each.type not in self.schema.types), "SLOT")
        # A view takes working templates, which are the events only if there is no default view.
        viewed = "WORKING_TYPE" if self.grammar.views else event_type
        return (
            f"'{self.name}' declares no view '{FLAT}', and none can be made for it: the slot "
            f"'{slot.name}' of {event_type} holds a template. Say what a row is in a grammar "
            "file, such as:\n\n"
            f"template {slot.type}Row\n"
            f"    {column}: text\n\n"
            f"view {FLAT} t: {viewed} => {slot.type}Row({column} = each.{column}) "
            f"for each in t.{slot.name}"
        )

    @property
    def schema(self) -> Schema:
        return self.grammar.schema

    @property
    def event_types(self) -> Sequence[str]:
        """The types of event that it can give, through its rules or its learned phase."""
        grammar = self.grammar
        if self.tagger is None or grammar.views or grammar.automatic_view:
            return grammar.event_types
        given = {*grammar.event_types, *(set(self.tagger.types) - grammar.mention_rules.keys())}
        return [name for name in self.schema.types if name in given]
