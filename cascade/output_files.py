"""Writing files, with errors that name the file and the cause."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TextIO

from cascade.errors import InputError, Place


@contextmanager
def writing(file: str) -> Iterator[None]:
    """Report the system's refusal to write `file` as an `InputError`."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"Cannot write: {error.strerror or error}.", Place(file)) from None


@contextmanager
def write_atomically(path: str | os.PathLike[str]) -> Iterator[TextIO]:
    """A UTF-8 stream whose content replaces `path` only if the block ends without an error."""
    with writing(os.fspath(path)):
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe must be written to, never replaced.
            with _open(Path(path), "w") as stream:
                yield stream
        else:
            with _replacing(Path(os.path.realpath(path))) as stream:
                yield stream


@contextmanager
def _replacing(target: Path) -> Iterator[TextIO]:
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
    try:
        with _open(draft, "x") as stream:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _open(path: Path, mode: Literal["w", "x"]) -> TextIO:
    return path.open(mode, encoding="utf-8", errors="backslashreplace", newline="\n")
