"""The keys' events as rows of the table, and from them each stage's right answers."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
from attrs import define, field

from cascade.extraction.tagger.stages import Candidates, Labels, possible_roles
from cascade.extraction.tagger.table import Ints, Table
from cascade.learning.tagger.locating import Located, Place
from cascade.text import tags

Rows: TypeAlias = tuple[int, int]
"""A first row and a last one."""
_NO_EVENT = -1


@define
class GoldEvent:
    story: int
    type: int
    triggers: list[Rows] = field(factory=list)
    arguments: dict[Rows, int] = field(factory=dict)
    """The role of each span."""
    attributes: set[int] = field(factory=set)


class Gold:
    def __init__(self, table: Table, stories: Sequence[Sequence[Located]]) -> None:
        self._table = table
        self.labels = _labels([event for events in stories for event in events])
        self.events: list[GoldEvent] = []
        self.doubtful: set[tuple[int, int, int]] = set()
        """The type and rows of other places where a key's string stands. They teach nothing."""
        self.fills = sum(len(event.fills) for events in stories for event in events)
        """How many the keys have, including those that no span can match."""
        for story, events in enumerate(stories):
            finder = _RowFinder(table, story)
            self.events += [self._event(story, event, finder) for event in events]
        self.roles = {
            (event.type, *rows): role
            for event in self.events
            for rows, role in event.arguments.items()
        }
        self.event_at = np.full(len(table), _NO_EVENT)
        """For each row of a trigger, its event."""
        self._extent_at: dict[int, Rows] = {}
        for number, event in enumerate(self.events):
            for first, last in event.triggers:
                self.event_at[first : last + 1] = number
                self._extent_at |= dict.fromkeys(range(first, last + 1), (first, last))
        self.anchors = self._anchors()
        """The type of event that each anchor's row has."""

    def _event(self, story: int, located: Located, finder: _RowFinder) -> GoldEvent:
        labels = self.labels
        event = GoldEvent(story, labels.types.index(located.type))
        event.attributes = {labels.attributes.index(each) for each in located.attributes}
        for fill in located.fills:
            if fill.place and (rows := finder.covering(fill.place)):
                event.arguments[rows] = labels.roles.index(fill.slot)
            others = filter(None, map(finder.covering, fill.other_places))
            self.doubtful.update((event.type, *rows) for rows in others)
        event.triggers = list(filter(None, map(finder.covering, located.triggers)))
        if not located.triggers:
            event.triggers = [(row, row) for row in self._main_verbs(event.arguments)]
        return event

    def _main_verbs(self, arguments: Iterable[Rows]) -> Iterable[int]:
        """For a key with no triggers, the first verb of each sentence that has one of its fills."""
        table = self._table
        for start in sorted({int(table.sentence_start[first]) for first, _ in arguments}):
            verbs = np.flatnonzero(table.ends_verb[start : table.sentence_stop[start]])
            yield start + int(verbs[0] if len(verbs) else 0)

    def _anchors(self) -> dict[int, int]:
        """A trigger's anchor is the word in it that is most often in a trigger."""
        lemmas = self._table["lemma"]
        counts = np.bincount(lemmas)
        telling = np.bincount(lemmas[self.event_at >= 0], minlength=len(counts)) / (counts + 5)
        return {
            first + int(telling[lemmas[first : last + 1]].argmax()): event.type
            for event in self.events
            for first, last in event.triggers
        }

    @property
    def shares_arguments(self) -> bool:
        """Whether it is usual for one span to be an argument of two events of one type."""
        holders = Counter((e.type, rows) for e in self.events for rows in e.arguments)
        return 20 * sum(count > 1 for count in holders.values()) > len(holders)

    def answers(self, asked: Candidates) -> tuple[Ints, Ints]:
        """For each candidate and label: whether it is right, and whether to learn from it."""
        spans = list(zip(asked.first.tolist(), asked.last.tolist(), strict=True))
        usable = np.ones((len(spans), 1), bool)
        if asked.stage == "triggers":
            types = np.array([self.anchors.get(row, -1) for row, _ in spans], int)
            truth = types[:, None] == np.arange(len(self.labels.types))
        elif asked.stage in ("starts", "ends", "spans"):
            part = {"starts": slice(1), "ends": slice(1, 2), "spans": slice(2)}[asked.stage]
            right = {key[1:][part] for key in (*self.roles, *self.doubtful)}
            truth = np.array([span[part] in right for span in spans], bool)[:, None]
        elif asked.stage in ("extents", "attributes"):
            events = self._events_of(asked)
            usable = (events != _NO_EVENT)[:, None]
            truth = self._of_triggers(asked, spans, events.tolist())
        else:
            truth, usable = self._of_arguments(asked, spans)
        return truth, np.broadcast_to(usable, truth.shape)

    def _events_of(self, asked: Candidates) -> Ints:
        """The key's event whose trigger each candidate's anchor is in, if it has the right type."""
        events = self.event_at[asked.anchor]
        types = np.array([*(event.type for event in self.events), -1])
        return np.where(types[events] == asked.type, events, _NO_EVENT)

    def _of_triggers(self, asked: Candidates, spans: Sequence[Rows], events: Sequence[int]) -> Ints:
        assert asked.anchor is not None
        if asked.stage == "extents":
            wanted = map(self._extent_at.get, asked.anchor.tolist())
            return np.array([a == b for a, b in zip(spans, wanted, strict=True)], bool)[:, None]
        truth = np.zeros((len(spans), len(self.labels.attributes)), bool)
        for row, event in zip(truth, events, strict=True):
            row[list(self.events[event].attributes)] = event != _NO_EVENT
        return truth

    def _of_arguments(self, asked: Candidates, spans: Sequence[Rows]) -> tuple[Ints, Ints]:
        """An anchor that is in no trigger may still find the fills of its type in its sentence."""
        assert asked.type is not None
        keys = [(event, *span) for event, span in zip(asked.type.tolist(), spans, strict=True)]
        events = self._events_of(asked).tolist()
        roles = np.array(
            [
                self.roles.get(key, -1)
                if at == _NO_EVENT
                else self.events[at].arguments.get(span, -1)
                for key, span, at in zip(keys, spans, events, strict=True)
            ],
            int,
        )
        sure = np.array([key not in self.doubtful for key in keys], bool) | (roles >= 0)
        if asked.stage == "fills":
            return (roles == asked.role)[:, None], sure[:, None]
        truth = roles[:, None] == np.arange(len(self.labels.roles))
        return truth, possible_roles(self.labels)[asked.type] & sure[:, None]


class _RowFinder:
    def __init__(self, table: Table, story: int) -> None:
        rows = range(table.story_start[story], table.story_start[story + 1])
        self._table = table
        self._tokens = [(row, item) for row in rows if (item := table.items[row])]
        self._starts = [item.start for _, item in self._tokens]
        self._ends = [item.end for _, item in self._tokens]

    def covering(self, place: Place) -> Rows | None:
        """The tokens that some text touches, less an opening article, if in one sentence."""
        first, last = bisect_right(self._ends, place[0]), bisect_left(self._starts, place[1]) - 1
        if first < last and tags.ARTICLE in self._tokens[first][1].symbol.tags:
            first += 1
        if first > last:
            return None
        rows = self._tokens[first][0], self._tokens[last][0]
        return rows if self._table.sentence[rows[0]] == self._table.sentence[rows[1]] else None


def _labels(events: Sequence[Located]) -> Labels:
    types = sorted({event.type for event in events})
    used = {(event.type, fill.slot) for event in events for fill in event.fills}
    roles = sorted({slot for _, slot in used})
    attributes = sorted({each for event in events for each in event.attributes})
    roles_of = [[at for at, role in enumerate(roles) if (name, role) in used] for name in types]
    return Labels(types, roles, attributes, roles_of)
