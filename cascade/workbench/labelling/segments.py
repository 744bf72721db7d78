"""The tokens, phrases and sentences that a selection snaps to."""

from __future__ import annotations

from collections.abc import Iterable

from cascade.engine.items import Item
from cascade.extraction.discourse.document import Document
from cascade.extraction.grammar import Grammar
from cascade.text.invisible import OriginalOffsets
from cascade.text.story import Story

Span = tuple[int, int]


def segments(grammar: Grammar, story: Story) -> dict[str, list[Span]]:
    """Their spans in the story's own text, in code points. A headline, never read, has none."""
    document: Document = grammar.read(story.text, story.date, story.title).document
    offsets = OriginalOffsets(story.text)
    numbers = range(len(document.sentences))

    def spans(items: Iterable[Item]) -> list[Span]:
        return [offsets.span(item.start, item.end) for item in items if item.start < item.end]

    phrases = [item for number in numbers for item in document.items(number)]
    return {
        "tokens": spans(token for number in numbers for token in document.tokens(number)),
        "phrases": spans(phrases),
        "sentences": [offsets.span(start, end) for start, end, _ in document.sentences],
    }
