"""The facts that the span metric counts, and which of a response's match which of a key's."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from cascade.formats.keys.annotated import Alternatives, KeyEvent
from cascade.scoring.assignment import assign
from cascade.scoring.metric import comparable
from merger import Fill, Template

Span: TypeAlias = tuple[int, int]
_ARTICLE = re.compile(r"(?i)(?:the|an?)\s+")
_WORD = re.compile(r"[^\W_]+|[$€£¥%+#]")


class Fact(NamedTuple):
    """A trigger, or one piece of evidence for a fill."""

    label: str
    """What two facts must share in order to match, as `Type` or `Type.slot`."""
    span: Span | None
    """`None` for a fact that matches by its words."""
    values: tuple[str, ...]
    """A key's alternatives, or the value of a response's fill."""
    fill: Fill | None = None


class Event(NamedTuple):
    type: str
    triggers: Sequence[Fact]
    arguments: Sequence[Fact]


class Match(NamedTuple):
    pairs: Sequence[tuple[int, int]]
    """The positions of each key fact that was found, and of the response fact that found it."""
    repeats: frozenset[int] = frozenset()
    """Response facts that only give a matched bare string again. They are not counted."""


def annotated_event(event: KeyEvent) -> Event:
    triggers = [_annotated_fact(event.type, (each,)) for each in event.triggers]
    arguments = [
        _annotated_fact(f"{event.type}.{slot}", fill)
        for slot, fills in event.slots.items()
        for fill in fills
    ]
    return Event(event.type, triggers, arguments)


def _annotated_fact(label: str, fill: Alternatives) -> Fact:
    _, start, end = fill[0]
    span = None if start is None or end is None or len(fill) > 1 else (start, end)
    return Fact(label, span, tuple(each.text for each in fill))


def extracted_event(event: Template) -> Event:
    triggers = [Fact(event.type, each.anchor, ()) for each in event.sources if each.anchor]
    arguments = []
    for path, fill in event.leaves():
        label, values = f"{event.type}.{path}", (str(fill.value),)
        spans: list[Span | None] = [(e.start, e.end) for e in fill.evidence if e.start < e.end]
        arguments += [Fact(label, span, values, fill) for span in spans or [None]]
    return Event(event.type, triggers, arguments)


@lru_cache(maxsize=100_000)
def words(text: str) -> str:
    """A string without its article, letter case and punctuation."""
    text = comparable(text).strip()
    article = _ARTICLE.match(text)
    return " ".join(_WORD.findall(text[article.end() if article else 0 :].casefold())) or text


class Facts:
    """Some facts of one story, without repeats, and indexed for matching."""

    def __init__(self, facts: Iterable[Fact], text: str) -> None:
        self._text = text
        self.facts: list[Fact] = []
        self.positions: dict[tuple[str, Span | frozenset[str]], int] = {}
        self.bare: list[int] = []
        for fact in facts:
            identity = self.identity(fact)
            position = self.positions.setdefault(identity, len(self.facts))
            if position == len(self.facts):
                self.facts.append(fact)
                if fact.span is None:
                    self.bare.append(position)
            elif (first := self.facts[position]).values != fact.values:
                values = tuple(dict.fromkeys(first.values + fact.values))
                self.facts[position] = first._replace(values=values)

    def __len__(self) -> int:
        return len(self.facts)

    def identity(self, fact: Fact) -> tuple[str, Span | frozenset[str]]:
        if fact.span is None:
            return fact.label, frozenset(map(words, fact.values))
        start, end = fact.span
        article = _ARTICLE.match(self._text, start, end)
        return fact.label, (article.end() if article else start, end)

    def spellings(self, position: int) -> set[tuple[str, str]]:
        label, span, values, _ = self.facts[position]
        quoted = (self._text[span[0] : span[1]],) if span else ()
        return {(label, words(each)) for each in (*values, *quoted)}


def match(key: Facts, response: Facts) -> Match:
    """Pair facts one to one: first those that are the same, and then bare strings by words."""
    theirs = response.positions
    pairs = [(position, theirs[its]) for its, position in key.positions.items() if its in theirs]
    if not key.bare and not response.bare:
        return Match(pairs)
    taken = {given for _, given in pairs}
    spelt: dict[tuple[str, str], list[int]] = {}
    for given in range(len(response)):
        if given not in taken:
            for spelling in response.spellings(given):
                spelt.setdefault(spelling, []).append(given)
    candidates = {
        wanted: sorted(
            given
            for spelling in key.spellings(wanted)
            for given in spelt.get(spelling, ())
            if fact.span is None or response.facts[given].span is None
        )
        for wanted, fact in enumerate(key.facts)
    }
    found = {wanted for wanted, _ in pairs}
    weights = {k: dict.fromkeys(its, 1) for k, its in candidates.items() if k not in found}
    chosen = assign(weights)
    repeats = {given for wanted in key.bare for given in candidates[wanted]}
    return Match([*pairs, *chosen.items()], frozenset(repeats.difference(chosen.values())))
