"""A sentence on its way through each pass of the early phases, which extraction does not keep."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cascade.discourse.document import Document
from cascade.engine.items import Item
from cascade.engine.phrases import PhrasePhase


class Pass(NamedTuple):
    phase: PhrasePhase
    before: list[Item]
    after: list[Item]
    dropped: list[Item]


def passes(document: Document, sentence: int) -> Iterator[Pass]:
    items = document.tokens(sentence)
    for phases in (document.analyser.preprocess, document.analyser.later):
        for phase in phases:
            dropped: list[Item] = []
            before, items = items, phase.apply(items, dropped)
            yield Pass(phase, before, items, dropped)
        # Short names take their tags from the whole story at this point.
        items = document.preprocessed(sentence)


def all_phrases(document: Document) -> Iterator[Item]:
    """Every phrase of every pass, those that a rule drops included."""
    for number in range(len(document.sentences)):
        for each in passes(document, number):
            yield from (*each.after, *each.dropped)
