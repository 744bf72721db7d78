"""Streaming the stories of files, folders and standard input."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import BinaryIO, Protocol

from cascade.errors import InputError, suggestion
from cascade.files import reading
from cascade.formats import jsonl, text
from cascade.story import Story

STANDARD_INPUT = "-"


class Reader(Protocol):
    def __call__(self, stream: BinaryIO, file: str, name: str) -> Iterator[Story]:
        """`file` is for messages, and `name` is for stories that have no id of their own."""


READERS: Mapping[str, Reader] = {"text": text.read, "jsonl": jsonl.read}
_SUFFIXES: Mapping[str, Reader] = {".jsonl": jsonl.read, ".ndjson": jsonl.read}


def read_stories(*inputs: str | os.PathLike[str], format: str | None = None) -> Iterator[Story]:
    """The stories of each input: a file, a folder, or `-` for standard input.

    Without a `format`, `.jsonl` and `.ndjson` files are JSON Lines, and all else is plain text.
    """
    if format is not None and format not in READERS:
        raise InputError(f"There is no input format '{format}'.{suggestion(format, READERS)}")
    # Listing first reports a mistyped name before a long run, and keeps our output out of it.
    files = [file for given in inputs for file in _files(os.fspath(given))]
    return _read(files, READERS[format] if format else None)


def _read(files: Iterable[tuple[str, str]], chosen: Reader | None) -> Iterator[Story]:
    for file, name in files:
        reader = chosen or _SUFFIXES.get(os.path.splitext(file)[1].lower(), text.read)
        with reading(file):
            if file == STANDARD_INPUT:
                yield from reader(sys.stdin.buffer, "<stdin>", name)
            else:
                with open(file, "rb") as stream:
                    yield from reader(stream, file, name)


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
