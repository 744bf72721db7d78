"""Where a command's results go."""

from __future__ import annotations

import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import typer

from cascade.cli.windows import is_closed_pipe
from cascade.errors import InputError, Place
from cascade.files.writing import write_output
from cascade.formats.escapes import inert


@contextmanager
def open_file(path: Path, kind: str) -> Iterator[TextIO]:
    try:
        with write_output(path, kind) as stream:
            yield stream
    except BrokenPipeError:
        raise typer.Exit from None


@contextmanager
def standard_output() -> Iterator[TextIO]:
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
    with standard_output() as stream:
        stream.writelines(inert(line.expandtabs(4)) + "\n" for line in lines)


def print_json(data: object) -> None:
    print_lines(json.dumps(data, indent=2).split("\n"))


def warn(lines: Iterable[str]) -> None:
    for line in lines:
        print(*map(inert, line.split("\n")), sep="\n", file=sys.stderr)
