"""How unsure a domain's model is of one story, and why."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from typing import NamedTuple

from attrs import evolve

from cascade.extraction.analysis import Analysis
from cascade.extraction.extractor import Extractor
from cascade.extraction.learned_templates import marked_by_rules
from cascade.language.tagger_file import StoredTagger
from cascade.text.invisible import OriginalOffsets, visible
from cascade.text.story import Story
from cascade.workbench.labelling.segments import Span

_DECISIONS_COUNTED = 3
"""Only a story's closest calls count, or the longest story would always come first."""


class Doubt(NamedTuple):
    amount: float = 0
    reason: str = ""
    """It is empty if the model gives no probability in this story."""
    spans: Sequence[Span] = ()
    """The words that the reason speaks of."""
    found: Sequence[str] = ()
    """The types of the story's events, in a domain that has only rules."""


class _Call(NamedTuple):
    """One thing that a model had to decide."""

    chance: float
    claim: str
    spans: Sequence[Span] = ()

    @property
    def closeness(self) -> float:
        return min(self.chance, 1 - self.chance)


def doubt_about(story: Story, extractor: Extractor) -> Doubt:
    """From the learned phase if there is one, or else the confidence model, or else the rules."""
    story.check_length()
    if isinstance(tagger := extractor.domain.tagger, StoredTagger):
        analysis = Analysis(extractor.domain.grammar, evolve(story, text=visible(story.text)))
        doubt = _closest("The learned phase", _tagger_calls(analysis, tagger))
        return doubt._replace(spans=[OriginalOffsets(story.text).span(*at) for at in doubt.spans])
    result = extractor.extract(story)
    if result.confidences:
        events = zip(result.confidences, result.events, strict=True)
        calls = (_Call(chance, f"its {event.type} event is right") for chance, event in events)
        return _closest("The confidence model", calls)
    return Doubt(found=[event.type for event in result.events])


def _closest(model: str, calls: Iterable[_Call]) -> Doubt:
    if not (closest := nlargest(_DECISIONS_COUNTED, calls, key=lambda call: call.closeness)):
        return Doubt()
    chance, claim, spans = closest[0]
    reason = f"{model} gives a chance of {chance:.0%} that {claim}."
    return Doubt(sum(call.closeness for call in closest), reason, spans)


def _tagger_calls(analysis: Analysis, stored: StoredTagger) -> Iterator[_Call]:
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

    def call(chance: float, first: int, last: int, claim: str) -> _Call:
        start, end = table.offsets(first, last)
        words = " ".join(document.original[start:end].split())
        return _Call(float(chance), f"“{words}” {claim}", [(int(start), int(end))])

    triggers = weighed.triggers
    chances = probability(triggers.log_odds)
    for row, event, chance in zip(triggers.row, triggers.type, chances, strict=True):
        yield call(chance, row, row, f"is a trigger of {labels.types[event]}")
    for fill, chance in zip(weighed.proposals, weighed.chances, strict=True):
        yield call(chance, fill.first, fill.last, f"fills {labels.roles[fill.role]}")
