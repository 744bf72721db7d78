"""How explanations show phrases, their tags, and places in grammar files."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cascade.engine.clauses import Match
from cascade.engine.items import Item
from cascade.errors import Place
from cascade.extraction.discourse.document import Document
from cascade.text import tags

_UNINFORMATIVE = frozenset(
    [*tags.CASES, tags.COMMON, tags.OPENER, tags.NAME_FILLER, *tags.LAYOUT, tags.NUMBER_JOINER]
)
_PROVENANCE = frozenset(["Designated", "Presumed", "Settled", "Unlisted"])
"""General English's notes on how it knew a name, which say nothing of what the name is."""


class Wording:
    def __init__(self, document: Document) -> None:
        self._document = document
        phases = (*document.analyser.preprocess, *document.analyser.later)
        self._given = {rule.name: rule.tags for phase in phases for rule in phase.rules}

    def bracketed(self, items: Iterable[Item]) -> str:
        spelling = self._document.spelling
        return " ".join(
            f"[{spelling(item)}]{self._label(item)}" if item.children else spelling(item)
            for item in items
        )

    def _label(self, item: Item) -> str:
        """The classes that the phrase has from rules, from its head outward."""
        layers = [item]
        while layers[0].children and layers[0].division.inherits:
            layers.insert(0, layers[0].children[layers[0].division.head])
        given = [tag for layer in layers for tag in sorted(self._given.get(layer.rule, ()))]
        if not item.symbol.tags.isdisjoint([tags.ALIAS, tags.LEARNED_KIND]):
            given = [*sorted(layers[0].symbol.tags), *given]
        shown = item.symbol.tags - _PROVENANCE - _UNINFORMATIVE
        kept = list(dict.fromkeys(tag for tag in given if tag[0].isupper() and tag in shown))
        label = "-".join([tag for tag in kept if tag != "Name"] or kept) or item.rule
        return f"{label}(learned)" if tags.LEARNED_KIND in item.symbol.tags else label

    def described(self, item: Item) -> str:
        """What a rule can see of an item."""
        named = sorted(tag for tag in item.symbol.tags - _UNINFORMATIVE if tag.isidentifier())
        head = self._document.lemma(item)
        return f'{", ".join(named) or "no tags"}; its head is "{head}"'


def anchor_of(match: Match[Any]) -> Item:
    return match.phrase.children[match.phrase.division.head]


def located(place: Place) -> str:
    """A file and line that a terminal or an editor can open."""
    path, here = Path(place.file), Path.cwd()
    return f"{path.relative_to(here) if path.is_relative_to(here) else path}:{place.line}"
