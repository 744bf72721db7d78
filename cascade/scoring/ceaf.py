"""CEAF-REE, as the script of Du, Rush and Cardie (2021) computes it."""

from __future__ import annotations

import os
import re
import string
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from cascade.errors import InputError
from cascade.extraction.domain import Domain
from cascade.files.reading import read_unpacked
from cascade.formats.keys import slots
from cascade.formats.keys.muc_table import is_slot_form
from cascade.formats.keys.slots.writer import numbered
from cascade.formats.result_lines import converted
from cascade.scoring.assignment import assign
from cascade.scoring.metric import ALL_TEMPLATES, Answers, check_size, comparable
from cascade.scoring.verdicts import Counts, Pairing, StoryScore, Verdict, summed
from merger import Fill, Tally, Template

T = TypeVar("T")
TYPE = "type"
_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLES = re.compile(r"\b(?:a|an|the)\b")


class Entity(NamedTuple):
    mentions: frozenset[str]
    text: str
    fill: Fill | None = None


class Event(NamedTuple):
    id: str
    roles: dict[str, list[Entity]]
    """The type is a role with one entity."""
    position: int | None = None


Events: TypeAlias = Sequence[Event]
_NOBODY = Event("", {})


class CeafMetric:
    """CEAF-REE. A subclass can count something else within the same alignment of templates."""

    name = "ceaf-ree"

    def __init__(self, domain: Domain) -> None:
        if not is_slot_form(domain) or not slots.layout_of(domain).roles:
            raise InputError(
                f"{self.name.upper()} needs [muc.roles], which '{domain.name}' does not have."
            )
        self._layout = slots.layout_of(domain)
        self._roles = dict(self._layout.roles)
        self.schema = domain.schema
        self.signature = f"metric:{self.name}|domain:{domain.name}|roles:{','.join(self._roles)}"
        self.rows: Sequence[Sequence[str]] = [list(self._roles), [ALL_TEMPLATES]]

    def read(self, path: str | os.PathLike[str], *, is_key: bool) -> Answers[Events]:
        text = read_unpacked(path)
        if text.lstrip().startswith("{"):
            complaint = "Expected GTT's form: an object with 'docid' and 'templates'."
            answers = Answers(dict(converted(text, os.fspath(path), self._converted, complaint)))
        else:
            file = slots.read(path, self._layout, is_key=is_key)
            stories = {
                story: [self._event(record) for record in records if record.real]
                for story, records in file.messages.items()
            }
            answers = Answers(stories, file.warnings)
        for story, events in answers.stories.items():
            check_size(len(events), story, path)
        if is_key:
            return Answers({k: _unique(v) for k, v in answers.stories.items()}, answers.warnings)
        return answers

    def answer(self, events: Sequence[Template]) -> Events:
        positions = {name: index for name, index, _ in numbered(events, self._layout)}
        check_size(len(positions))
        records = slots.records(events, self._layout)
        return [self._event(record, positions[record.id]) for record in records if record.real]

    def strings(self, key: Events) -> dict[str, set[str]]:
        return {
            slot.lower(): {x for event in key for each in event.roles[role] for x in each.mentions}
            for role, slot in self._roles.items()
        }

    def tally(self, key: Events | None, response: Events | None) -> Tally:
        return self.score("", key, response).tally

    def score(self, story: str, key: Events | None, response: Events | None) -> StoryScore:
        keys, responses = key or (), response or ()
        partners = best_pairs(keys, responses, lambda k, r: sum(self._credit(k, r)))
        pairs = [
            (k, responses[partners[n]] if n in partners else _NOBODY) for n, k in enumerate(keys)
        ]
        taken = set(partners.values())
        pairs += [(_NOBODY, given) for n, given in enumerate(responses) if n not in taken]
        pairings = [
            Pairing(
                self._layout.template,
                k.id or None,
                r.id or None,
                [*self._verdicts(k, r)],
                r.position,
            )
            for k, r in pairs
        ]
        verdicts = [verdict for pairing in pairings for verdict in pairing.verdicts]
        rows = {
            role: summed(Counts(**{v.outcome: 1}) for v in verdicts if v.slot == role)
            for role in self.rows[0]
        }
        rows[ALL_TEMPLATES] = summed(rows.values())
        credits = [self._credit(*pair) for pair in pairs]
        tally = Tally(
            sum(found for found, _ in credits),
            sum(map(self._size, keys)),
            sum(right for _, right in credits),
            sum(map(self._size, responses)),
        )
        return StoryScore(story, tally, rows, pairings)

    def _size(self, event: Event) -> int:
        return sum(map(len, event.roles.values()))

    def _credit(self, key: Event, response: Event) -> tuple[int, int]:
        """How many key entities are found, and how many response entities are right."""
        if not matches(key, response, TYPE):
            return 0, 0
        links = [matches(key, response, role) for role in key.roles]
        return sum(len({k for k, _ in e}) for e in links), sum(
            len({r for _, r in e}) for e in links
        )

    def _verdicts(self, key: Event, response: Event) -> Iterator[Verdict]:
        for role in key.roles or response.roles:
            links = matches(key, response, role)
            wanted = key.roles.get(role, ())
            partners = {r: k for k, r in links}
            for r, given in enumerate(response.roles.get(role, ())):
                if r in partners:
                    yield Verdict(role, "cor", wanted[partners[r]].text, given.text, given.fill)
                else:
                    yield Verdict(role, "spu", "", given.text, given.fill)
            found = {k for k, _ in links}
            yield from (
                Verdict(role, "mis", e.text) for k, e in enumerate(wanted) if k not in found
            )

    def _event(self, record: slots.Record, position: int | None = None) -> Event:
        roles = {
            role: [
                self._entity(entry.alternatives, entry.fill) for entry in record.slots.get(slot, ())
            ]
            for role, slot in self._roles.items()
        }
        return Event(record.id, roles, position)

    def _entity(self, strings: Iterable[str], fill: Fill | None) -> Entity:
        return entity(strings, fill)

    def _converted(self, story: Any) -> tuple[str, Events]:
        """A line of GTT's keys."""
        events = enumerate(story["templates"], 1)
        return str(story["docid"]), [self._converted_event(*each) for each in events]

    def _converted_event(self, number: int, data: dict[str, Any]) -> Event:
        roles = {TYPE: [entity(data["incident_type"].split("/"))]}
        for role in self._roles.keys() - {TYPE}:
            roles[role] = [
                entity(each if isinstance(each, str) else each[0] for each in mentions)
                for mentions in data[role]
            ]
        return Event(str(number), {role: roles[role] for role in self._roles})


