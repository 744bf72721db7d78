"""Checks grammars in the background while they are edited, and reports what is still current."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from cascade.authoring.language_server.diagnostics import (
    Diagnostic,
    diagnose,
    edited_lines,
    quick_look,
)
from cascade.authoring.language_server.project import Unsaved, root_of
from cascade.errors import InputError
from cascade.files.reading import as_read

QUICK_PAUSE = 0.15
"""The seconds without a key press after which the edited statements are checked."""
WHOLE_PAUSE = 0.35
"""The further seconds after which the whole domain is."""


class Checker:
    def __init__(self, unsaved: Unsaved, report: Callable[[Path, list[Diagnostic]], None]) -> None:
        """`unsaved` is kept up to date by the caller. `report` replaces a file's diagnostics."""
        self._unsaved = unsaved
        self._report = report
        self._tasks: dict[Path, asyncio.Task[None]] = {}
        self._shown: dict[Path, dict[Path, list[Diagnostic]]] = {}
        """By the grammar's root, and then by file."""
        self._checked: dict[Path, str] = {}
        """The texts that those diagnostics are about."""
        # A whole check cannot be stopped once it has begun, and must not hold up a quick one.
        self._quick, self._whole = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    def changed(self, path: Path) -> None:
        """A file was opened, edited, saved or closed. This replaces any check that is waiting."""
        root = root_of(path)
        if task := self._tasks.pop(root, None):
            task.cancel()
        if any(root_of(each) == root for each in self._unsaved):
            self._tasks[root] = asyncio.create_task(self._check(root, path))
        else:
            self._show(root, {})

    async def _check(self, root: Path, path: Path) -> None:
        run, unsaved = asyncio.get_running_loop().run_in_executor, dict(self._unsaved)
        await asyncio.sleep(QUICK_PAUSE)
        if path in unsaved and self._checked.get(path, unsaved[path]) != unsaved[path]:
            # The whole check reports a domain whose files cannot be listed.
            with suppress(InputError):
                await self._check_edit(root, path, unsaved)
            await asyncio.sleep(WHOLE_PAUSE)
        by_file: dict[Path, list[Diagnostic]] = {}
        for each in await run(self._whole, diagnose, root, unsaved):
            place = each.problem.place
            file = Path(place.file).resolve() if place else path
            by_file.setdefault(path if file.is_dir() else file, []).append(each)
        self._checked |= {file: text for file, text in unsaved.items() if root_of(file) == root}
        self._show(root, by_file)

    async def _check_edit(self, root: Path, path: Path, unsaved: Unsaved) -> None:
        before, after = (as_read(each[path]).split("\n") for each in (self._checked, unsaved))
        edited = edited_lines(before, after)
        run = asyncio.get_running_loop().run_in_executor
        look = await run(self._quick, quick_look, path, edited, unsaved)
        shown = self._shown.setdefault(root, {})
        added = len(after) - len(before)
        kept = (each.outside(look.lines, added) for each in shown.get(path, ()))
        shown[path] = [*filter(None, kept), *look.errors]
        self._checked[path] = unsaved[path]
        self._report(path, shown[path])

    def _show(self, root: Path, by_file: dict[Path, list[Diagnostic]]) -> None:
        opened = (path for path in self._unsaved if root_of(path) == root)
        for file in {*self._shown.get(root, ()), *by_file, *opened}:
            self._report(file, by_file.get(file, []))
        self._shown[root] = by_file
