"""Chooses the sentences of a story that are worth parsing, by the rules' triggers."""

from __future__ import annotations

import math
from collections.abc import Iterable

from cascade.extraction.discourse.document import Document
from cascade.extraction.triggers import Triggers


def has_words_within_reach(document: Document, triggers: Triggers) -> bool:
    """Where the rules read only a story's opening, most stories need no more of them split."""
    if triggers.reach == math.inf:
        return True
    opening = document.first_sentences(document.lead + int(triggers.reach))
    return any(triggers.possible(document.text[start:end]) for start, end, _ in opening)


def triggered_sentences(
    document: Document, sentences: Iterable[int], triggers: Triggers
) -> list[int]:
    """Those of some sentences that have the words, and then the tags, that a rule needs."""
    worded = {}
    for number in sentences:
        start, end, _ = document.sentences[number]
        rules = triggers.reaching[number - document.lead]
        if rules and triggers.possible(text := document.text[start:end], rules):
            worded[number] = text, rules
    preprocessed = zip(worded, document.preprocessed_alone(list(worded)), strict=True)
    return [number for number, items in preprocessed if triggers.confirmed(items, *worded[number])]
