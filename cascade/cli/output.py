"""Where a command's results go."""

from __future__ import annotations

import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TextIO

import typer

from cascade.cli.windows import is_closed_pipe
from cascade.errors import InputError, Place
from cascade.files import is_gzipped
from cascade.formats.escapes import inert
from cascade.output_files import write_atomically


def open_output(path: Path | None) -> AbstractContextManager[TextIO]:
    return _standard_output() if path is None or str(path) == "-" else _file(path)


@contextmanager
def _file(path: Path) -> Iterator[TextIO]:
    try:
        with write_atomically(path) as stream, _packed(stream, path) as outer:
            yield outer
    except BrokenPipeError:
        raise typer.Exit from None


def _packed(stream: TextIO, path: Path) -> AbstractContextManager[TextIO]:
    if not is_gzipped(path):
        return nullcontext(stream)
    from gzip import GzipFile

    # With no name or time in it, the same results are the same bytes.
    packed = GzipFile("", "wb", compresslevel=6, fileobj=stream.buffer, mtime=0)
    return io.TextIOWrapper(packed, stream.encoding, stream.errors, newline="\n")


@contextmanager
def _standard_output() -> Iterator[TextIO]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        yield sys.stdout
        sys.stdout.flush()
    except OSError as error:
        # Otherwise Python's own flush at exit would fail again, and say so.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if is_closed_pipe(error):
            raise typer.Exit from None
        raise InputError(f"Cannot write: {error.strerror or error}.", Place("<stdout>")) from None


def print_lines(lines: Iterable[str]) -> None:
    with open_output(None) as stream:
        stream.writelines(inert(line.expandtabs(4)) + "\n" for line in lines)


def print_json(data: object) -> None:
    print_lines(json.dumps(data, indent=2).split("\n"))


def warn(lines: Iterable[str]) -> None:
    for line in lines:
        print(*map(inert, line.split("\n")), sep="\n", file=sys.stderr)
