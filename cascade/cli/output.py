"""Where a command's results go."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TextIO

import typer

from cascade.errors import InputError, Place
from cascade.files import write_atomically


def open_output(path: Path | None) -> AbstractContextManager[TextIO]:
    return _standard_output() if path is None or str(path) == "-" else write_atomically(path)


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
        if isinstance(error, BrokenPipeError):
            raise typer.Exit from None
        raise InputError(f"Cannot write: {error.strerror or error}.", Place("<stdout>")) from None
