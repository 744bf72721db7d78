"""A manifest's `[muc]` table for numbered slots, checked."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import frozen

from cascade.domain import Domain
from cascade.errors import InputError, Place, suggestion
from cascade.locations import MANIFEST

FORMS = ("objects", "slots")
KINDS = ("date", "location", "set", "string", "number")
HEADINGS = ("MESSAGE: ID", "MESSAGE: TEMPLATE")
_REQUIRED = ("template", "type", "slots")
_SETTINGS = (*_REQUIRED, "form", "pairing", "premodifiers", "inapplicable", "broader", "roles")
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
class Layout:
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


def is_slot_form(domain: Domain) -> bool:
    form = domain.muc.get("form", "objects")
    return _Checker(domain).choice(form, FORMS, "form") == "slots"


def layout_of(domain: Domain) -> Layout:
    checker = _Checker(domain)
    if not is_slot_form(domain):
        raise checker.error("Numbered slots need 'form = \"slots\"'.")
    return checker.layout()


class _Checker:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain

    def layout(self) -> Layout:
        table, types = self._domain.muc, self._domain.schema.types
        self._settings(table, _SETTINGS, _REQUIRED, "The table")
        template = self.choice(table["template"], types, "template")
        if not isinstance(table["slots"], list):
            raise self.error("'slots' must be a list of tables.")
        broader = self._table(table.get("broader", {}), "broader")
        slots = tuple(self._slot(slot, types[template].slots, broader) for slot in table["slots"])
        names = [slot.name for slot in slots]
        for name in names:
            if names.count(name) > 1:
                raise self.error(f"The slot '{name}' is listed twice.")
        self._names(list(broader), names, "broader")
        inapplicable = self._table(table.get("inapplicable", {}), "inapplicable")
        roles = self._table(table.get("roles", {}), "roles")
        self._names(list(roles.values()), names, "roles")
        return Layout(
            template,
            self.choice(table["type"], names, "slot"),
            slots,
            self._names(table.get("pairing", []), names, "pairing"),
            self._strings(table.get("premodifiers", []), "premodifiers"),
            {k: frozenset(self._names(v, names, k)) for k, v in inapplicable.items()},
            roles,
            frozenset(name for name in types if template in self._domain.schema.lineage(name)),
            {slot.name: slot.kind for slot in slots},
        )

    def _slot(self, slot: Any, names: Iterable[str], broader: Mapping[str, Any]) -> NumberedSlot:
        if not isinstance(slot, dict):
            raise self.error("'slots' must be a list of tables.")
        self._settings(slot, _SLOT_SETTINGS, _SLOT_SETTINGS, "Each slot")
        name = self.choice(slot["name"], names, "slot")
        label, group = self._strings([slot["label"], slot["group"]], f"label and group of {name}")
        parents = self._table(broader.get(name, {}), f"broader.{name}")
        pairs = {(a, b) for a, children in parents.items() for b in self._strings(children, a)}
        while further := {(a, d) for a, b in pairs for c, d in pairs if b == c} - pairs:
            pairs |= further
        kind = self.choice(slot["kind"], KINDS, "kind")
        return NumberedSlot(name, label, kind, group, frozenset(pairs))

    def _settings(
        self, table: Mapping[str, Any], known: Iterable[str], required: Iterable[str], whose: str
    ) -> None:
        for name in table:
            self.choice(name, known, "setting")
        for name in required:
            if name not in table:
                raise self.error(f"{whose} needs '{name}'.")

    def _table(self, value: Any, setting: str) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise self.error(f"'{setting}' must be a table.")
        return value

    def _strings(self, value: Any, setting: str) -> tuple[str, ...]:
        if not isinstance(value, list) or not all(
            isinstance(text, str) and text.strip() and text.isprintable() for text in value
        ):
            raise self.error(f"'{setting}' must be a list of strings, each of one line.")
        return tuple(value)

    def _names(self, value: Any, names: Iterable[str], setting: str) -> tuple[str, ...]:
        return tuple(self.choice(name, names, "slot") for name in self._strings(value, setting))

    def choice(self, value: Any, known: Iterable[str], what: str) -> str:
        if not isinstance(value, str) or value not in known:
            advice = suggestion(str(value), known) or f" The choices are {', '.join(known)}."
            raise self.error(f"There is no {what} '{value}'.{advice}")
        return value

    def error(self, message: str) -> InputError:
        return InputError(f"In [muc]: {message}", Place(str(self._domain.folder / MANIFEST)))
