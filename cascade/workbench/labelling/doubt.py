"""How unsure a domain's model is of one story, and why."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from attrs import evolve

from cascade.extraction.analysis import Analysis
from cascade.extraction.extractor import Extractor
from cascade.extraction.learned_templates import marked_by_rules
from cascade.language.tagger_file import StoredTagger
from cascade.text.invisible import visible
from cascade.text.story import Story

_DECISIONS_COUNTED = 3
"""Only a story's closest calls count, or the longest story would always come first."""


class Doubt(NamedTuple):
    amount: float = 0
    reason: str = ""
    """It is empty if the model gives no probability in this story."""
    found: Sequence[str] = ()
    """The types of the story's events, in a domain that has only rules."""


def doubt_about(story: Story, extractor: Extractor) -> Doubt:
    """From the learned phase if there is one, or else the confidence model, or else the rules."""
    story.check_length()
    if isinstance(tagger := extractor.domain.tagger, StoredTagger):
        analysis = Analysis(extractor.domain.grammar, evolve(story, text=visible(story.text)))
        return _closest_calls("The learned phase", list(_tagger_chances(analysis, tagger)))
    result = extractor.extract(story)
    if result.confidences:
        events = zip(result.confidences, result.events, strict=True)
        chances = [(chance, f"its {event.type} event is right") for chance, event in events]
        return _closest_calls("The confidence model", chances)
    return Doubt(found=[event.type for event in result.events])


def _closest_calls(model: str, chances: list[tuple[float, str]]) -> Doubt:
    def closeness(each: tuple[float, str]) -> float:
        return min(each[0], 1 - each[0])

    if not (calls := nlargest(_DECISIONS_COUNTED, chances, key=closeness)):
        return Doubt()
    chance, claim = calls[0]
    reason = f"{model} gives a chance of {chance:.0%} that {claim}."
    return Doubt(sum(map(closeness, calls)), reason)


def _tagger_chances(analysis: Analysis, stored: StoredTagger) -> Iterator[tuple[float, str]]:
    """Every trigger and fill that the tagger weighs, including those below its thresholds."""
    # Imported here because NumPy is slow to load, and a domain of rules alone does not need it.
    from cascade.extraction.tagger.features import probability
    from cascade.extraction.tagger.finder import TaggerFinder
    from cascade.extraction.tagger.stages import weigh

    finder, document = stored.finder, analysis.document
    assert isinstance(finder, TaggerFinder)
    table = finder.table(document, marked_by_rules(analysis.templates()))
    labels = finder.tagger.labels
    if (weighed := weigh(table, labels, finder.tagger)) is None:
        return

    def quoted(first: int, last: int) -> str:
        start, end = table.offsets(first, last)
        return f"“{' '.join(document.original[start:end].split())}”"

    triggers = weighed.triggers
    for row, event, chance in zip(
        triggers.row, triggers.type, probability(triggers.log_odds), strict=True
    ):
        yield float(chance), f"{quoted(row, row)} is a trigger of {labels.types[event]}"
    for fill, chance in zip(weighed.proposals, weighed.chances, strict=True):
        yield float(chance), f"{quoted(fill.first, fill.last)} fills {labels.roles[fill.role]}"
