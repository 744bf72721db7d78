"""A manifest's `[muc]` table for numbered slots, checked."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any

from attrs import frozen

from cascade.extraction.domain import Domain
from cascade.formats.keys.muc_table import Checker

KINDS = ("date", "location", "set", "string", "number")
HEADINGS = ("MESSAGE: ID", "MESSAGE: TEMPLATE")
_REQUIRED = ("template", "type", "slots")
_SETTINGS = (*_REQUIRED, "pairing", "premodifiers", "inapplicable", "broader", "roles")
_SLOT_SETTINGS = ("name", "label", "kind", "group")


@frozen
class NumberedSlot:
    name: str
    label: str
    kind: str
    group: str
    broader: frozenset[tuple[str, str]]
    """Each member with each of its descendants."""


@frozen
class SlotLayout:
    template: str
    type: str
    """The slot on which paired templates must agree."""
    slots: tuple[NumberedSlot, ...]
    """From number 2 on."""
    pairing: tuple[str, ...]
    premodifiers: tuple[str, ...]
    inapplicable: Mapping[str, frozenset[str]]
    roles: Mapping[str, str]
    types: frozenset[str]
    """The template's type and its subtypes."""
    kinds: Mapping[str, str]
    """By slot."""

    @property
    def labels(self) -> list[str]:
        texts = (*HEADINGS, *(slot.label for slot in self.slots))
        return [f"{f'{number}.':3} {text}" for number, text in enumerate(texts)]


def layout_of(domain: Domain) -> SlotLayout:
    check, types = Checker(domain), domain.schema.types
    table = check.whole("slots", _SETTINGS, _REQUIRED)
    template = check.choice(table["template"], types, "template")
    if not isinstance(table["slots"], list) or not all(isinstance(s, dict) for s in table["slots"]):
        raise check.error("'slots' must be a list of tables.", "slots")
    broader = check.table(table.get("broader", {}), "broader")
    slots = tuple(
        _slot(check, slot, types[template].public_slots, broader) for slot in table["slots"]
    )
    names = [slot.name for slot in slots]
    for name in names:
        if names.count(name) > 1:
            raise check.error(f"The slot '{name}' is listed twice.", name)
    check.slots(list(broader), names, "broader")
    inapplicable = check.table(table.get("inapplicable", {}), "inapplicable")
    roles = check.table(table.get("roles", {}), "roles")
    check.slots(list(roles.values()), names, "roles")
    return SlotLayout(
        template,
        check.choice(table["type"], names, "slot"),
        slots,
        check.slots(table.get("pairing", []), names, "pairing"),
        check.strings(table.get("premodifiers", []), "premodifiers"),
        {k: frozenset(check.slots(v, names, k)) for k, v in inapplicable.items()},
        roles,
        frozenset(name for name in types if template in domain.schema.lineage(name)),
        {slot.name: slot.kind for slot in slots},
    )


def _slot(
    check: Checker, slot: Mapping[str, Any], names: Collection[str], broader: Mapping[str, Any]
) -> NumberedSlot:
    check.settings(slot, _SLOT_SETTINGS, _SLOT_SETTINGS, "Each slot")
    name = check.choice(slot["name"], names, "slot")
    label, group = check.strings([slot["label"], slot["group"]], f"label and group of {name}")
    parents = check.table(broader.get(name, {}), f"broader.{name}")
    pairs = {(a, b) for a, children in parents.items() for b in check.strings(children, a)}
    while further := {(a, d) for a, b in pairs for c, d in pairs if b == c} - pairs:
        pairs |= further
    kind = check.choice(slot["kind"], KINDS, "kind")
    return NumberedSlot(name, label, kind, group, frozenset(pairs))
