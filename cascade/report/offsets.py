"""Checking that the offsets in saved results still point into a story's text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from cascade.domain import Domain
from cascade.story import Story
from merger import Evidence, Fill, Template, Text

_WORD = re.compile(r"\w+")


def fits(events: Sequence[Template], story: Story, domain: Domain) -> bool:
    """Whether all the evidence lies within the text, and each string is at its evidence."""
    fills = list(_fills(events))
    if any(evidence.end > len(story.text) for fill in fills for evidence in fill.evidence):
        return False
    doubtful = [fill for fill in fills if not _is_quoted(fill, story.text)]
    if not doubtful:
        return True
    # A rule may reword a string or supply its own, and then the same text gives it again.
    templates = domain.grammar.templates(domain.grammar.read(story.text, story.date))
    found_again: set[tuple[str, Evidence]] = {
        (str(fill.value), evidence) for fill in _fills(templates) for evidence in fill.evidence
    }
    return all(
        any((str(fill.value), evidence) in found_again for evidence in fill.evidence)
        for fill in doubtful
    )


def _fills(templates: Iterable[Template]) -> Iterator[Fill]:
    return (fill for template in templates for _, fill in template.walk())


def _is_quoted(fill: Fill, text: str) -> bool:
    if not isinstance(fill.value, Text) or not fill.evidence:
        return True
    passages = " ".join(text[evidence.start : evidence.end] for evidence in fill.evidence)
    return _words(fill.value.text) <= _words(passages)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))
