"""Reading keys and responses."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence

from attrs import frozen

from cascade.errors import InputError, Place, Problem
from cascade.files.reading import read_unpacked
from cascade.formats.escapes import straightened
from cascade.formats.keys.slots.entries import Record, SlotEntry, entry, unescaped
from cascade.formats.keys.slots.layout import HEADINGS, SlotLayout
from cascade.formats.keys.slots.values import ERROR

_OPTIONAL = "(OPTIONAL)"
_HEDGE = "The response hedges with key syntax ({}), which flatters its score."


@frozen
class SlotFile:
    messages: Mapping[str, Sequence[Record]]
    """By id. Both messages and records are in the file's order."""
    warnings: Sequence[Problem]


def read(path: str | os.PathLike[str], layout: SlotLayout, *, is_key: bool) -> SlotFile:
    return _Reader(os.fspath(path), layout, is_key).read(read_unpacked(path))


class _Reader:
    def __init__(self, file: str, layout: SlotLayout, is_key: bool) -> None:
        self._file = file
        self._is_key = is_key
        self._labels = layout.labels
        self._numbers = {label[:3]: number for number, label in enumerate(self._labels)}
        self._slots = dict(enumerate(layout.slots, len(HEADINGS)))
        self._messages: dict[str, list[Record]] = {}
        self._warnings: list[Problem] = []

    def read(self, text: str) -> SlotFile:
        # Files that were joined end to end keep their byte-order marks.
        lines = [line.removeprefix("\ufeff") for line in text.split("\n")]
        starts = [at for at, line in enumerate(lines) if line.startswith(self._labels[0])]
        self._between(lines, 0, starts[0] if starts else len(lines))
        if not starts:
            if self._is_key or self._warnings:
                place = self._warnings[0].place if self._warnings else Place(self._file, 1)
                raise InputError(f"No template starts with '{self._labels[0]}'.", place)
            return SlotFile({}, ())
        for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
            self._between(lines, self._template(lines, start, end), end)
        if lines[-1].strip():
            self._warn("The last line has no newline.", len(lines) - 1)
        return SlotFile(self._messages, self._warnings)

    def _between(self, lines: Sequence[str], start: int, end: int) -> None:
        for at in range(start, end):
            if lines[at].strip()[:1] not in ("", ";"):
                self._warn("Text outside a template is ignored.", at)
                return

    def _template(self, lines: Sequence[str], start: int, end: int) -> int:
        """Read the template that begins at `start`, and say where it ends."""
        labels = self._labels
        headings: dict[int, str] = {}
        slots: dict[str, tuple[SlotEntry, ...]] = {}
        seen = set()
        slot = None
        for at in range(start, end):
            line = lines[at]
            text = line.strip()
            if not text:
                end = at
                break
            if not line[0].isspace():
                number = self._numbers.get(line[:3])
                if number is None or number in seen or not line.startswith(labels[number]):
                    self._warn("This line is not a new label, so it is ignored.", at)
                    slot = None
                    continue
                seen.add(number)
                text = text[len(labels[number]) :].lstrip()
                if not text:
                    self._warn("Nothing follows the label, so it is read as '-'.", at)
                slot = self._slots.get(number)
                if slot is None:
                    headings[number] = text
                    if not self._is_key and number and _OPTIONAL in text.upper():
                        self._warn(_HEDGE.format("an optional template"), at)
                    continue
            if slot is None:
                self._warn("This line is in no slot, so it is ignored.", at)
            elif found := entry(slot.kind, straightened(text) if self._is_key else text):
                slots[slot.name] = (*slots.get(slot.name, ()), found)
                self._check(found, at)
        if len(seen) < len(labels):
            missing = next(label for number, label in enumerate(labels) if number not in seen)
            message = f"The template that ends at line {end} has no '{missing}'."
            raise InputError(message, Place(self._file, start + 1))
        self._add(headings[0], headings[1].upper(), slots, start)
        return end

    def _add(
        self, message: str, name: str, slots: dict[str, tuple[SlotEntry, ...]], at: int
    ) -> None:
        if not message:
            raise InputError("The message has no id.", Place(self._file, at + 1))
        record = Record(name.replace(_OPTIONAL, "").strip() or "-", _OPTIONAL in name, slots)
        self._messages.setdefault(unescaped(message.split()[0]), []).append(record)

    def _check(self, found: SlotEntry, at: int) -> None:
        if found.value == ERROR:
            self._warn("This fill cannot be parsed. It still counts as a fill.", at)
        elif not self._is_key and found.hedges:
            self._warn(_HEDGE.format("an optional fill" if found.optional else "alternatives"), at)

    def _warn(self, message: str, at: int) -> None:
        self._warnings.append(Problem(message, Place(self._file, at + 1)))
