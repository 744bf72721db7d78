"""The contexts in which a phrase stands, each as a pattern that captures it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cascade.engine.items import Item
from cascade.extraction.discourse.document import Document
from cascade.language.parser import quoted
from cascade.learning.rules.shapes import shape_of

CAPTURE = "filler"
REACH = 6
"""How far from a phrase its trigger may be, in items."""


class Context(NamedTuple):
    name: str
    pattern: str
    """With `{}` for the test on the phrase."""


def contexts(document: Document, items: Sequence[Item], at: int) -> Iterator[Context]:
    """Guesses only: the engine then shows which of them match."""
    lemmas = [document.lemma(item).lower() for item in items]
    words = [n for n in range(max(0, at - REACH), min(len(items), at + REACH + 1)) if n != at]
    words = [n for n in words if lemmas[n].isalpha()]
    verbs = [n for n in words if "VG" in items[n].symbol.tags]
    nouns = [
        n for n in words if "NG" in items[n].symbol.tags and "Name" not in items[n].symbol.tags
    ]
    earlier, later = [n for n in verbs if n < at], [n for n in verbs if n > at]
    phrase = f"{CAPTURE}:{{}}"
    for n in [*later[:3], *(earlier[-1:] if lemmas[at - 1] == "by" else ())]:
        clause = f"clause(subject = {phrase}, verb = verb({quoted(lemmas[n])})"
        # Only a clause with an object has a passive form.
        yield Context(f"subject_of_{lemmas[n]}", f"{clause}, object = NG)")
        yield Context(f"subject_with_{lemmas[n]}", f"{clause})")
    for n in [*earlier[-1:], *later[:1]]:
        verb = f"verb({quoted(lemmas[n])})"
        yield Context(f"object_of_{lemmas[n]}", f"clause(verb = {verb}, object = {phrase})")
    if at - 1 in words and "preposition" in items[at - 1].symbol.tags:
        link = lemmas[at - 1]
        for n in earlier[-1:]:
            lead = f"head:VG[verb({quoted(lemmas[n])})] gap({REACH}, !VG)"
            yield Context(f"{lemmas[n]}_{link}", f"{lead} {quoted(link)} {phrase}")
        if at - 2 in nouns:
            lead = f"head:NG[noun({quoted(lemmas[at - 2])})]"
            yield Context(f"after_{lemmas[at - 2]}_{link}", f"{lead} {quoted(link)} {phrase}")
    if at + 1 in words and at + 2 in nouns and "preposition" in items[at + 1].symbol.tags:
        tail = f"{quoted(lemmas[at + 1])} head:NG[noun({quoted(lemmas[at + 2])})]"
        yield Context(f"before_{lemmas[at + 1]}_{lemmas[at + 2]}", f"{phrase} {tail}")
    if shape := shape_of(document.spelling(items[at].core)):
        yield Context("by_shape", f"{phrase}[/{shape}/]")
    # The fill is a part of the phrase: "Acme shares", "the sale of Acme".
    if lemmas[at].isalpha() and "Name" not in items[at].symbol.tags:
        yield Context(f"in_{lemmas[at]}", f"{phrase}[noun({quoted(lemmas[at])})]")
