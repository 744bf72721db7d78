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
_NAME_THE_ENCODING = " Name the file's encoding with --encoding, such as cp1252 or utf-16."


def read_text(path: str | os.PathLike[str]) -> str:
    """The text of a grammar or a model, with every kind of line end as a newline."""
    with reading(os.fspath(path)):
        return _text(Path(path).read_bytes(), os.fspath(path))


def read_unpacked(path: str | os.PathLike[str]) -> str:
    """The same for a key or a response, which may be gzipped."""
    with unpacked(path) as stream:
        return _text(stream.read(), os.fspath(path))


def _text(data: bytes, file: str) -> str:
    return io.StringIO(_decode(data, file), newline=None).read()


def _decode(data: bytes, file: str, first_line: int = 1, advice: str = "") -> str:
    try:
        return data.decode(ENCODING)
    except UnicodeDecodeError as error:
        line = first_line + error.object.count(b"\n", 0, error.start)
        raise InputError(_undecodable(error, error.encoding) + advice, Place(file, line)) from None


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
        raise InputError(f"There is no text encoding '{name}'.{_NAME_THE_ENCODING}") from None
    codec = codecs.lookup(name).name
    return ENCODING if codec == "utf-8" else codec


def byte_lines(stream: Iterable[bytes]) -> Iterator[bytes]:
    """A binary stream's lines, with a carriage return alone as a line end too."""
    for data in stream:
        if b"\r" in data:
            yield from data.splitlines(keepends=True)
        else:
            yield data


def utf8_lines(stream: Iterable[bytes], file: str, first_line: int = 1) -> Iterator[str]:
    """Decoded one by one, so that all the lines before a bad one are read."""
    for number, data in enumerate(byte_lines(stream), first_line):
        yield _decode(data, file, number, _NAME_THE_ENCODING)


def decoded_lines(stream: BinaryIO, file: str, encoding: str) -> Iterator[str]:
    """The lines of a file of stories, with their ends as they are. UTF-8's own mark wins."""
    if encoding == ENCODING or cast(io.BufferedReader, stream).peek(3).startswith(codecs.BOM_UTF8):
        yield from utf8_lines(stream, file)
        return
    text = io.TextIOWrapper(stream, encoding, newline="")
    try:
        for line in text:
            yield line.removeprefix("\ufeff")
    except UnicodeError as error:
        raise InputError(_undecodable(error, encoding) + _NAME_THE_ENCODING, Place(file)) from None
    finally:
        # Otherwise the wrapper would close standard input.
        if not stream.closed:
            text.detach()


def _undecodable(error: UnicodeError, encoding: str) -> str:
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
