"""Reading keys and responses."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from cascade.errors import InputError, Place, Problem
from cascade.files.reading import read_unpacked
from cascade.formats.escapes import straightened
from cascade.formats.keys.objects.entries import LinkedObject, ObjectEntry, ObjectSlot

_LABEL = r"<([^\s<>-]+)-([^\s<>]+)-([0-9]+)>"
_POINTER = re.compile(_LABEL)
HEADER = re.compile(_LABEL + r"\s*:=")
_SLOT = re.compile(r"(\w[\w-]*):\s*(/?)\s*(.*)", re.DOTALL)
_SPARE = frozenset(["", "-", "*"])


class ObjectFile(NamedTuple):
    stories: Mapping[str, Sequence[LinkedObject]]
    warnings: Sequence[Problem]


def read(path: str | os.PathLike[str], *, is_key: bool) -> ObjectFile:
    reader = _Reader(os.fspath(path), is_key)
    for number, line in enumerate(read_unpacked(path).split("\n"), 1):
        # Files that were joined end to end keep their byte-order marks.
        line = line.removeprefix("\ufeff")
        if line.strip() and line[0] not in ";#":
            reader.take(number, (straightened(line) if is_key else line).strip())
    return reader.finish()


class _Reader:
    def __init__(self, file: str, is_key: bool) -> None:
        self._file, self._is_key = file, is_key
        self._stories: dict[str, dict[str, LinkedObject]] = {}
        self._warnings: list[tuple[int, str]] = []
        self._pointers: list[tuple[int, str, str, str]] = []
        self._line = 0
        self._story = self._slot = ""
        self._object: LinkedObject | None = None
        self._entries = ObjectSlot([[]])

    def take(self, number: int, line: str) -> None:
        self._line = number
        if line[0] == "<" and (header := HEADER.match(line)):
            self._open(header)
            line = line[header.end() :].strip()
            if not line:
                return
        if line[0] == "<" and line.endswith(":="):
            # Skipping it would give its slots to the object before it.
            raise self._error("An object must start with <TYPE-DOCUMENT-NUMBER> :=")
        if self._object is None:
            self._warn("This line is in no object, and is ignored.")
        elif slot := _SLOT.match(line):
            self._start_slot(self._object, slot[1].upper(), bool(slot[2]))
            self._add(self._object, slot[3])
        elif not self._slot:
            self._warn("This line is in no slot, and is ignored.")
        elif line[0] == "/":
            self._hedge("an alternative", "only the first counts")
            self._entries.lists.append([])
            self._add(self._object, line[1:].lstrip())
        elif line[0] in "\"'<" or self._slot == "COMMENT" or self._follows_a_member(line):
            self._add(self._object, line)
        else:
            self._warn("This line is neither a slot nor a fill, and is ignored.")

    def finish(self) -> ObjectFile:
        if self._warnings and not self._stories:
            self._line = self._warnings[0][0]
            raise self._error("Expected linked objects, each starting <TYPE-DOCUMENT-NUMBER> :=")
        for line, story, name, text in self._pointers:
            if name not in self._stories[story]:
                self._warnings.append((line, f"{text} is no object of this story, so it is wrong."))
        stories = {story: list(objects.values()) for story, objects in self._stories.items()}
        for objects in stories.values():
            for one in objects:
                if not self._is_key:
                    one.slots = {name: ObjectSlot(its.lists[:1]) for name, its in one.slots.items()}
                one.slots = {name: its for name, its in one.slots.items() if any(its.lists)}
        warnings = [Problem(text, Place(self._file, line)) for line, text in sorted(self._warnings)]
        return ObjectFile(stories, warnings)

    def _open(self, header: re.Match[str]) -> None:
        self._story, self._slot = _story_id(header[2]), ""
        self._object = opened = LinkedObject(header[1].upper(), header[3])
        if self._stories.setdefault(self._story, {}).setdefault(opened.name, opened) is not opened:
            raise self._error(f"The object {opened.name} of story {self._story!r} is given twice.")

    def _start_slot(self, owner: LinkedObject, name: str, optional: bool) -> None:
        self._slot = name
        if name in ("COMMENT", "OBJ_STATUS"):
            self._entries = ObjectSlot([[]])
            return
        if name in owner.slots:
            self._warn(f"{name} is given twice, so its fills are joined.")
        self._entries = owner.slots.setdefault(name, ObjectSlot([[]]))
        if optional:
            self._hedge("an optional slot", "it counts like any other")
            self._entries.optional = True

    def _add(self, owner: LinkedObject, text: str) -> None:
        if self._slot == "OBJ_STATUS":
            if text.strip("\"'").upper() == "OPTIONAL":
                self._hedge("an optional object", "it counts like any other")
                owner.optional = self._is_key
        elif self._slot != "COMMENT" and text not in _SPARE:
            self._entries.lists[-1].append(self._entry(text))

    def _entry(self, text: str) -> ObjectEntry:
        if pointer := _POINTER.fullmatch(text):
            here = _story_id(pointer[2]) == self._story
            name = f"{pointer[1].upper()}-{pointer[3]}" if here else text
            self._pointers.append((self._line, self._story, name, text))
            return ObjectEntry("pointer", name)
        if text[0] not in "\"'<":
            return ObjectEntry("member", text)
        if len(text) > 1 and text[0] == text[-1] != "<":
            return ObjectEntry("string", _unquoted(text))
        self._warn("This fill is neither a pointer nor a whole string, and is taken as it stands.")
        return ObjectEntry("string", text)

    def _follows_a_member(self, line: str) -> bool:
        """Bare words after a string or a pointer are prose that has strayed into the file."""
        before = self._entries.lists[-1]
        return line[0].isalnum() and (not before or before[-1].kind == "member")

    def _hedge(self, what: str, effect: str) -> None:
        if not self._is_key:
            self._warn(f"Only a key may have {what}, so {effect}.")

    def _warn(self, message: str) -> None:
        self._warnings.append((self._line, message))

    def _error(self, message: str) -> InputError:
        return InputError(message, Place(self._file, self._line))


def _story_id(document: str) -> str:
    try:
        return unquote(document, errors="surrogatepass")
    except UnicodeDecodeError:
        return document


def _unquoted(text: str) -> str:
    if text[0] == '"' and "\\" in text:
        try:
            return str(json.loads(text, strict=False))
        except ValueError:
            # Other writers leave backslashes unescaped.
            pass
    return text[1:-1]
