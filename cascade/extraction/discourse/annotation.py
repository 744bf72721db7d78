"""The annotate phase, whose rules put tags and parts on an item and build no phrase.

Tags are put on as a sentence is analysed, since later patterns test them. No pattern can see a
part, so one is looked for only when an action reads it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import attrgetter

from attrs import frozen

from cascade.engine.anchors import Anchor
from cascade.engine.clauses import ClausePhase, Match
from cascade.engine.items import Item
from cascade.engine.memo import Memo
from cascade.engine.pattern import Tags
from cascade.engine.symbols import Alphabet, Symbol

_PRIORITY = attrgetter("priority")


@frozen(eq=False)
class AnnotationRule:
    name: str
    anchors: Sequence[Anchor]
    tags: Tags
    parts: frozenset[str]
    """The names of its captures."""
    priority: int = 0


class Annotator:
    def __init__(self, passes: Sequence[Sequence[AnnotationRule]], alphabet: Alphabet) -> None:
        self.rules = [rule for rules in passes for rule in rules]
        self._alphabet = alphabet
        tagging = ([rule for rule in rules if rule.tags] for rules in passes)
        self._passes = [ClausePhase(rules) for rules in tagging if rules]
        self._retagged = Memo(self._retag)
        self._finders = Memo(self._finder)

    def annotate(self, items: Sequence[Item]) -> None:
        """Changes the items' symbols. The rules of one pass all see them as they were before it."""
        for phase in self._passes:
            for site in list(phase.sites(items)):
                anchor = site.anchor
                anchor.symbol = self._retagged[anchor.symbol, tuple(site.rules)]

    def _retag(self, found: tuple[Symbol, tuple[AnnotationRule, ...]]) -> Symbol:
        """The best rule goes last, so that its value of a feature displaces the others'."""
        symbol, rules = found
        for rule in sorted(rules, key=_PRIORITY, reverse=True)[::-1]:
            symbol = self._alphabet.derive(symbol, rule.tags)
        return symbol

    def part(self, items: Sequence[Item], at: int, name: str) -> list[Item]:
        """What the best rule that matches at an item and captures `name` there has captured."""
        if site := self._finders[name].site_at(items, at):
            for rule in sorted(site.rules, key=_PRIORITY, reverse=True):
                if captured := site.match(rule).phrase.captured(name):
                    return captured
        return []

    def _finder(self, part: str) -> ClausePhase[AnnotationRule]:
        return ClausePhase([rule for rule in self.rules if part in rule.parts])

    @cached_property
    def _tagless(self) -> ClausePhase[AnnotationRule]:
        """The rules that give only parts. Their automata stay warm from sentence to sentence."""
        return ClausePhase([rule for rule in self.rules if not rule.tags])

    def matches(self, items: Sequence[Item]) -> Iterator[Match[AnnotationRule]]:
        """Annotates the items, and gives each match whose tags its anchor kept, best first."""
        found = []
        for phase in [*self._passes, self._tagless]:
            for site in list(phase.sites(items)):
                site.anchor.symbol = self._retagged[site.anchor.symbol, tuple(site.rules)]
                ranked = sorted(site.rules, key=_PRIORITY, reverse=True)
                found += [(site.anchor, site.match(rule)) for rule in ranked]
        return (match for anchor, match in found if match.rule.tags <= anchor.symbol.tags)
