"""Removes from templates what only the merger and the views need: merge keys and choices."""

from __future__ import annotations

from merger.schema import Schema
from merger.template import Fill, Template


def public_part(schema: Schema, template: Template) -> Template:
    """The template without its merge keys and choices, at any depth."""
    if not schema.has_internal_slots:
        return template
    declared = schema.types[template.type].public_slots
    slots = {
        name: tuple([_public_fill(schema, fill) for fill in fills])
        for name, fills in template.slots.items()
        if name in declared
    }
    return Template(template.type, slots, template.sources, template.identity)


def _public_fill(schema: Schema, fill: Fill) -> Fill:
    value, tag = fill.value, fill.tag
    if isinstance(value, Template):
        value = public_part(schema, value)
    elif tag is None:
        return fill
    return Fill(value, fill.evidence, tag and _public_fill(schema, tag), fill.mentions)
