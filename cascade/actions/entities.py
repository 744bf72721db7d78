"""Phrases as the entities that they refer to."""

from __future__ import annotations

from attrs import evolve, frozen

from cascade.actions.scope import Expression, Scope, Values
from cascade.engine.items import Item
from merger import Evidence, Fill, Template, Text

IT = 0
"""The number of the variable that holds what is being described or viewed."""
DEEPEST = 8
"""Where an entity's slot holds another of its kind, the text could make a chain of any length."""


@frozen
class EntityOf:
    type: str
    source: Expression

    def evaluate(self, scope: Scope) -> Values:
        if scope.depth >= DEEPEST:
            return ()
        setting = scope.setting
        fills = []
        for item in self.source.evaluate(scope):
            key = (self.type, setting.anaphora.referent(item))
            if key not in setting.entities:
                # Left empty meanwhile, since two entities may each describe the other.
                setting.entities[key] = None
                setting.entities[key] = self._describe(scope, key[1])
            if entity := setting.entities[key]:
                fills.append(Fill(entity, scope.evidence(item)))
        return fills

    def _describe(self, scope: Scope, referent: Item) -> Template | None:
        setting = scope.setting
        origin = Evidence(referent.start, referent.end, referent.core.rule or referent.rule)
        inner = Scope(setting, origin, referent, {IT: (referent,)}, scope.depth + 1)
        for fill in setting.descriptions[self.type].evaluate(inner):
            entity: Template = fill.value
            slots = setting.schema.types[self.type].slots
            keys = (
                f"{name}={each.value.key if isinstance(each.value, Text) else each.value}"
                for name, fills in entity.slots.items()
                if slots[name].key
                for each in fills
            )
            return evolve(entity, identity=frozenset([f"@{referent.core.start:09}", *keys]))
        return None
