"""Gives each entity fill of a story's events all its mentions in the story.

This runs once the events are final, so that merging and training never pay for it.
"""

from __future__ import annotations

from collections.abc import Sequence

from cascade.engine.items import Item
from cascade.extraction.actions.entities import head_offsets
from cascade.extraction.analysis import Analysis
from cascade.extraction.discourse.coreference import Coreference
from merger import Fill, Mention, Template, Text


def with_mentions(analysis: Analysis, events: Sequence[Template]) -> tuple[Template, ...]:
    """The same events, with `mentions` on each fill that stands for an entity."""
    return tuple(map(_Finder(analysis).template, events))


class _Finder:
    def __init__(self, analysis: Analysis) -> None:
        self._document = analysis.document
        self._coreference = Coreference(analysis.document, analysis.grammar.anaphora)

    def template(self, template: Template) -> Template:
        slots = {name: tuple(map(self._fill, fills)) for name, fills in template.slots.items()}
        return Template(template.type, slots, template.sources, template.identity)

    def _fill(self, fill: Fill) -> Fill:
        value = fill.value
        if isinstance(value, Text):
            mentions = self._of_text(fill, value)
        elif isinstance(value, Template) and value.identity:
            heads = map(self._coreference.phrase_headed_at, head_offsets(value))
            mentions = self._mentions([phrase for phrase in heads if phrase], {})
        elif isinstance(value, Template):
            return Fill(self.template(value), fill.evidence, fill.tag, fill.mentions)
        else:
            return fill
        return Fill(value, fill.evidence, fill.tag, mentions) if mentions else fill

    def _of_text(self, fill: Fill, value: Text) -> tuple[Mention, ...]:
        """A text stands for an entity if it is the story's own words for a name or a noun group."""
        phrases = []
        own: dict[Item, Mention] = {}
        for each in fill.evidence:
            words = " ".join(self._document.original[each.start : each.end].split())
            if words.casefold() == value.text.casefold() and (
                phrase := self._coreference.phrase_at(each.start, each.end)
            ):
                phrases.append(phrase)
                kind = self._coreference.mention(phrase).kind
                own[phrase.core] = Mention(each.start, each.end, words, kind)
        return self._mentions(phrases, own)

    def _mentions(self, phrases: Sequence[Item], own: dict[Item, Mention]) -> tuple[Mention, ...]:
        """One mention for each head. `own` has those whose extent the fill itself has settled."""
        by_head: dict[Item, Mention] = {}
        for phrase in phrases:
            by_head |= self._coreference.mentions(phrase)
        return tuple(sorted((by_head | own).values()))
