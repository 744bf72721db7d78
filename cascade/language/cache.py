"""Keeps compiled grammars between runs, in the user's own cache folder.

An entry is used only if our code, its libraries and every file that went into it are unchanged.
Any trouble with the cache means no more than compiling again.
"""

from __future__ import annotations

import os
import pickle
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from cascade.engine.collector import uncollected
from cascade.extraction.grammar import Grammar
from cascade.language import store
from cascade.language.grammar_files import GrammarFiles

MOST_ENTRIES = 32
_editing = ContextVar("editing", default=False)


class _Compiled(NamedTuple):
    grammar: bytes
    """Pickled on its own, so that no time goes to unpickling one that is out of date."""
    files: Sequence[Path]
    """Every path that it depends on."""
    digest: str
    """Of those files."""


def load_grammar(files: GrammarFiles) -> Grammar:
    if files.unsaved:
        with editing(), uncollected():
            return _compile(files, None)
    real_paths = [str(path.resolve()) for path in (files.folder, *files.paths)]
    entry = store.entry_path("grammars", store.digest([], [repr(files), *real_paths]))
    with uncollected():
        known: _Compiled | None = None if _editing.get() else store.load(entry)
        # Unpickling can raise anything at all.
        with suppress(Exception):
            if known and known.digest == _digest(known.files):
                grammar: Grammar = pickle.loads(known.grammar)
                return grammar
        return _compile(files, entry)


@contextmanager
def editing() -> Iterator[None]:
    """For a process that compiles after each edit. Whole grammars are not worth storing then."""
    token = _editing.set(True)
    try:
        yield
    finally:
        _editing.reset(token)


def _compile(files: GrammarFiles, entry: Path | None) -> Grammar:
    from cascade.language.compiler import compile_grammar

    started = time.time()
    grammar, read = compile_grammar(files)
    if not _editing.get():
        with suppress(OSError, RecursionError):
            compiled = _Compiled(
                pickle.dumps(grammar, pickle.HIGHEST_PROTOCOL), read, _digest(read)
            )
            # Asked last: a file that has changed since we started may not be the one that we read.
            if all(_last_change(file) < started for file in read):
                store.save(entry, compiled, MOST_ENTRIES)
    return grammar


def _digest(files: Sequence[Path]) -> str:
    """A link that leads somewhere new is a change, since that place may be out of bounds."""
    return store.digest(files, [os.readlink(file) for file in files if file.is_symlink()])


def _last_change(file: Path) -> float:
    """A copy can keep its old time of modification, and a deletion shows only in the folder."""
    status = next(filter(Path.exists, [file, *file.absolute().parents])).stat()
    return max(status.st_mtime, status.st_ctime)
