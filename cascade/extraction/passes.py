"""A sentence on its way through each pass of the early phases, which extraction does not keep."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from cascade.engine.clauses import Match
from cascade.engine.items import Item
from cascade.engine.phrases import PhrasePhase, apply_all
from cascade.extraction.discourse.annotation import AnnotationRule
from cascade.extraction.discourse.document import Document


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


def annotation_matches(document: Document) -> Iterator[Match[AnnotationRule]]:
    """The matches of the annotate phase that had their effect."""
    analyser = document.analyser
    sentences = map(document.preprocessed, range(len(document.sentences)))
    for items in apply_all(analyser.later, sentences):
        yield from analyser.annotator.matches([evolve(item) for item in items])
