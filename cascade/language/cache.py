"""Keeps compiled grammars between runs, in the user's own cache folder.

An entry is used only if our code and every file that went into it still have the same content.
Any trouble with the cache means no more than compiling again.
"""

from __future__ import annotations

import gc
import hashlib
import os
import pickle
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from cascade.grammar import Grammar
from cascade.language import store

MOST_ENTRIES = 32
_editing = ContextVar("editing", default=False)


def load_grammar(files: Sequence[Path]) -> Grammar:
    entry = store.folder() / store.digest([], [f"{f}\0{f.resolve()}" for f in files])
    with uncollected():
        if _editing.get():
            from cascade.language.compiler import compile_grammar

            return compile_grammar(files)[0]
        return _read(entry) or _compile(files, entry)


@contextmanager
def editing() -> Iterator[None]:
    """For a process that compiles after each edit. Whole grammars are not worth storing then."""
    token = _editing.set(True)
    try:
        yield
    finally:
        _editing.reset(token)


@contextmanager
def uncollected() -> Iterator[None]:
    # Nothing made here is garbage, and looking for some would double the time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def _digest(entry: Path, files: Sequence[Path], stored: bytes) -> str:
    notes = [entry.name, store.code_digest(), hashlib.sha256(stored).hexdigest()]
    return store.digest(files, notes)


def _read(entry: Path) -> Grammar | None:
    # A damaged pickle can raise anything at all.
    with suppress(Exception):
        content, listed, stored = entry.read_bytes().split(b"\n", 2)
        files = list(map(Path, os.fsdecode(listed).split("\0")))
        if content.decode() == _digest(entry, files, stored):
            grammar: Grammar = pickle.loads(stored)
            return grammar
    return None


def _compile(files: Sequence[Path], entry: Path) -> Grammar:
    from cascade.language.compiler import compile_grammar

    started = time.time()
    grammar, read = compile_grammar(files)
    with suppress(OSError, RecursionError):
        stored = pickle.dumps(grammar, pickle.HIGHEST_PROTOCOL)
        read_files = sorted(read)
        content = _digest(entry, read_files, stored).encode()
        # Asked last: a file that has changed since we started may not be the one that we read.
        if read and all(_last_change(file) < started for file in read):
            listed = os.fsencode("\0".join(map(str, read_files)))
            store.save(entry, b"\n".join([content, listed, stored]), MOST_ENTRIES)
    return grammar


def _last_change(file: Path) -> float:
    """A copy can keep its old time of modification, and a deletion shows only in the folder."""
    status = next(filter(Path.exists, [file, *file.absolute().parents])).stat()
    return max(status.st_mtime, status.st_ctime)
