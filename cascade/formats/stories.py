"""Streaming the stories of files, folders and standard input."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple, Protocol

from cascade.errors import InputError, suggestion
from cascade.files import reading
from cascade.formats import jsonl, text
from cascade.story import Story

STANDARD_INPUT = "-"


class Reader(Protocol):
    def __call__(self, stream: BinaryIO, file: str, name: str) -> Iterator[Story]:
        """`file` is for messages, and `name` is for stories that have no id of their own."""


READERS: Mapping[str, Reader] = {"text": text.read, "jsonl": jsonl.read}
_SUFFIXES = {".jsonl": "jsonl", ".ndjson": "jsonl"}


class InputFile(NamedTuple):
    path: str
    name: str
    """What its stories go by, if they have no id of their own."""
    format: str

    @property
    def label(self) -> str:
        return "<stdin>" if self.path == STANDARD_INPUT else self.path

    @contextmanager
    def opened(self) -> Iterator[BinaryIO]:
        with reading(self.path):
            if self.path == STANDARD_INPUT:
                yield sys.stdin.buffer
            else:
                with open(self.path, "rb") as stream:
                    yield stream

    def stories(self) -> Iterator[Story]:
        with self.opened() as stream:
            yield from READERS[self.format](stream, self.label, self.name)


def read_stories(*inputs: str | os.PathLike[str], format: str | None = None) -> Iterator[Story]:
    """The stories of each input: a file, a folder, or `-` for standard input.

    Without a `format`, `.jsonl` and `.ndjson` files are JSON Lines, and all else is plain text.
    """
    # Listing first reports a mistyped name before a long run, and keeps our output out of it.
    files = input_files(*inputs, format=format)
    return (story for file in files for story in file.stories())


def input_files(*inputs: str | os.PathLike[str], format: str | None = None) -> list[InputFile]:
    """The files that `read_stories` reads, in its order."""
    if format is not None and format not in READERS:
        raise InputError(f"There is no input format '{format}'.{suggestion(format, READERS)}")
    return [
        InputFile(path, name, format or _SUFFIXES.get(os.path.splitext(path)[1].lower(), "text"))
        for given in inputs
        for path, name in _files(os.fspath(given))
    ]


def _files(given: str) -> list[tuple[str, str]]:
    """Each file of an input, with the name that its stories go by."""
    if given == STANDARD_INPUT:
        return [(given, "stdin")]
    if " " in given and given.endswith((".", "!", "?")) and not os.path.exists(given):
        raise InputError(f"There is no file '{given}'. To read a text, pipe it in and give '-'.")
    with reading(given):
        os.stat(given)
    path = Path(given)
    if not path.is_dir():
        return [(given, path.stem)]
    files = (file for file in _walk(path) if not holds_templates(file))
    return [(str(file), file.relative_to(path).with_suffix("").as_posix()) for file in files]


def holds_templates(file: Path) -> bool:
    """Whether a file holds keys or responses, which often lie beside their texts."""
    with reading(str(file)), file.open("rb") as stream:
        return text.holds_templates(stream)


def _walk(folder: Path) -> Iterator[Path]:
    with reading(str(folder)):
        entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
    for entry in entries:
        if not entry.is_dir():
            yield entry
        elif not entry.is_symlink():
            yield from _walk(entry)
