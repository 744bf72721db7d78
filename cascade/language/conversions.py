"""Which types of value can stand for which: a phrase for its text, its date or its entity."""

from __future__ import annotations

from typing import NamedTuple

from cascade.extraction.actions import expressions as x
from cascade.extraction.actions.entities import entities
from cascade.extraction.actions.functions import FUNCTIONS
from cascade.extraction.actions.program import Expression
from cascade.extraction.actions.scope import NOTHING, PHRASE, TEMPLATES, TRUTH
from cascade.extraction.actions.values import as_text, feature_of
from cascade.language.classes import Classes
from cascade.language.nodes import Node
from cascade.text.spelling import phrase_key
from merger import DATE, TEXT, Fill, Schema, Text

EMPTY = x.Constant(())


class Typed(NamedTuple):
    expression: Expression
    type: str


class Conversions:
    def __init__(self, classes: Classes, schema: Schema) -> None:
        self._classes = classes
        self._schema = schema
        self._members: dict[str, dict[str, tuple[str | Text, ...]]] = {
            feature: {phrase_key(spelt): (spelt,) for spelt in values.values()}
            for feature, values in classes.features.items()
        }

    def common(self, types: list[str]) -> str:
        """The type that values of all these types can be brought to."""
        given = [each for each in dict.fromkeys(types) if each != NOTHING] or [NOTHING]
        if len(given) == 1:
            return given[0]
        if all(each in self._schema.types for each in given):
            shared = [
                k for k in self._lineage(given[0]) if all(k in self._lineage(o) for o in given)
            ]
            return shared[0] if shared else TEMPLATES
        others = [each for each in given if each != PHRASE]
        if len(others) == 1:
            return others[0]
        return TEXT if all(each in (TEXT, *self._members) for each in others) else TRUTH

    def convert(self, value: Typed, wanted: str, node: Node) -> Expression:
        expression, given = value
        if wanted in (given, TRUTH) or NOTHING in (given, wanted) or wanted in self._lineage(given):
            return expression
        if wanted == TEMPLATES and given in self._schema.types:
            return expression
        if given == PHRASE:
            if wanted in (TEXT, DATE):
                return x.call(FUNCTIONS[wanted], expression)
            if wanted in self._members:
                return x.Call(feature_of, (expression, self._narrowest_first(wanted)))
            if wanted in self._schema.types and self._schema.types[wanted].entity:
                return x.Call(entities, (expression, x.Constant([wanted])))
        elif wanted == TEXT and (given == DATE or given in self._members):
            return x.Call(as_text, (expression,), maps=True)
        elif wanted in self._members and (given == TEXT or given in self._members):
            return self._member(expression, given, wanted, node)
        raise node.mistake(f"This gives a {given}, and a {wanted} is needed.")

    def _member(self, expression: Expression, given: str, wanted: str, node: Node) -> Expression:
        members = self._members[wanted]
        if isinstance(expression, x.Constant):
            for fill in expression.values:
                if phrase_key(str(fill.value)) not in members:
                    spelt = Node(node.kind, node.place, str(fill.value))
                    raise spelt.unknown(
                        f"value of {wanted},", self._classes.features[wanted].values()
                    )
            keys = (phrase_key(str(fill.value)) for fill in expression.values)
            return x.Constant([Fill(members[key][0]) for key in keys])
        if given != TEXT and members.keys().isdisjoint(self._members[given]):
            raise node.mistake(f"This gives a {given}, and a {wanted} is needed.")
        return x.Lookup(expression, members)

    def _narrowest_first(self, feature: str) -> Expression:
        ancestors = self._classes.hierarchy.ancestors
        values = self._classes.features[feature]
        order = list(values)
        # Declared order, except that a value comes before those that it implies.
        ranked = sorted(
            order,
            key=lambda v: (
                min(order.index(a) for a in ancestors[v] if a in values),
                -len(ancestors[v] & values.keys()),
            ),
        )
        return x.Constant([(value, values[value]) for value in ranked])

    def _lineage(self, name: str) -> list[str]:
        return self._schema.lineage(name) if name in self._schema.types else []
