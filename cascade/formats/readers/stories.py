"""Streaming the stories of files, folders and standard input."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple, Protocol, TypeAlias

from cascade.errors import InputError, Place, suggestion
from cascade.files.parquet import SIGNATURE
from cascade.files.reading import (
    ENCODING,
    byte_lines,
    chunks,
    inner_suffix,
    is_gzipped,
    known_encoding,
    reading,
    unpacked,
)
from cascade.formats.escapes import inert
from cascade.formats.readers import delimited, jsonl, mail, markdown, parquet, text, web
from cascade.formats.readers.binary import SAVE_AS, only_text, save_as
from cascade.formats.readers.blocks import decoded
from cascade.formats.readers.records import Columns
from cascade.text.story import Story

STANDARD_INPUT = "-"


class Reader(Protocol):
    def __call__(
        self, blocks: Iterable[str], file: str, name: str, columns: Columns
    ) -> Iterator[Story]:
        """`file` is for messages, and `name` is for stories that have no id of their own."""


READERS: Mapping[str, Reader] = {
    "text": text.read,
    "jsonl": jsonl.read,
    "csv": delimited.read,
    "html": web.read,
    "markdown": markdown.read,
    "email": mail.read,
}
INPUT_FORMATS = (*READERS, "parquet")
"""Parquet is not text, so it has no place among the readers of text."""
_SUFFIXES = {
    ".parquet": "parquet",
    ".pq": "parquet",
    ".json": "jsonl",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tsv": "csv",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".eml": "email",
    ".mbox": "email",
}
# Spark and Dask leave these beside the parts of a table.
_DATASET_MARKERS = ("_SUCCESS", "_metadata", "_common_metadata")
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
        # The fields that the user names are looked for beforehand, which a pipe does not allow.
        is_checked = not self.columns.optional() or os.path.isfile(self.path)
        return self.format == "jsonl" and self.encoding == ENCODING and is_checked

    @property
    def label(self) -> str:
        return "<stdin>" if self.path == STANDARD_INPUT else self.path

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
            if self.is_by_line:
                yield from self.stories_in(chunks(stream), 1)
                return
            data = chunks(stream)
            first = next(data, b"")
            if self.format == "parquet" or (not self.format and first.startswith(SIGNATURE)):
                yield from parquet.read(stream, self.label, self.name, self.columns)
                return
            data = only_text(chain([first], data), self.label, self.encoding)
            format = self.format or ("email" if mail.starts_a_message(first) else None)
            encoding = mail.BYTES_AS_TEXT if format == "email" else self.encoding
            blocks = decoded(data, self.label, encoding)
            read = READERS[format] if format else text.read_unknown
            yield from read(blocks, self.label, self.name, self.columns)

    def stories_in(self, data: Iterable[bytes], first_line: int) -> Iterator[Story]:
        """The stories of some whole lines, in chunks of any size, if the file `is_by_line`."""
        if first_line == 1:
            data = only_text(data, self.label, self.encoding)
        return jsonl.read_lines(byte_lines(data), self.label, self.name, self.columns, first_line)


Input: TypeAlias = str | os.PathLike[str] | InputFile
"""A file that `input_files` has listed keeps its own format, encoding and columns."""


def read_stories(
    *inputs: Input,
    format: str | None = None,
    encoding: str | None = None,
    columns: Columns | None = None,
) -> Iterator[Story]:
    """Read stories from files, as they are needed. A `.gz` file is unpacked.

    Args:
        *inputs: Files, folders, or `-` for standard input.
        format: `parquet`, or a name in `READERS`. Without it, a file's suffix or start decides.
        encoding: The files' encoding, if it is not UTF-8.
        columns: The names of the columns of CSV or Parquet, or of the fields of JSON Lines.

    Returns:
        The stories, in order.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("news.txt").write_text("Ann Lee was named president of Acme Corp.")
        >>> [story.text for story in read_stories("news.txt")]
        ['Ann Lee was named president of Acme Corp.']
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
    """List the files that `read_stories` would read. It takes the same arguments.

    Returns:
        The files in reading order, ready for `extract_files`.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("news.txt").write_text("Ann Lee was named president of Acme Corp.")
        >>> len(input_files("news.txt"))
        1
    """
    if format is not None and format not in INPUT_FORMATS:
        advice = suggestion(format, INPUT_FORMATS)
        raise InputError(f"There is no input format '{format}'.{advice}")
    encoding = known_encoding(encoding)

    def listed(given: Input) -> list[InputFile]:
        if isinstance(given, InputFile):
            return [given]
        return [
            InputFile(path, name, format or _format_of(path), encoding, columns or Columns())
            for path, name in _files(os.fspath(given))
        ]

    files = [file for given in inputs for file in listed(given)]
    if columns and columns.optional():
        _check_fields([file for file in files if file.is_by_line], columns)
    return files


def _check_fields(files: list[InputFile], columns: Columns) -> None:
    """Reads only until every named field has been seen, which is usually on the first line."""
    fields = jsonl.NamedFields(columns)
    for file in files:
        with file.opened() as stream:
            for line in byte_lines(chunks(stream)):
                fields.note(line)
                if not fields.missing:
                    return
    if files:
        fields.check(files[0].label)


def is_named_as_stories(path: str) -> bool:
    return inner_suffix(path) in (".txt", *_SUFFIXES, *SAVE_AS)


def _format_of(path: str) -> str | None:
    suffix = inner_suffix(path)
    if suffix in SAVE_AS:
        raise InputError(save_as(suffix), Place(path))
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
    files = [file for file in _walk(path, path.resolve(), set()) if not text.holds_templates(file)]
    if not files:
        warnings.warn(f"{inert(given)}: This folder has no file of stories.", stacklevel=1)
    return [(str(file), _name(file.relative_to(path))) for file in files]


def _walk(folder: Path, root: Path, seen: set[Path]) -> Iterator[Path]:
    """Links are followed, but a folder is read once, and under its own name if it has one here."""
    real = folder.resolve()
    overlaps = real.is_relative_to(root) or root.is_relative_to(real)
    if real in seen or (seen and folder.is_symlink() and overlaps):
        message = f"{inert(str(folder))}: Skipped, as this link leads back to what is being read."
        warnings.warn(message, stacklevel=1)
        return
    seen.add(real)
    with reading(str(folder)):
        entries = sorted((e for e in folder.iterdir() if not _is_hidden(e.name)), key=str)
    # Browsers save a page's pictures and scripts in a folder beside it.
    assets = {f"{e.stem}_files" for e in entries if _SUFFIXES.get(inner_suffix(e.name)) == "html"}
    for entry in entries:
        if not entry.is_dir():
            yield entry
        elif entry.name not in assets:
            yield from _walk(entry, root, seen)


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name.lower() in _HIDDEN_ON_WINDOWS or name in _DATASET_MARKERS
