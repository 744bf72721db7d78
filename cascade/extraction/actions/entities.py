"""Phrases as the entities that they refer to."""

from __future__ import annotations

from cascade.engine.items import Item
from cascade.extraction.actions.scope import Scope, Values
from merger import Evidence, Fill, Template, Text

DEEPEST = 8
"""Where an entity's slot holds another of its kind, the text could make a chain of any length."""


def entities(scope: Scope, items: Values, types: Values) -> Values:
    if scope.depth >= DEEPEST:
        return ()
    setting = scope.setting
    fills = []
    for item in items:
        key = (types[0], setting.anaphora.referent(item))
        if key not in setting.entities:
            # Left empty meanwhile, since two entities may each describe the other.
            setting.entities[key] = None
            setting.entities[key] = _describe(scope, *key)
        if entity := setting.entities[key]:
            fills.append(Fill(entity, scope.evidence(item)))
    return fills


def head_offsets(entity: Template) -> list[int]:
    """Where the heads of the phrases that an entity was made from start."""
    return sorted(
        int(each[1:]) for each in entity.identity if each[0] == "@" and each[1:].isdigit()
    )


def _describe(scope: Scope, type_name: str, referent: Item) -> Template | None:
    setting, core = scope.setting, referent.core
    origin = Evidence(referent.start, referent.end, core.rule or referent.rule)
    inner = Scope(setting, origin, referent, referent, scope.depth + 1)
    for fill in setting.descriptions[type_name].evaluate(inner):
        entity: Template = fill.value
        slots = setting.schema.types[type_name].slots
        keys = [
            f"{name}={each.value.key if isinstance(each.value, Text) else each.value}"
            for name, fills in entity.slots.items()
            if slots[name].key
            for each in fills
        ]
        return Template(type_name, entity.slots, (), frozenset([f"@{core.start:09}", *keys]))
    return None
