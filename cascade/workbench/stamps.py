"""Tells whether any of some files has changed, without reading them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path


def stamps(paths: Iterable[Path], left_out: Iterable[Path] = ()) -> dict[Path, tuple[int, ...]]:
    """The identity, size and time of each file, and of each one in the folders but hidden ones."""
    found: dict[Path, tuple[int, ...]] = {}
    skipped = [path.resolve() for path in left_out]
    for file in (file for path in paths for file in _files(path.resolve())):
        if not any(map(file.is_relative_to, skipped)):
            with suppress(OSError):
                status = file.stat()
                found[file] = status.st_ino, status.st_size, status.st_mtime_ns
    return found


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    for folder, inner, names in os.walk(path):
        inner[:] = [name for name in inner if not name.startswith(".")]
        yield from (Path(folder, name) for name in names if not name.startswith("."))
