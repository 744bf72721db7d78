"""Keyed stories as a trainer takes them. The cascade runs once, and only the merger is rerun."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import chain
from typing import Any

from attrs import evolve

from cascade.extraction.analysis import Analysis
from cascade.extraction.domain import Domain
from cascade.extraction.grammar import Role
from cascade.formats.keys.annotated import KeyEvent, Words
from cascade.learning.tagger.learned_phase import places_of
from cascade.learning.tagger.locating import occurrences
from cascade.scoring.keyed import Keyed
from cascade.scoring.metric import Metric
from cascade.scoring.objects.graph import Graph
from cascade.text.invisible import visible
from merger import Fill, Schema, Tally, Template, Text
from merger.role_candidates import RoleCandidate
from merger.training.cases import Case, Settings
from merger.training.grouping import EventSpans, Span
from merger.workspace import Workspace

MOST_VIEWED = 300


class CaseMaker:
    """Makes the case of each keyed story, with or without candidates, from one analysis."""

    def __init__(self, domain: Domain, keyed: Keyed) -> None:
        self._domain = domain
        self._keyed = keyed
        self._events = _groupings(domain, keyed)
        self._analyses = [
            Analysis(domain.grammar, evolve(story, text=visible(story.text)), domain.tagger)
            for story in keyed.stories
        ]

    def case(self, number: int, *, candidates: bool = False) -> Case:
        keyed, id = self._keyed, self._keyed.stories[number].id
        case = _case(self._domain, self._analyses[number], keyed.metric, keyed.keys[id], candidates)
        case.events = self._events.get(id)
        return case

    def cases(self, settings: Settings, *, candidates: bool = False) -> list[Case]:
        settings.progress("Extracting")
        found = []
        for number in range(len(self._analyses)):
            settings.report("Extracting", number / len(self._analyses))
            found.append(self.case(number, candidates=candidates))
        return found


def cases_of(domain: Domain, keyed: Keyed, *, candidates: bool = False) -> list[Case]:
    return CaseMaker(domain, keyed).cases(Settings(), candidates=candidates)


def _groupings(domain: Domain, keyed: Keyed) -> dict[str, list[EventSpans]]:
    """Each story's events, or nothing if the keys do not show how to group a tagger's mentions."""
    if domain.tagger is None:
        return {}
    stories = keyed.annotated()
    if all(len({event.type for event in each.events}) == len(each.events) for each in stories):
        return {}
    return {each.story.id: [_spans(e, each.story.text) for e in each.events] for each in stories}


def _spans(event: KeyEvent, original: str) -> EventSpans:
    """A bare string stands for every place where it occurs."""
    text = visible(original)

    def spans(several: Iterable[Words]) -> list[Span]:
        return [place for words in several for place in places_of(words, original, text)]

    slots = {name: spans(chain.from_iterable(fills)) for name, fills in event.slots.items()}
    return EventSpans(event.type, spans(event.triggers), slots)


def _case(
    domain: Domain, analysis: Analysis, metric: Metric[Any], key: Any, candidates: bool
) -> Case:
    grammar = domain.grammar
    viewed: dict[int, tuple[Template, list[Fill]]] = {}

    def score(templates: Sequence[Template]) -> Tally:
        if len(viewed) > MOST_VIEWED:
            viewed.clear()
        for template in templates:
            if id(template) not in viewed:
                # The template is kept as well, so that no other can take its id.
                viewed[id(template)] = template, grammar.view(analysis.setting, template)
        events = grammar.joined([fill for each in templates for fill in viewed[id(each)][1]])
        return metric.tally(key, metric.answer(events))

    templates = analysis.templates(candidates=candidates)
    objects = key_templates(key, domain.schema) if isinstance(key, Graph) else ()
    offered = analysis.role_candidates(templates if candidates else ())
    keyed_candidates = _keyed_candidates(
        grammar.roles, offered, analysis.document.original, metric.strings(key)
    )
    workspace = Workspace(domain.schema, templates, analysis.text)
    return Case(analysis.story.id, workspace, score, objects, offered, keyed_candidates)


def _keyed_candidates(
    roles: Sequence[Role],
    offered: Sequence[RoleCandidate],
    text: str,
    strings: Mapping[str, Set[str]],
) -> set[tuple[str, str]]:
    """A string of the key stands for the first candidate whose head is in it."""
    found = set()
    for role in roles:
        name = role.rule.name
        heads = sorted(
            (m.start, m.end, c.name) for c in offered if c.role == name for m in c.mentions
        )
        for string in {each for slot in role.slots for each in strings.get(slot.lower(), ())}:
            for start, end in occurrences(string, text):
                inside = [(name, who) for first, last, who in heads if first < end and start < last]
                found.update(inside[:1])
    return found


def key_templates(key: Graph, schema: Schema) -> list[Template]:
    """The key's objects of the schema's types. Each pointer leads to one of them."""
    types = {name.upper(): each for name, each in schema.types.items()}
    objects = {node.source.name: node.source for node in key.nodes if node.source.type in types}
    slots: dict[str, dict[str, tuple[Fill, ...]]] = {name: {} for name in objects}
    made = {
        n: Template(types[o.type].name, slots[n], (), frozenset([n])) for n, o in objects.items()
    }
    for name, each in objects.items():
        for slot in types[each.type].public_slots:
            lists = each.slots[slot.upper()].lists if slot.upper() in each.slots else []
            entries = [e for its in lists for e in its if e.kind != "pointer" or e.value in made]
            values = [made[e.value] if e.kind == "pointer" else Text(e.value) for e in entries]
            if values:
                slots[name][slot] = tuple(map(Fill, values))
    return list(made.values())
