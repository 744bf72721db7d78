"""The schema, from a grammar's `template` and `entity` statements."""

from __future__ import annotations

from attrs import evolve

from cascade.language.classes import Classes
from cascade.language.nodes import Node, Problems
from cascade.language.sources import Sources
from merger import DATE, TEXT, Constraint, Schema, Slot, TemplateType


class Templates:
    def __init__(self, sources: Sources, classes: Classes, problems: Problems) -> None:
        self._nodes: dict[str, Node] = {}
        self._types: dict[str, TemplateType] = {}
        self.descriptions: dict[str, dict[str, Node]] = {}
        """For each entity type, the expression that fills each slot from a phrase."""
        self.schema = Schema(self._types, classes.sets)
        for node in sources.nodes("template"):
            with problems.noted(node):
                name = node.parts[1]
                if name.text in (*self._nodes, *classes.sets, TEXT, DATE):
                    raise name.mistake(f"There is already a type named '{name.text}'.")
                self._nodes[name.text] = node
        for node in self._nodes.values():
            with problems.noted(node):
                self._declare(node)
        problems.stop_if_any()
        for node in self._nodes.values():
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
            raise name.unknown(f"slot of {type_name},", slots)
        return slots[name.text]

    def path(self, type_name: str, path: Node) -> str:
        for name in path.parts:
            type_name = self.slot(type_name, name).type
        return ".".join(name.text for name in path.parts)

    def _declare(self, node: Node) -> None:
        keyword, name, parent, *members = node.parts
        if parent and parent.text in self._nodes and parent.text not in self._types:
            raise parent.mistake(f"'{parent.text}' must be declared before the types under it.")
        slots = dict(self.type(parent).slots) if parent else {}
        described = dict(self.descriptions.get(parent.text, {})) if parent else {}
        for key, slot, many, kind, value in (m.parts for m in members if m.kind == "slot"):
            known = [TEXT, DATE, *self._nodes, *self.schema.sets]
            if kind.text not in known:
                raise kind.unknown("type", known)
            if value and keyword.kind != "ENTITY":
                raise value.mistake("Only an entity's slots are filled in their declaration.")
            slots[slot.text] = Slot(slot.text, kind.text, many=bool(many), key=bool(key))
            if value:
                described[slot.text] = value
        entity = keyword.kind == "ENTITY"
        self._types[name.text] = TemplateType(name.text, slots, parent and parent.text, entity)
        if entity:
            self.descriptions[name.text] = described

    def _constrain(self, node: Node) -> None:
        _, name, parent, *members = node.parts
        constraints = list(self.type(parent).constraints) if parent else []
        for member in members:
            if member.kind == "within":
                constraints.append(Constraint("within", limit=int(member.parts[0].text)))
            elif member.kind == "constraint":
                kind, *paths = member.parts
                found = tuple(self.path(name.text, path) for path in paths)
                constraints.append(Constraint(kind.text, found))
        self._types[name.text] = evolve(self._types[name.text], constraints=tuple(constraints))
