"""Streaming the stories of files, folders and standard input."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple, Protocol, TypeAlias

from cascade.errors import InputError, Place, suggestion
from cascade.files import (
    ENCODING,
    decoded_lines,
    inner_suffix,
    is_gzipped,
    known_encoding,
    reading,
    unpacked,
    utf8_lines,
)
from cascade.formats import delimited, jsonl, text, web
from cascade.formats.escapes import inert
from cascade.formats.records import Columns
from cascade.story import Story

STANDARD_INPUT = "-"


class Reader(Protocol):
    def __call__(
        self, lines: Iterable[str], file: str, name: str, columns: Columns
    ) -> Iterator[Story]:
        """`file` is for messages, and `name` is for stories that have no id of their own."""


READERS: Mapping[str, Reader] = {
    "text": text.read,
    "jsonl": jsonl.read,
    "csv": delimited.read,
    "html": web.read,
}
_SUFFIXES = {
    ".json": "jsonl",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tsv": "csv",
    ".html": "html",
    ".htm": "html",
}
_SAVE_AS = {
    **dict.fromkeys([".doc", ".docx", ".odt", ".pdf", ".ppt", ".pptx", ".rtf"], "plain text"),
    **dict.fromkeys([".ods", ".xls", ".xlsx"], "CSV"),
    **dict.fromkeys([".mht", ".mhtml", ".webarchive"], "HTML"),
}
_HIDDEN_ON_WINDOWS = ("thumbs.db", "desktop.ini")


class InputFile(NamedTuple):
    path: str
    name: str
    """What its stories go by, if they have no id of their own."""
    format: str | None
    """`None` if its first line must show."""
    encoding: str = ENCODING
    columns: Columns = Columns()

    @property
    def is_by_line(self) -> bool:
        """Whether any run of the lines that `opened` gives can be read without the others."""
        return self.format == "jsonl" and self.encoding == ENCODING

    @property
    def label(self) -> str:
        return "<stdin>" if self.path == STANDARD_INPUT else self.path

    def is_at(self, path: Path) -> bool:
        return os.path.isfile(self.path) and path.samefile(self.path)

    @contextmanager
    def opened(self) -> Iterator[BinaryIO]:
        if self.path == STANDARD_INPUT:
            with reading(self.label):
                yield sys.stdin.buffer
        else:
            with unpacked(self.path) as stream:
                yield stream

    def stories(self) -> Iterator[Story]:
        with self.opened() as stream:
            lines = decoded_lines(stream, self.label, self.encoding)
            read = READERS[self.format] if self.format else text.read_unknown
            yield from read(lines, self.label, self.name, self.columns)

    def stories_in(self, lines: Iterable[bytes], first_line: int) -> Iterator[Story]:
        """The stories of some lines, if the file `is_by_line`."""
        decoded = utf8_lines(lines, self.label, first_line)
        return jsonl.read(decoded, self.label, self.name, self.columns, first_line)


Input: TypeAlias = str | os.PathLike[str] | InputFile
"""A file that `input_files` has listed keeps its own format, encoding and columns."""


def read_stories(
    *inputs: Input,
    format: str | None = None,
    encoding: str | None = None,
    columns: Columns | None = None,
) -> Iterator[Story]:
    """The stories of each input: a file, a folder, or `-` for standard input.

    Without a `format`, a file's suffix decides, or else its first line. A `.gz` file is
    unpacked. `columns` names the columns of CSV and the fields of JSON Lines.
    """
    # Listing first reports a mistyped name before a long run, and keeps our output out of it.
    files = input_files(*inputs, format=format, encoding=encoding, columns=columns)
    return (story for file in files for story in file.stories())


def input_files(
    *inputs: Input,
    format: str | None = None,
    encoding: str | None = None,
    columns: Columns | None = None,
) -> list[InputFile]:
    """The files that `read_stories` reads, in its order."""
    if format is not None and format not in READERS:
        raise InputError(f"There is no input format '{format}'.{suggestion(format, READERS)}")
    encoding = known_encoding(encoding)

    def listed(given: Input) -> list[InputFile]:
        if isinstance(given, InputFile):
            return [given]
        return [
            InputFile(path, name, format or _format_of(path), encoding, columns or Columns())
            for path, name in _files(os.fspath(given))
        ]

    return [file for given in inputs for file in listed(given)]


def is_named_as_stories(path: str) -> bool:
    return inner_suffix(path) in (".txt", *_SUFFIXES, *_SAVE_AS)


def _format_of(path: str) -> str | None:
    suffix = inner_suffix(path)
    if suffix in _SAVE_AS:
        message = f"Cannot read {suffix} files. Save it as {_SAVE_AS[suffix]}, and give that file."
        raise InputError(message, Place(path))
    return _SUFFIXES.get(suffix)


def _name(path: Path) -> str:
    inner = path.with_suffix("") if is_gzipped(path) else path
    return inner.as_posix().removesuffix(inner.suffix)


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
        return [(given, _name(Path(path.name)))]
    # Keys often lie beside their texts.
    files = [file for file in _walk(path) if not text.holds_templates(file)]
    if not files:
        warnings.warn(f"{inert(given)}: This folder has no file of stories.", stacklevel=1)
    return [(str(file), _name(file.relative_to(path))) for file in files]


def _walk(folder: Path) -> Iterator[Path]:
    with reading(str(folder)):
        entries = sorted((e for e in folder.iterdir() if not _is_hidden(e.name)), key=str)
    # Browsers save a page's pictures and scripts in a folder beside it.
    assets = {f"{e.stem}_files" for e in entries if _SUFFIXES.get(inner_suffix(e.name)) == "html"}
    for entry in entries:
        if not entry.is_dir():
            yield entry
        elif not entry.is_symlink() and entry.name not in assets:
            yield from _walk(entry)


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name.lower() in _HIDDEN_ON_WINDOWS
