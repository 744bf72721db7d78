"""The MUC-4 metric: a story's rows, from its pairs of templates."""

from __future__ import annotations

import os
import zlib
from collections import defaultdict
from collections.abc import Sequence

from cascade.extraction.domain import Domain
from cascade.formats.keys.slots import Record, SlotLayout, layout_of, read
from cascade.formats.keys.slots.values import atoms
from cascade.formats.keys.slots.writer import lines, numbered
from cascade.scoring.metric import ALL_TEMPLATES, TEXT_FILTERING, Answers, check_size
from cascade.scoring.muc4.mapping import Candidate, Mapper, Message, PairScore
from cascade.scoring.verdicts import Counts, Pairing, StoryScore, Verdict, summed
from merger import Tally, Template

TEMPLATE_ID = "template-id"
_MATCHED, _MISSING, _SPURIOUS, _NOTHING = Counts(cor=1), Counts(mis=1), Counts(spu=1), Counts(non=1)
_SUMMARIES = {
    "MATCHED/MISSING": (_MATCHED, _MISSING),
    "MATCHED/SPURIOUS": (_MATCHED, _SPURIOUS),
    "MATCHED ONLY": (_MATCHED,),
    ALL_TEMPLATES: (_MATCHED, _MISSING, _SPURIOUS),
}
_KINDS = {"SET FILLS ONLY": "set", "STRING FILLS ONLY": "string"}


class SlotMetric:
    """The MUC-4 scorer, for keys with numbered slots. `docs/muc4.md` has an example."""

    def __init__(self, domain: Domain) -> None:
        self.schema = domain.schema
        self._layout = layout = layout_of(domain)
        self._mapper = Mapper(layout)
        self._slots = [_row(slot.name) for slot in layout.slots]
        self._groups: dict[str, list[int]] = {}
        for number, slot in enumerate(layout.slots):
            self._groups.setdefault(_row(f"{slot.group}_total"), []).append(number)
        self._kinds = {
            row: [number for number, slot in enumerate(layout.slots) if slot.kind == kind]
            for row, kind in _KINDS.items()
        }
        self.signature = f"metric:muc4|domain:{domain.name}|judge:none|tables:{_digest(layout)}"
        self.rows: Sequence[Sequence[str]] = [
            [TEMPLATE_ID, *self._slots],
            [*self._groups],
            [*_SUMMARIES],
            [*_KINDS],
            [TEXT_FILTERING],
        ]

    def read(self, path: str | os.PathLike[str], *, is_key: bool) -> Answers[Message]:
        file = read(path, self._layout, is_key=is_key)
        for story, records in file.messages.items():
            check_size(len(records), story, path)
        stories = {
            story: Message.of([self._candidate(record) for record in records])
            for story, records in file.messages.items()
        }
        return Answers(stories, file.warnings)

    def answer(self, events: Sequence[Template]) -> Message:
        layout, content = self._layout, self._mapper.content
        templates = [
            Candidate(name, True, False, content(lines(event, layout)), event, index)
            for name, index, event in numbered(events, layout)
        ]
        check_size(len(templates))
        return Message.of(templates or [self._mapper.nobody])

    def strings(self, key: Message) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for cell in (cell for template in key.as_key for cell in template.content.cells):
            spellings = (atom for term in cell.terms for atom in atoms(term.spelling))
            found.setdefault(cell.slot.name.lower(), set()).update(spellings)
        return found

    def tally(self, key: Message | None, response: Message | None) -> Tally:
        halves = pos = act = 0
        scores = self._mapper.scores
        keys, responses = key.as_key if key else (), response.as_response if response else ()
        for wanted, given in self._mapper.pairs(keys, responses):
            if _status(wanted, given):
                score = scores[wanted.content, given.content]
                halves += score.halves
                pos += score.pos
                act += score.act
        return Tally(halves / 2, pos, halves / 2, act)

    def score(self, story: str, key: Message | None, response: Message | None) -> StoryScore:
        keys, responses = key.as_key if key else (), response.as_response if response else ()
        all_optional = not any(one.real and not one.optional for one in (*keys, *responses))
        rows: defaultdict[str, list[Counts]] = defaultdict(list)
        rows[TEXT_FILTERING].append(_filtering(keys, responses))
        if not keys and not responses:
            rows[TEMPLATE_ID].append(_NOTHING)
        pairings = []
        for wanted, given in self._mapper.pairs(keys, responses):
            score = self._mapper.scores[wanted.content, given.content]
            if status := _status(wanted, given):
                self._count(rows, status, [slot.counts for slot in score.slots])
                pairings.append(self._pairing(wanted, given, score))
            elif not (wanted.real or given.real) or (
                all_optional and (not keys or wanted is keys[0])
            ):
                rows[TEMPLATE_ID].append(_NOTHING)
        totals = {row: its[0] if len(its) == 1 else summed(its) for row, its in rows.items()}
        return StoryScore(story, totals.get(ALL_TEMPLATES, Counts()).tally, totals, pairings)

    def _candidate(self, record: Record) -> Candidate:
        texts = {name: tuple([one.text for one in found]) for name, found in record.slots.items()}
        return Candidate(record.id, record.real, record.optional, self._mapper.content(texts))

    def _count(
        self, rows: defaultdict[str, list[Counts]], status: Counts, slots: Sequence[Counts]
    ) -> None:
        rows[TEMPLATE_ID].append(status)
        for row, counts in zip(self._slots, slots, strict=True):
            rows[row].append(counts)
        for row, numbers in (self._groups | ({} if status is _SPURIOUS else self._kinds)).items():
            rows[row].append(summed([slots[number] for number in numbers]))
        total = summed(slots)
        for row, statuses in _SUMMARIES.items():
            if status in statuses:
                rows[row].append(total)

    def _pairing(self, key: Candidate, response: Candidate, score: PairScore) -> Pairing:
        event = response.event
        verdicts = [
            Verdict(
                row,
                outcome,
                wanted.text if wanted else "",
                given.text if given else "",
                event.slots[slot.name][given.position] if event and given else None,
            )
            for row, slot, scored in zip(self._slots, self._layout.slots, score.slots, strict=True)
            for outcome, wanted, given in scored.matches
            if wanted or given
        ]
        return Pairing(
            self._layout.template,
            key.id if key.real else None,
            response.id if response.real else None,
            verdicts,
            response.position,
        )


def _status(key: Candidate, response: Candidate) -> Counts | None:
    """The pair's count in the template row, if its slots are to be scored."""
    if key.real:
        return _MATCHED if response.real else None if key.optional else _MISSING
    return _SPURIOUS if response.real and not response.optional else None


def _filtering(keys: Sequence[Candidate], responses: Sequence[Candidate]) -> Counts:
    given = any(response.real for response in responses)
    indifferent = bool(keys) and all(key.real and key.optional for key in keys)
    if given if indifferent else any(key.real for key in keys):
        return _MATCHED if given else _MISSING
    return _SPURIOUS if given else _NOTHING


def _row(name: str) -> str:
    return name.replace("_", "-")


def _digest(layout: SlotLayout) -> str:
    slots = [(slot.name, slot.kind, sorted(slot.broader)) for slot in layout.slots]
    settings = slots, layout.type, layout.pairing, layout.premodifiers
    return f"{zlib.crc32(repr(settings).encode()):08x}"