def entity(strings: Iterable[str], fill: Fill | None = None) -> Entity:
    strings = [comparable(text).strip() for text in strings]
    return Entity(frozenset(map(normalised, strings)), " / ".join(strings), fill)


def normalised(text: str) -> str:
    """A mention in lower case, without punctuation or articles."""
    return " ".join(_ARTICLES.sub(" ", text.lower().translate(_PUNCTUATION)).split())


def best_pairs(
    keys: Sequence[T], responses: Sequence[T], similarity: Callable[[T, T], int]
) -> dict[int, int]:
    """The index of each paired key's response, one to one, for the greatest total similarity."""
    return assign(
        {
            row: {n: w for n, given in enumerate(responses) if (w := similarity(wanted, given))}
            for row, wanted in enumerate(keys)
        }
    )


def _unique(events: Events) -> Events:
    first: dict[object, Event] = {}
    for event in events:
        first.setdefault(tuple(map(tuple, event.roles.values())), event)
    return list(first.values())


def matches(key: Event, response: Event, role: str) -> list[tuple[int, int]]:
    """Pairs of a key entity and a response entity that is right for it."""
    return [
        (k, r)
        for r, given in enumerate(response.roles.get(role, ()))
        for k, wanted in enumerate(key.roles.get(role, ()))
        if given.mentions <= wanted.mentions
    ]
