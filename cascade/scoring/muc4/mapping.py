"""Pairing a message's templates, with everything that can be remembered remembered."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from attrs import define

from cascade.engine.memo import Memo
from cascade.formats.keys.slots import SlotLayout
from cascade.scoring.muc4 import slots
from cascade.scoring.muc4.comparison import Reducer
from cascade.scoring.muc4.measures import percent
from cascade.scoring.muc4.slots import Cell, Match
from cascade.scoring.verdicts import Counts
from merger import Template


@define(eq=False)
class Content:
    """A template's cells, in the layout's order. It is interned like a cell."""

    cells: tuple[Cell, ...]


class Candidate(NamedTuple):
    """A template of either side."""

    id: str
    real: bool
    optional: bool
    content: Content
    event: Template | None = None
    position: int | None = None
    """The event's index among its result's."""


class Message(NamedTuple):
    """One story's templates, in the orders in which the official scorer takes them."""

    as_key: Sequence[Candidate]
    as_response: Sequence[Candidate]

    @classmethod
    def of(cls, templates: Sequence[Candidate]) -> Message:
        if len(templates) < 2:
            return cls(templates, templates)
        by_id = attrgetter("id")
        # In a response, templates with the same id come in reverse order.
        return cls(sorted(templates, key=by_id), sorted(templates, key=by_id, reverse=True)[::-1])


class SlotScore(NamedTuple):
    halves: int
    """The credit, doubled."""
    pos: int
    act: int
    agrees: bool
    counts: Counts
    matches: Sequence[Match]


class PairScore(NamedTuple):
    halves: int
    pos: int
    act: int
    rank: int
    slots: Sequence[SlotScore]


class Mapper:
    def __init__(self, layout: SlotLayout) -> None:
        reducer = Reducer(layout.premodifiers)
        self._numbers = {slot.name: number for number, slot in enumerate(layout.slots)}
        self._type = self._numbers[layout.type]
        self._pairing = [self._numbers[name] for name in layout.pairing]
        deciding = {layout.type, *layout.pairing}
        self._cells: list[Memo[tuple[str, ...], Cell]] = [
            Memo(partial(slots.cell, slot, reducer, slot.name in deciding)) for slot in layout.slots
        ]
        self._empty = [cells[()] for cells in self._cells]
        self._contents = Memo(Content)
        self._slot_scores = Memo(_slot_score, 500_000)
        self._allowed = Memo(self._is_allowed)
        self.scores = Memo(self._pair_score)
        self.nobody = Candidate("*", False, False, self.content({}))
        """The partner of a template that is left over."""

    def content(self, lines: Mapping[str, tuple[str, ...]]) -> Content:
        cells = self._empty.copy()
        for name, texts in lines.items():
            number = self._numbers[name]
            cells[number] = self._cells[number][texts]
        return self._contents[tuple(cells)]

    def pairs(
        self, keys: Sequence[Candidate], responses: Sequence[Candidate]
    ) -> list[tuple[Candidate, Candidate]]:
        """Every template once: the keys in order, and then the responses that are left over."""
        ranked = []
        for k, key in enumerate(keys):
            for r, response in enumerate(responses):
                pair = key.content, response.content
                if not key.real or not response.real or self._allowed[pair]:
                    ranked.append((-self.scores[pair].rank, k, r))
        ranked.sort()
        nobody = self.nobody
        free = dict(enumerate(responses))
        partners: dict[int, Candidate] = {}
        for _, k, r in ranked:
            if r in free and k not in partners:
                partners[k] = free.pop(r)
        pairs = [(key, partners.get(k, nobody)) for k, key in enumerate(keys)]
        return pairs + [(nobody, response) for response in free.values()]

    def _is_allowed(self, pair: tuple[Content, Content]) -> bool:
        keys, responses = pair[0].cells, pair[1].cells
        if not self._slot_scores[keys[self._type], responses[self._type]].agrees:
            return False
        all_empty = True
        for number in self._pairing:
            score = self._slot_scores[keys[number], responses[number]]
            if score.agrees:
                return True
            all_empty = all_empty and bool(score.counts.non)
        return all_empty

    def _pair_score(self, pair: tuple[Content, Content]) -> PairScore:
        cells = zip(pair[0].cells, pair[1].cells, strict=True)
        scores = tuple(map(self._slot_scores.__getitem__, cells))
        halves = pos = act = 0
        for score in scores:
            halves += score.halves
            pos += score.pos
            act += score.act
        return PairScore(halves, pos, act, percent(halves, 2 * pos) if pos else 100, scores)


def _slot_score(pair: tuple[Cell, Cell]) -> SlotScore:
    matches = slots.matches(*pair)
    outcomes: list[str] = [outcome for outcome, _, _ in matches]
    counts = Counts(*map(outcomes.count, Counts._fields))
    halves = 2 * counts.cor + counts.par
    agrees = halves > 0 or slots.share_a_word(*pair)
    return SlotScore(halves, counts.pos, counts.act, agrees, counts, matches)
