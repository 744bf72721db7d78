"""The file of annotated stories that labelling adds to, one line at a time."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from threading import RLock
from typing import Any

from attrs import frozen

from cascade.errors import InputError, Place
from cascade.files.locations import is_installed
from cascade.files.reading import is_gzipped, reading
from cascade.files.writing import check_output, is_replaceable, write_atomically
from cascade.formats.escapes import inert
from cascade.formats.keys.annotated import AnnotatedStory, KeyEvent
from cascade.formats.keys.annotated_reader import read_event
from cascade.formats.keys.annotated_writer import render
from cascade.formats.readers import records
from cascade.text.story import Story

ADVICE = "Start the workbench with --keys labels.jsonl. That file need not exist yet."
_CONVERT = (
    "Labels are saved as annotated stories, and this file holds something else. "
    f"{ADVICE} To go on from these keys, make that file with 'cascade convert'."
)
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


class ConflictError(Exception):
    """The story's line is no longer the one that the edit began from."""


@frozen
class Entry:
    """One line of the file."""

    story: Story
    events: Sequence[KeyEvent]
    record: Mapping[str, Any]
    """The line as JSON, with any fields that Cascade does not know."""
    revision: str
    """A digest of the record, which changes whenever anyone edits it."""

    @property
    def events_field(self) -> str:
        """The name of the field, as the line spells it."""
        return next(name for name in self.record if records.folded(name) == "events")


def choose_key_file(paths: Sequence[Path]) -> KeyFile:
    """The one file that labels go to. Raises `InputError`, with advice, if there is none."""
    if not paths:
        raise InputError(f"There is no file to save labels in. {ADVICE}")
    path = paths[0]
    if len(paths) > 1 or not is_replaceable(path) or is_gzipped(path) or is_installed(path):
        raise InputError(f"Labels need one uncompressed file of your own. {ADVICE}")
    if not path.exists():
        check_output(path, "keys")
        if not path.parent.is_dir():
            raise InputError("The folder of this file does not exist.", Place(str(path)))
    return KeyFile(path)


class KeyFile:
    """Each use reads the file again, so edits by other programs are seen.

    Only lines that have changed are parsed again.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = RLock()
        self._data = b""
        self._entries: dict[str, Entry] = {}
        self._line_of: dict[str, int] = {}
        self._parsed: dict[tuple[int, bytes], Entry] = {}

    def entries(self) -> Mapping[str, Entry]:
        """The labelled stories by id, in the file's order."""
        with self._lock:
            if (data := self._read()) != self._data:
                self._parse(data)
            return self._entries

    def save(self, story: Story, events: Sequence[Any], revision: str | None) -> Entry:
        """Write one story's events, and leave every other byte of the file as it is.

        Args:
            story: The story, whose text the events' offsets count.
            events: Its events as JSON data.
            revision: That of the entry which was edited, or `None` for a story that had none.

        Raises:
            ConflictError: Someone else has saved, changed or removed the story's line.
        """
        with self._lock:
            entry = self.entries().get(story.id)
            if (entry.revision if entry else None) != revision:
                raise ConflictError
            lines = self._data.splitlines(keepends=True)
            if entry:
                if entry.record[entry.events_field] == events:
                    return entry
                at = self._line_of[story.id]
                mark = _BYTE_ORDER_MARK if lines[at].startswith(_BYTE_ORDER_MARK) else b""
                line = _line({**entry.record, entry.events_field: events})
                lines[at] = mark + line + _line_end(lines[at])
            else:
                end = (_line_end(lines[0]) if lines else b"") or b"\n"
                if lines and not _line_end(lines[-1]):
                    lines.append(end)
                record = json.loads(render(AnnotatedStory(story, [])))
                lines.append(_line(record | {"events": events}) + end)
            self._replace(b"".join(lines))
            return self._entries[story.id]

    def _replace(self, data: bytes) -> None:
        with write_atomically(self.path) as stream:
            stream.buffer.write(data)
            stream.flush()
            os.fsync(stream.fileno())
            # Other programs take no lock, so look once more after the slow part of the writing.
            if self._read() != self._data:
                message = "Another program wrote this file just now. Save again."
                raise InputError(message, Place(str(self.path)))
        self._parse(data)

    def _read(self) -> bytes:
        with reading(str(self.path)):
            return self.path.read_bytes() if self.path.exists() else b""

    def _parse(self, data: bytes) -> None:
        entries: dict[str, Entry] = {}
        line_of, parsed = {}, {}
        for at, line in enumerate(data.splitlines()):
            if not (line := line.removeprefix(_BYTE_ORDER_MARK).strip()):
                continue
            place = Place(str(self.path), at + 1)
            if not entries and not line.startswith(b"{"):
                raise InputError(_CONVERT, Place(str(self.path)))
            try:
                entry = self._parsed.get((at, line)) or _entry(line, f"{self.path.stem}-{at + 1}")
            except (InputError, ValueError, RecursionError) as error:
                raise InputError(f"This line cannot be read: {error}", place) from None
            if entry.story.id in entries:
                raise InputError("An earlier story has the same id.", place)
            entries[entry.story.id] = parsed[at, line] = entry
            line_of[entry.story.id] = at
        self._data, self._entries, self._line_of, self._parsed = data, entries, line_of, parsed


def _entry(line: bytes, default_id: str) -> Entry:
    record = json.loads(line.decode())
    if not isinstance(record, dict):
        raise InputError("Each story is a JSON object on a line of its own.")
    fields = {records.folded(name): value for name, value in record.items()}
    if "templates" in fields or fields.get("text") is None:
        raise InputError(_CONVERT)
    if not isinstance(fields.get("events"), list):
        raise InputError(f'It has no list of "events". Unlabelled stories go in --texts. {ADVICE}')
    story = records.story(fields, records.Columns(), default_id)
    events = [read_event(each, story.text) for each in fields["events"]]
    return Entry(story, events, record, hashlib.sha256(_line(record)).hexdigest()[:16])


def _line(record: Mapping[str, Any]) -> bytes:
    return inert(json.dumps(record, ensure_ascii=False)).encode()


def _line_end(line: bytes) -> bytes:
    return line[len(line.rstrip(b"\r\n")) :]
