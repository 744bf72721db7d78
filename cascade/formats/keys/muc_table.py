"""Checking a manifest's `[muc]` table, whichever form it names."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from cascade.errors import InputError, Place, suggestion
from cascade.extraction.domain import Domain
from cascade.files.locations import MANIFEST

FORMS = ("objects", "slots")


def is_slot_form(domain: Domain) -> bool:
    return Checker(domain).form() == "slots"


class Checker:
    """Its methods give a value back, or raise an error that names the manifest."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain

    @property
    def place(self) -> Place:
        return Place(str(self.domain.folder / MANIFEST))

    def form(self) -> str:
        return self.choice(self.domain.muc.get("form", "objects"), FORMS, "form")

    def whole(
        self, form: str, known: Collection[str], required: Iterable[str] = ()
    ) -> Mapping[str, Any]:
        if self.form() != form:
            raise self.error(f"This needs 'form = \"{form}\"'.", "form")
        return self.settings(self.domain.muc, ["form", *known], required, "The table")

    def settings(
        self, table: Mapping[str, Any], known: Collection[str], required: Iterable[str], whose: str
    ) -> Mapping[str, Any]:
        for name in table:
            self.choice(name, known, "setting")
        for name in required:
            if name not in table:
                raise self.error(f"{whose} needs '{name}'.", "muc")
        return table

    def table(self, value: Any, setting: str) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise self.error(f"'{setting}' must be a table.", setting)
        return value

    def strings(self, value: Any, setting: str) -> tuple[str, ...]:
        if not isinstance(value, list) or not all(
            isinstance(text, str) and text.strip() and text.isprintable() for text in value
        ):
            raise self.error(f"'{setting}' must be a list of strings, each of one line.", setting)
        return tuple(value)

    def slots(self, value: Any, names: Collection[str], setting: str) -> tuple[str, ...]:
        return tuple(self.choice(name, names, "slot") for name in self.strings(value, setting))

    def choice(self, value: Any, known: Collection[str], what: str) -> str:
        if not isinstance(value, str) or value not in known:
            advice = suggestion(str(value), known) or f" The choices are {', '.join(known)}."
            raise self.error(f"There is no {what} '{value}'.{advice}", str(value))
        return value

    def error(self, message: str, about: str) -> InputError:
        return InputError(f"In [muc]: {message}", self.place, about)
