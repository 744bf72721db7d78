"""The schema, from a grammar's `template` and `entity` statements."""

from __future__ import annotations

from attrs import evolve

from cascade.errors import GrammarError, Place
from cascade.extraction.actions.scope import BUILT_IN_TYPES
from cascade.language.classes import Classes
from cascade.language.nodes import Node, Problems
from cascade.language.sources import Sources
from merger import (
    DATE,
    TEXT,
    YES,
    YES_OR_NO,
    ClosedSet,
    Constraint,
    Schema,
    Slot,
    SlotKind,
    TemplateType,
)

NUMBER = "number"
DEEPEST_TYPE = 50
"""How many types a type can be a kind of, itself included."""


class Templates:
    def __init__(self, sources: Sources, classes: Classes, problems: Problems) -> None:
        self._nodes: dict[str, Node] = {}
        self._types: dict[str, TemplateType] = {}
        self.descriptions: dict[str, dict[str, Node]] = {}
        """For each entity type, the expression that fills each slot from a phrase."""
        self.faulty: set[str] = set()
        """Types that may lack slots or a parent because of a mistake, which is reported."""
        self.constraint_places: dict[str, Place] = {}
        """Where each constraint is written, by the name that `Constraint.name_in` gives it."""
        self._problems = problems
        self._sets = dict(classes.sets)
        self.schema = Schema(self._types, self._sets)
        for node in sources.nodes("template"):
            with problems.noted(node):
                name = node.parts[1]
                if name.text in (*self._nodes, *classes.features, *BUILT_IN_TYPES):
                    raise name.mistake(f"There is already a type named '{name.text}'.")
                self._nodes[name.text] = node
        parents_first = sorted(self._nodes.values(), key=self._depth)
        for node in parents_first:
            self._declare(node)
        for node in parents_first:
            with problems.noted(node):
                self._constrain(node)

    def type(self, name: Node) -> TemplateType:
        if name.text not in self._types:
            raise name.unknown("template type", self._types)
        return self._types[name.text]

    def slot(self, type_name: str, name: Node) -> Slot:
        if type_name not in self._types:
            raise name.mistake(f"'{name.text}' is no slot: a {type_name} has none.")
        slots = self._types[type_name].slots
        if name.text not in slots:
            if type_name in self.faulty:
                raise GrammarError([])
            raise name.unknown(f"slot of {type_name},", slots)
        return slots[name.text]

    def readable_slot(self, type_name: str, name: Node) -> Slot:
        """A slot of the type, or one of its subtypes, if they agree on what it holds."""
        below = [
            each.slots[name.text]
            for each in self._types.values()
            if name.text in each.slots and type_name in self.schema.lineage(each.name)
        ]
        return below[0] if len({slot.type for slot in below}) == 1 else self.slot(type_name, name)

    def path(self, type_name: str, path: Node) -> str:
        for name in path.parts:
            type_name = self.slot(type_name, name).type
        return ".".join(name.text for name in path.parts)

    def _depth(self, node: Node) -> int:
        lineage = [node]
        while (parent := lineage[-1].parts[2]) and parent.text in self._nodes:
            if self._nodes[parent.text] in lineage:
                self._reject(lineage, parent.mistake(f"'{parent.text}' is its own ancestor."))
                break
            if len(lineage) == DEEPEST_TYPE:
                message = f"Types are nested more than {DEEPEST_TYPE} deep."
                self._reject(lineage, node.parts[1].mistake(message))
                break
            lineage.append(self._nodes[parent.text])
        return len(lineage)

    def _reject(self, lineage: list[Node], error: GrammarError) -> None:
        """Every type of a faulty lineage finds the same mistake, and only the first reports it."""
        names = [each.parts[1].text for each in lineage]
        if self.faulty.isdisjoint(names):
            self._problems.note(error)
        self.faulty.update(names)

    def _declare(self, node: Node) -> None:
        keyword, name, parent, *members = node.parts

        def fault(error: GrammarError) -> None:
            self._problems.note(error)
            self.faulty.add(name.text)

        if parent and parent.text not in self._nodes:
            fault(parent.unknown("template type", self._nodes))
        if parent and (parent.text in self.faulty or parent.text not in self._types):
            self.faulty.add(name.text)
            parent = None
        own: set[str] = set()
        slots = dict(self.type(parent).slots) if parent else {}
        described = dict(self.descriptions.get(parent.text, {})) if parent else {}
        for member in members:
            if member.kind in ("constraint", "within"):
                continue
            is_plain = member.kind == "slot"
            slot, value = (
                (member.parts[1], member.parts[4]) if is_plain else (member.parts[0], None)
            )
            if slot.text in own:
                fault(slot.mistake(f"There is already a slot '{slot.text}'."))
                continue
            own.add(slot.text)
            try:
                slots[slot.text] = self._member(member)
            except GrammarError as error:
                fault(error)
                continue
            if value and keyword.kind != "ENTITY":
                fault(value.mistake("Only an entity's slots are filled in their declaration."))
            if value:
                described[slot.text] = value
        entity = keyword.kind == "ENTITY"
        self._types[name.text] = TemplateType(name.text, slots, parent and parent.text, entity)
        if entity:
            self.descriptions[name.text] = described

    def _member(self, member: Node) -> Slot:
        """The slot, merge key or choice that one line of a template declares."""
        if member.kind == "slot":
            key, name, many, holds, _ = member.parts
            numeric = holds.text == NUMBER and NUMBER not in (*self._nodes, *self._sets)
            held = TEXT if numeric else self._held_type(holds)
            return Slot(name.text, held, many=bool(many), key=bool(key), numeric=numeric)
        name, holds = member.parts[0], member.parts[-1]
        if member.kind == "merge_key":
            return Slot(name.text, self._held_type(holds), many=True, kind=SlotKind.MERGE_KEY)
        if holds is None:
            self._sets[YES_OR_NO] = ClosedSet(YES_OR_NO, {YES: None})
            return Slot(name.text, YES_OR_NO, kind=SlotKind.CHOICE)
        if holds.text not in self._sets:
            raise holds.mistake(f"A choice needs a set, and '{holds.text}' is no set.")
        return Slot(name.text, holds.text, kind=SlotKind.CHOICE)

    def _held_type(self, name: Node) -> str:
        known = [TEXT, DATE, *self._nodes, *self._sets]
        if name.text not in known:
            raise name.unknown("type", [*known, NUMBER])
        return name.text

    def _constrain(self, node: Node) -> None:
        _, name, _, *members = node.parts
        constraints = []
        for member in members:
            with self._problems.noted(member):
                if constraint := self._constraint(name.text, member):
                    constraints.append(constraint)
                    self.constraint_places[constraint.name_in(name.text)] = member.parts[0].place
        self._types[name.text] = evolve(self._types[name.text], constraints=tuple(constraints))

    def _constraint(self, type_name: str, member: Node) -> Constraint | None:
        if member.kind == "within":
            return Constraint("within", limit=int(member.parts[0].text))
        if member.kind == "merge_key":
            return Constraint("overlap", (member.parts[0].text,))
        if member.kind == "constraint":
            kind, *paths = member.parts
            return Constraint(kind.text, tuple(self.path(type_name, path) for path in paths))
        return None
