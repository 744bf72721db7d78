"""What is known of an event that bears on whether it is right.

A feature has a name and a few values, such as `rule` and the names of the event's rules. Only the
sentences that extraction has already analysed are read, so the features cost little time.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeAlias

from cascade.engine.items import START, Item
from cascade.extraction.discourse.document import Document
from cascade.text import tags
from merger import Decision, Fill, Source, Template, Text

EventFeatures: TypeAlias = Mapping[str, Collection[str]]

_YES = ("yes",)
_COUNTS = (2, 3, 5)
_POSITIONS = (1, 3, 8)
_PROBABILITIES = (0.3, 0.5, 0.7, 0.85, 0.95)
_NAME_CERTAINTY = ("Designated", tags.LEARNED_KIND, tags.PRESUMED, tags.NAME)
"""A name is described by the first of these tags that it has."""


def features_of(
    document: Document, title: str, events: Sequence[Template], decisions: Iterable[Decision]
) -> list[EventFeatures]:
    """The features of each of a story's events."""
    decided: dict[Source, list[Decision]] = defaultdict(list)
    for decision in decisions:
        for source in decision.later.sources[:1]:
            decided[source].append(decision)
    headline = set((title or document.unread).casefold().split())
    return [
        {
            "type": (event.type,),
            **_at_least("events in the story", len(events), _COUNTS),
            **_of_sources(document, event.sources),
            **_of_decisions([each for s in event.sources for each in decided.get(s, ())]),
            **_of_fills(document, headline, event),
        }
        for event in events
    ]


def _at_least(name: str, amount: float, steps: Iterable[float]) -> EventFeatures:
    """An amount, as one feature for each step that it reaches."""
    return {f"{name} >= {step}": _YES for step in steps if amount >= step}


def _of_sources(document: Document, sources: Sequence[Source]) -> EventFeatures:
    if not sources:
        return {}
    rules, sentences = {s.rule for s in sources}, {s.sentence for s in sources}
    learned = [s.probability for s in sources if s.probability is not None]
    return {
        "rule": rules,
        "trigger": {source.trigger for source in sources},
        "factuality": {_factuality(document, source) for source in sources},
        "only candidate rules": _YES if all(s.candidate for s in sources) else (),
        "inferred": _YES if any(s.inferred for s in sources) else (),
        **_at_least("rules", len(rules), _COUNTS),
        **_at_least("sources", len(sources), _COUNTS),
        **_at_least("sentences", len(sentences), _COUNTS),
        **_at_least("first sentence", min(sentences) - document.lead, _POSITIONS),
        **_at_least("trigger's probability", max(learned, default=0), _PROBABILITIES),
    }


def _factuality(document: Document, source: Source) -> str:
    if source.anchor is None:
        return "none"
    items = document.items(_sentence_at(document, source.anchor[0]))
    return _first_tag(items, source.anchor[0], tags.FACTUALITIES)


def _of_decisions(decisions: Sequence[Decision]) -> EventFeatures:
    made = [decision for decision in decisions if decision.merged]
    doubts = (1 - p for decision in made if (p := decision.probability) is not None)
    return {
        "a merge was refused": _YES if len(made) < len(decisions) else (),
        **_at_least("doubt of a merge", max(doubts, default=0), _PROBABILITIES),
    }


def _of_fills(document: Document, headline: set[str], event: Template) -> EventFeatures:
    found: dict[str, set[str]] = defaultdict(set)
    own_sentences = {source.sentence for source in event.sources}
    learned = []
    count = 0
    for path, fill in event.leaves():
        count += 1
        found[f"slot {path}"].add(fill.value if isinstance(fill.value, str) else "filled")
        if not fill.evidence:
            continue
        found[f"rule of {path}"].update(each.rule for each in fill.evidence)
        if (probability := fill.probability) is not None:
            learned.append(probability)
        if isinstance(fill.value, Text):
            sentences = {_sentence_at(document, each.start) for each in fill.evidence}
            is_near = not own_sentences.isdisjoint(sentences)
            found[f"{path} is in a source's sentence"].add("yes" if is_near else "no")
            found[f"{path} is in several sentences"].add("yes" if len(sentences) > 1 else "no")
            in_headline = not headline.isdisjoint(fill.value.text.casefold().split())
            found[f"{path} is in the headline"].add("yes" if in_headline else "no")
            found[f"name of {path}"].add(_name_certainty(document, fill))
    mean = sum(learned) / len(learned) if learned else 0
    return {
        **found,
        **_at_least("fills", count, _COUNTS),
        **_at_least("fills' mean probability", mean, _PROBABILITIES),
    }


def _name_certainty(document: Document, fill: Fill) -> str:
    last = fill.evidence[0].end - 1
    return _first_tag(document.preprocessed(_sentence_at(document, last)), last, _NAME_CERTAINTY)


def _sentence_at(document: Document, offset: int) -> int:
    return max(0, document.sentence_at(offset))


def _first_tag(items: Sequence[Item], offset: int, wanted: Iterable[str]) -> str:
    """The first of some tags that is on the item at an offset."""
    at = bisect_right(items, offset, key=START) - 1
    if at < 0 or items[at].end <= offset:
        return "none"
    return next((tag for tag in wanted if tag in items[at].symbol.tags), "none")
