"""Words that were selected in a story, and their sentence after each phase."""

from __future__ import annotations

from cascade.engine.items import Item
from cascade.errors import InputError
from cascade.extraction.grammar import Grammar
from cascade.extraction.passes import passes
from cascade.page.view_model import Data
from cascade.text.invisible import visible
from cascade.text.story import Story


class Selection:
    """`start` and `end` count the characters of the story's text. Only one sentence is taken."""

    def __init__(self, grammar: Grammar, story: Story, start: int, end: int) -> None:
        story.check_length()
        self.grammar = grammar
        self.setting = grammar.read(story.text, story.date, story.title)
        self.document = document = self.setting.document
        self.start, self.end = (len(visible(story.text[:edge])) for edge in (start, end))
        # A selection often begins with the space after the sentence before.
        words = document.original[self.start : self.end]
        self.start += len(words) - len(words.lstrip())
        self.sentence = document.sentence_at(self.start)
        if self.sentence < 0:
            raise InputError("No rule reads these words, since they stand above the story's body.")

    @property
    def items(self) -> list[Item]:
        """The selected items, as the domain phase sees them. One that is partly selected counts."""
        return list(filter(self._is_selected, self.document.items(self.sentence)))

    def _is_selected(self, item: Item) -> bool:
        return item.start < self.end and self.start < item.end

    def phases(self) -> list[Data]:
        """The sentence's items after each phase, and then the phrases that domain rules act on."""
        document, grammar = self.document, self.grammar
        after = {"tokens": document.tokens(self.sentence)}
        after |= {each.phase.name: each.after for each in passes(document, self.sentence)}
        # Only the annotate phase's tags are missing from the last pass.
        items = after["annotate"] = document.items(self.sentence)
        sites = grammar.every_rule.sites(items)
        acted_on = [each.phrase for site in sites for each in grammar.winners(self.setting, site)]
        return [
            {"name": name, "items": list(map(self._item, its))}
            for name, its in [*after.items(), ("domain", acted_on)]
        ]

    def _item(self, item: Item) -> Data:
        return {
            "words": self.document.spelling(item),
            "rule": item.rule,
            "tags": sorted(item.symbol.tags),
            "selected": self._is_selected(item),
        }
