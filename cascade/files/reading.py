"""Reading files, with errors that name the file and the cause."""

from __future__ import annotations

import codecs
import io
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from cascade.errors import InputError, Place

ENCODING = "utf-8-sig"
GZIP = ".gz"
BLOCK = 1 << 18
LONGEST_RECORD = 32_000_000
"""The most that is kept of a JSON line, a web page or an e-mail, with all its markup."""
NAME_THE_ENCODING = " Name the file's encoding with --encoding, such as cp1252 or utf-16."


def read_text(path: str | os.PathLike[str]) -> str:
    """The text of a grammar or a model, with every kind of line end as a newline."""
    with reading(os.fspath(path)):
        return _text(Path(path).read_bytes(), os.fspath(path))


def read_unpacked(path: str | os.PathLike[str]) -> str:
    """The same for a key or a response, which may be gzipped."""
    with unpacked(path) as stream:
        return _text(stream.read(), os.fspath(path))


def read_exact_text(path: str | os.PathLike[str]) -> str:
    """A text that offsets point into, with its own line ends and any byte-order mark."""
    with reading(os.fspath(path)):
        return _decode(Path(path).read_bytes(), os.fspath(path), "utf-8")


def as_read(text: str) -> str:
    """An editor's text as `read_text` would give it, once it was saved."""
    return io.StringIO(text.removeprefix("\ufeff"), newline=None).read()


def _text(data: bytes, file: str) -> str:
    return as_read(_decode(data, file))


def _decode(data: bytes, file: str, encoding: str = ENCODING) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = 1 + error.object.count(b"\n", 0, error.start)
        raise InputError(undecodable(error, error.encoding), Place(file, line)) from None


def is_gzipped(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith(GZIP)


def inner_suffix(path: str | os.PathLike[str]) -> str:
    """In lower case, and from before any `.gz`."""
    return os.path.splitext(os.fspath(path).lower().removesuffix(GZIP))[1]


@contextmanager
def unpacked(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file's bytes, by way of gzip if its name says so."""
    with reading(os.fspath(path)), open(path, "rb") as stream:
        if not is_gzipped(path):
            yield stream
            return
        import gzip

        try:
            with gzip.open(stream) as inner:
                yield cast(BinaryIO, inner)
        except (EOFError, zlib.error) as error:
            raise InputError(f"Damaged gzip file: {error}.", Place(os.fspath(path))) from None


def known_encoding(name: str | None) -> str:
    """The codec's own name. UTF-8 may always have a byte-order mark."""
    if name is None:
        return ENCODING
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise InputError(f"There is no text encoding '{name}'.{NAME_THE_ENCODING}") from None
    codec = codecs.lookup(name).name
    return ENCODING if codec == "utf-8" else codec


def chunks(stream: BinaryIO) -> Iterator[bytes]:
    """A stream's bytes. From a pipe they come as soon as they arrive."""
    buffered = cast(io.BufferedReader, stream)
    read = buffered.read if is_gzipped(str(getattr(stream, "name", ""))) else buffered.read1
    while chunk := read(BLOCK):
        yield chunk


def byte_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Lines with any kind of end. One longer than `LONGEST_RECORD` is cut just past that length."""
    unfinished: list[bytes] = []
    size = 0
    after_return = False
    for chunk in chunks:
        if after_return:
            chunk = chunk.removeprefix(b"\n")
        after_return = chunk.endswith(b"\r")
        # Searching for a newline is several times as fast as `splitlines`.
        for piece in chunk.splitlines(keepends=True) if b"\r" in chunk else io.BytesIO(chunk):
            ends = piece.endswith((b"\n", b"\r"))
            if ends and not size:
                yield piece
                continue
            if size <= LONGEST_RECORD:
                unfinished.append(piece)
                size += len(piece)
                if ends or size > LONGEST_RECORD:
                    yield b"".join(unfinished) + (b"" if ends else b"\n")
                    unfinished.clear()
            if ends:
                size = 0
    if unfinished:
        yield b"".join(unfinished)


def first_lines(path: str | os.PathLike[str]) -> Iterator[bytes]:
    """The lines at the start of a file, stripped, which are enough to show its format."""
    with unpacked(path) as stream:
        lines = stream.read(BLOCK).splitlines()
    return (line.removeprefix(codecs.BOM_UTF8).strip() for line in lines)


def undecodable(error: UnicodeError, encoding: str) -> str:
    if isinstance(error, UnicodeDecodeError):
        return f"Not {encoding} text (byte 0x{error.object[error.start]:02x}: {error.reason})."
    return f"Not {encoding} text ({error})."


@contextmanager
def reading(file: str) -> Iterator[None]:
    """Report the system's refusal to read `file` as an `InputError`."""
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot read: {error.strerror or error}.", Place(file)) from None
