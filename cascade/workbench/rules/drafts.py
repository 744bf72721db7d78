"""Keeps unsaved edits on disk, in a hidden folder of the domain, until they are saved or dropped.

A draft is named by its content, and a page removes only the draft that its new one replaces. So
two pages that edit one file have a draft each, and neither can overwrite the other's.
"""

from __future__ import annotations

import json
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from attrs import frozen

from cascade.errors import InputError
from cascade.files.writing import write_atomically, writing
from cascade.workbench.rules.files import DomainFiles

FOLDER = ".drafts"
FORMAT = 1


@frozen
class Draft:
    id: str
    name: str
    """Of the grammar file."""
    text: str
    version: str | None
    """That of the saved file which the edit started from."""


class Drafts:
    def __init__(self, files: DomainFiles) -> None:
        self._files = files

    @property
    def _folder(self) -> Path:
        return self._files.inside(self._files.folder / FOLDER)

    def all(self) -> list[Draft]:
        """The newest first. A file that cannot be read as a draft is left where it is."""
        found = []
        for path in self._folder.glob("*.json"):
            with suppress(OSError, ValueError, KeyError, TypeError, InputError):
                data = json.loads(self._files.inside(path).read_bytes())
                if data["format"] == FORMAT:
                    draft = Draft(path.stem, data["name"], data["text"], data["version"])
                    found.append((path.stat().st_mtime_ns, draft))
        return [draft for _, draft in sorted(found, key=lambda each: -each[0])]

    def keep(self, name: str, text: str, version: str | None) -> str:
        """Store a draft, and return its id."""
        self._files.check_writable(name)
        content = json.dumps({"format": FORMAT, "name": name, "version": version, "text": text})
        id = sha256(content.encode()).hexdigest()
        with writing(FOLDER):
            if not self._folder.exists():
                self._folder.mkdir(exist_ok=True)
                (self._folder / ".gitignore").write_text("*\n", "utf-8")
        with write_atomically(self._files.inside(self._folder / f"{id}.json")) as stream:
            stream.write(content)
        return id

    def drop(self, id: str) -> None:
        if not re.fullmatch("[0-9a-f]{64}", id):
            raise InputError("That is not a draft's id.")
        with writing(FOLDER):
            (self._folder / f"{id}.json").unlink(missing_ok=True)
