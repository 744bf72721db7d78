"""Where one rule matches, or where one guard stops a rule, as lines of a concordance."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from cascade.engine.clauses import ClausePhase, Match
from cascade.engine.items import Item
from cascade.engine.pattern import HEAD, MARK
from cascade.extraction.actions.scope import Setting
from cascade.extraction.discourse.document import Document
from cascade.extraction.examples import firings
from cascade.extraction.grammar import DomainRule, Grammar
from cascade.page.view_model import Data
from cascade.text.invisible import OriginalOffsets
from cascade.text.story import Story

_CONTEXT = 50
"""The characters that are shown on each side of a match."""


class RuleMatcher:
    """Finds and remembers the matches of the rule, role or guard that has some name."""

    def __init__(self, grammar: Grammar, name: str) -> None:
        self._grammar = grammar
        self._name = name
        rules = [
            rule
            for rule in grammar.every_rule.rules
            if name in (rule.name, *(guard.name for guard in rule.guards))
        ]
        self._phase = ClausePhase(rules) if rules else None
        self._found: dict[Story, list[Data]] = {}

    def matches(self, story: Story) -> list[Data]:
        if story not in self._found:
            setting = self._grammar.read(story.text, story.date, story.title)
            self._found[story] = [
                _line(story, setting.document, phrase) | {"note": note}
                for phrase, note in self._phrases(setting)
            ]
        return self._found[story]

    def _phrases(self, setting: Setting) -> Iterator[tuple[Item, str]]:
        """Each matched phrase, with what kept the rule from acting on it, if anything did."""
        document = setting.document
        if self._phase:
            sentences = range(len(document.sentences))
            document.analyse(sentences)
            for number in sentences:
                for match in self._phase.matches(document.items(number)):
                    yield from self._outcome(setting, match)
        elif self._name in self._grammar.places:
            fired = firings(self._grammar, setting, self._name)
            # Each later pass gives a phrase again.
            for phrase in {(each.start, each.end): each for each, _ in fired}.values():
                yield phrase, ""

    def _outcome(self, setting: Setting, match: Match[DomainRule]) -> Iterator[tuple[Item, str]]:
        rule, phrase = match.rule, match.phrase
        obstacles = self._grammar.obstacles(setting, match)
        causes = [each.guard.name if each.guard else "its factuality" for each in obstacles]
        if rule.name != self._name:
            if self._name in causes:
                yield phrase, f"stops {rule.name}"
        elif causes:
            yield phrase, f"stopped by {causes[0]}"
        else:
            anchor = phrase.children[phrase.division.head]
            site = self._grammar.every_rule.site_at(*setting.document.position(anchor))
            winners = [each.rule for each in self._grammar.winners(setting, site)] if site else []
            is_outranked = winners and rule not in winners
            yield phrase, f"outranked by {winners[0].name}" if is_outranked else ""


def _line(story: Story, document: Document, phrase: Item) -> Data:
    """A match in its context, cut into pieces that each have the name of their capture, if any."""
    text = document.original
    first, last, _ = document.sentences[document.sentence_of(phrase)]
    names = [name for name in phrase.division.captures if name != HEAD and name[:1] != MARK]
    captures = [(each, name) for name in names for each in phrase.captured(name)]
    edges = {edge for each, _ in [(phrase, ""), *captures] for edge in (each.start, each.end)}

    def piece(start: int, end: int) -> str:
        return re.sub(r"\s+", " ", text[start:end])

    def capture(start: int) -> str:
        return next((name for each, name in captures if each.start <= start < each.end), "")

    before, after = piece(first, phrase.start), piece(phrase.end, last)
    return {
        "story": story.id,
        "span": OriginalOffsets(story.text).span(phrase.start, phrase.end),
        "before": f"…{before[-_CONTEXT:].partition(' ')[2]}" if before[_CONTEXT:] else before,
        "pieces": [(piece(start, end), capture(start)) for start, end in pairwise(sorted(edges))],
        "after": f"{after[:_CONTEXT].rpartition(' ')[0]}…" if after[_CONTEXT:] else after,
    }
