"""Waiting for a domain's files to be saved."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from threading import Event

from watchfiles import Change, DefaultFilter, watch

from cascade.files.reading import reading

_QUIET_MS = 20
"""An editor's save is several events. This long without one ends it."""


def saves(paths: Iterable[Path], stop: Event | None = None) -> Iterator[None]:
    """Yields at once, and then whenever one of the files, or a file in the folders, changes.

    It ends when `stop` is set.
    """
    wanted = [path.resolve() for path in paths]
    is_ordinary = DefaultFilter(ignore_dirs=())
    outputs = [os.fstat(stream) for stream in (1, 2)]

    def matters(change: Change, name: str) -> bool:
        path = Path(name)
        if path not in wanted and (path.name[0] in ".#" or not is_ordinary(change, name)):
            return False
        try:
            # Output that is sent into a watched folder must not start another run.
            if any(os.path.samestat(path.stat(), output) for output in outputs):
                return False
        except OSError:
            pass
        return any(path.is_relative_to(each) for each in wanted)

    while not (stop and stop.is_set()):
        folders = _folders(wanted)
        with reading(str(wanted[0])):
            # The first timeout shows that the watch has begun, so no save during a run is lost.
            changes = watch(
                *folders,
                watch_filter=matters,
                step=_QUIET_MS,
                rust_timeout=5 * _QUIET_MS,
                yield_on_timeout=True,
                recursive=False,
                stop_event=stop,
            )
            for number, changed in enumerate(changes):
                if changed and _folders(wanted) != folders:
                    break
                if changed or not number:
                    yield


def _folders(paths: Iterable[Path]) -> set[Path]:
    """A file is watched through its folder, since many editors replace it to save it."""
    found = set()
    for path in paths:
        found.add(next(each for each in (path, *path.parents) if each.is_dir()))
        for folder, inner, _ in os.walk(path):
            inner[:] = [name for name in inner if name[0] != "."]
            found.add(Path(folder))
    return found
