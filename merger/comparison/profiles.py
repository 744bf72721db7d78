"""What the questions need to know of a template, worked out once."""

from __future__ import annotations

import re
from collections.abc import Hashable, Mapping

from attrs import frozen

from merger.analysis import analysis_of
from merger.schema import Schema
from merger.template import Source, Template, Text

_WORD = re.compile(r"[^\W\d]+")
LEAD_IN = 120
"""How many characters are searched for discourse cues, before a match and inside it."""


@frozen
class Profile:
    type: str
    values: Mapping[str, frozenset[Hashable]]
    """By dotted path, what each fill is known by."""
    members: frozenset[str]
    """Each value of a closed set, as `path=value`."""
    words: frozenset[str]
    empty_slots: frozenset[str]
    unnamed: bool
    sources: tuple[Source, ...]
    cues: frozenset[str]
    """The discourse cues in the first match and just before it."""


def profile(schema: Schema, template: Template, text: str) -> Profile:
    values: dict[str, set[Hashable]] = {}
    members, strings = set(), []
    unnamed = False
    for path, fill in template.walk():
        value, known = fill.value, values.setdefault(path, set())
        if isinstance(value, Template):
            known |= value.identity
            # By convention an entity's first slot is its name.
            name = next(iter(schema.types[value.type].slots), "")
            unnamed |= bool(value.identity) and name not in value.slots
        elif isinstance(value, Text):
            known.add(value.key)
            strings.append(value.key)
        else:
            known.add(value)
            if isinstance(value, str):
                members.add(f"{path}={value}")
    sources = template.sources or (Source(0, 0, ""),)
    return Profile(
        template.type,
        {path: frozenset(known) for path, known in values.items()},
        frozenset(members),
        frozenset(word for word in words_of(" ".join(strings)) if len(word) > 3),
        frozenset(_empty_slots(schema, template, "")),
        unnamed,
        sources,
        _cues(text, sources[0]),
    )


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _empty_slots(schema: Schema, template: Template, prefix: str) -> list[str]:
    empty = []
    for slot in schema.types[template.type].slots.values():
        fills = template.slots.get(slot.name, ())
        if not fills:
            empty.append(prefix + slot.name)
        elif not slot.many and isinstance(inner := fills[0].value, Template) and not inner.identity:
            empty += _empty_slots(schema, inner, f"{prefix}{slot.name}.")
    return empty


def _cues(text: str, source: Source) -> frozenset[str]:
    lead_in = text[max(0, source.start - LEAD_IN) : source.start].rpartition(". ")[2]
    inside = words_of(text[source.start : min(source.end, source.start + LEAD_IN)])
    analysis = analysis_of(text)
    found = set(filter(analysis.is_discourse_cue, {*words_of(lead_in), *inside}))
    if inside and (definiteness := analysis.definiteness(inside[0])):
        found.add(definiteness)
    return frozenset(found)
