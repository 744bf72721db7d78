"""Makes events of labelled spans and their relations, in one way for every tool."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence

from cascade.conversion.annotations import Annotations, Link, Node, Notes
from cascade.errors import InputError, suggestion
from cascade.formats.keys.annotated import Alternatives, AnnotatedStory, KeyEvent, Words

DEFAULT_TYPE = "Event"
_COREFERENCE = re.compile(r"(?i)co-?ref(?:erence|erent|ers)?|equiv(?:alent)?|same(?:[-_ ]?as)?")

_Slots = dict[str, list[Alternatives]]


def annotated_stories(
    corpus: Sequence[Annotations], notes: Notes, type: str | None, triggers: Collection[str]
) -> list[AnnotatedStory]:
    """`triggers` are the labels that mark events, and `type` takes the spans that are in none."""
    nodes = [node for each in corpus for node in each.nodes.values()]
    labels = {node.label for node in nodes}
    for label in triggers:
        if label not in labels:
            raise InputError(f"No span has the label '{label}'.{suggestion(label, labels)}")
    if not triggers and not any(node.is_event for node in nodes):
        heads = (each.nodes[link.head] for each in corpus for link in _relations(each))
        triggers = {node.label for node in heads}
        type = type or (None if triggers else DEFAULT_TYPE)
    has_relations = any(_relations(each) for each in corpus)
    stories = []
    for each in corpus:
        builder = _EventBuilder(each, notes, triggers)
        events = builder.events(type, by_nearness=not has_relations)
        stories.append(AnnotatedStory(each.story, events))
    return stories


def _relations(annotations: Annotations) -> list[Link]:
    return [link for link in annotations.links if not _COREFERENCE.fullmatch(link.label)]


def _groups(annotations: Annotations) -> dict[str, tuple[str, ...]]:
    """For each node, all the nodes that mention the same thing, in text order."""
    nodes = annotations.nodes
    pairs = [[k.head, k.child] for k in annotations.links if _COREFERENCE.fullmatch(k.label)]
    groups: dict[str, tuple[str, ...]] = {name: (name,) for name in nodes}
    for names in (*annotations.equivalences, *pairs):
        members = {member for name in names for member in groups[name]}
        group = tuple(sorted(members, key=lambda name: (nodes[name].words.start, name)))
        groups |= dict.fromkeys(group, group)
    return groups


class _EventBuilder:
    def __init__(self, annotations: Annotations, notes: Notes, triggers: Collection[str]) -> None:
        self._annotations = annotations
        self._notes = notes
        self._nodes = nodes = annotations.nodes
        self._groups = _groups(annotations)
        self._triggers = dict.fromkeys(
            name for name, node in nodes.items() if node.is_event or node.label in triggers
        )
        self._used = set(self._triggers)
        self._slots: dict[tuple[str, ...], _Slots] = {}
        """By each event's triggers."""

    def events(self, loose_type: str | None, *, by_nearness: bool) -> list[KeyEvent]:
        for name in sorted(self._triggers, key=self._start):
            self._slots_of(name)
        between_entities = list(self._follow_relations())
        self._add_attributes()
        loose: _Slots = {}
        for name in sorted(self._nodes, key=self._start):
            label = self._nodes[name].label
            if name in self._used:
                continue
            if loose_type:
                self._add(loose, label, name)
            elif by_nearness and (nearest := self._nearest_trigger(name)):
                self._add(self._slots_of(nearest), label, name)
            else:
                self._note(f"'{label}' spans that are in no event are left out (see --type)")
        events = [self._event(group, slots) for group, slots in self._slots.items()]
        events += between_entities
        return [*events, KeyEvent(loose_type, [], loose)] if loose_type and loose else events

    def _follow_relations(self) -> Iterator[KeyEvent]:
        """Gives triggers their arguments, and yields an event for each relation with no trigger."""
        for label, head, child in _relations(self._annotations):
            if head not in self._triggers and child in self._triggers:
                head, child = child, head
            if head in self._triggers:
                self._add(self._slots_of(head), label or self._nodes[child].label, child)
                continue
            names = self._nodes[head].label, self._nodes[child].label
            first, second = ("head", "child") if names[0] == names[1] else names
            slots: _Slots = {}
            self._add(slots, first, head)
            self._add(slots, second, child)
            yield KeyEvent(label or DEFAULT_TYPE, [], slots)

    def _add_attributes(self) -> None:
        for name, attribute, value in self._annotations.attributes:
            if name not in self._triggers:
                self._note(f"'{attribute}' attributes of spans that are no events are left out")
                continue
            fills = self._slots_of(name).setdefault(attribute, [])
            if (fill := (Words(value),)) not in fills:
                fills.append(fill)

    def _nearest_trigger(self, name: str) -> str | None:
        """In a tool that records events, a span that none points to is no argument."""
        spans = (each for each in self._triggers if not self._nodes[each].is_event)
        return min(spans, key=lambda each: abs(self._start(each) - self._start(name)), default=None)

    def _slots_of(self, trigger: str) -> _Slots:
        group = tuple(name for name in self._groups[trigger] if name in self._triggers)
        return self._slots.setdefault(group, {})

    def _add(self, slots: _Slots, slot: str, name: str) -> None:
        """The span that was pointed to comes first, and its equivalents are alternatives."""
        group = self._groups[name]
        self._used.update(group)
        ways = (words for each in (name, *group) for words in _ways(self._nodes[each]))
        fill = tuple(dict.fromkeys(ways))
        fills = slots.setdefault(slot, [])
        if set(fill) not in map(set, fills):
            fills.append(fill)

    def _event(self, group: Sequence[str], slots: _Slots) -> KeyEvent:
        nodes = [self._nodes[name] for name in group]
        if len({node.label for node in nodes}) > 1:
            self._note("events whose mentions differ in type get the type of the first")
        return KeyEvent(nodes[0].label, list(dict.fromkeys(node.words for node in nodes)), slots)

    def _start(self, name: str) -> int:
        return self._nodes[name].words.start or 0

    def _note(self, what: str) -> None:
        self._notes.add(what, self._annotations.story.id)


def _ways(node: Node) -> list[Words]:
    return [node.words, Words(node.joined)] if node.joined else [node.words]
