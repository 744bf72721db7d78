"""Checking that the offsets in saved results still point into a story's text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from cascade.extraction.domain import Domain
from cascade.extraction.extractor import Extractor
from cascade.language.models import load_policy
from cascade.text.story import Story
from merger import Evidence, Fill, Template, Text

_WORD = re.compile(r"\w+")


def fits(events: Sequence[Template], story: Story, domain: Domain) -> bool:
    """Whether the events' evidence agrees with this text.

    A string that is not at its evidence proves nothing, as a grammar may reword "two" to "2".
    The text has changed if that evidence also cuts a word, or now gives the slot another string.
    """
    text, fills = story.text, list(_fills(events))
    if any(evidence.end > len(text) for _, fill in fills for evidence in fill.evidence):
        return False
    doubtful = [
        (slot, evidence)
        for slot, fill in fills
        if not _is_quoted(fill, text)
        for evidence in fill.evidence
    ]
    if not doubtful:
        return True
    if not all(_is_whole_words(evidence, text) for _, evidence in doubtful):
        return False
    again = Extractor(domain, load_policy(domain, "baseline", None)).extract(story)
    quoted: set[tuple[str, Evidence]] = set()
    reworded: set[tuple[str, Evidence]] = set()
    for slot, fill in _fills(again.events):
        found = quoted if _is_quoted(fill, text) else reworded
        found.update((slot, evidence) for evidence in fill.evidence)
    return (quoted - reworded).isdisjoint(doubtful)


def _fills(templates: Iterable[Template]) -> Iterator[tuple[str, Fill]]:
    return (each for template in templates for each in template.walk())


def _is_quoted(fill: Fill, text: str) -> bool:
    if not isinstance(fill.value, Text) or not fill.evidence:
        return True
    passages = " ".join(text[evidence.start : evidence.end] for evidence in fill.evidence)
    return _words(fill.value.text) <= _words(passages)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _is_whole_words(evidence: Evidence, text: str) -> bool:
    passage = text[evidence.start : evidence.end]
    edges = (text[at - 1 : at + 1] for at in (evidence.start, evidence.end) if 0 < at < len(text))
    return passage == passage.strip() and not any(edge.isalpha() for edge in edges)
