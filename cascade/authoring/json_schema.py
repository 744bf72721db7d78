"""A JSON Schema for a domain's annotated stories, for a language model to fill."""

from __future__ import annotations

from typing import Any

from cascade.extraction.domain import Domain
from cascade.formats.keys.annotated_names import slot_paths
from merger import DATE, Schema, Slot

_QUOTATION = {"type": "string", "description": "Words copied exactly from the text."}


def json_schema(domain: Domain) -> dict[str, Any]:
    """It asks for strings and no offsets, because language models count characters badly."""
    # A domain with no rules yet makes no events, so its declared types stand in for them.
    declared = [name for name, each in domain.schema.types.items() if not each.entity]
    types = domain.event_types or declared
    events = {
        "type": "array",
        "description": "One item for each real event, however often the text mentions it.",
        "items": {"anyOf": [_event(domain.schema, name) for name in types]},
    }
    story = _object({"id": {"type": "string"}, "text": {"type": "string"}, "events": events})
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": domain.name} | story


def _event(schema: Schema, name: str) -> dict[str, Any]:
    slots = {path: _fills(schema, slot) for path, slot in slot_paths(schema, name).items()}
    triggers = {
        "type": "array",
        "description": "The word or two that name the event, for each mention of it.",
        "items": _QUOTATION,
    }
    kind = {"type": "string", "enum": [name]}
    return _object({"type": kind, "triggers": triggers, "slots": _object(slots)})


def _fills(schema: Schema, slot: Slot) -> dict[str, Any]:
    item: dict[str, Any] = _QUOTATION
    if slot.type in schema.sets:
        item = {"type": "string", "enum": list(schema.sets[slot.type].parents)}
    elif slot.type == DATE:
        item = {"type": "string", "description": "An ISO day, or a period as FIRST/LAST."}
    return {"type": "array", "items": item}


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    """Strict structured output needs every property required, and no other allowed."""
    strict = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties} | strict
