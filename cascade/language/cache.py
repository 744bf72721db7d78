"""Keeps compiled grammars between runs, in the user's own cache folder.

An entry is used only if our code and every file that went into it still have the same content.
Any trouble with the cache means no more than compiling again.
"""

from __future__ import annotations

import gc
import hashlib
import os
import pickle
import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import merger
from cascade.grammar import Grammar

MOST_ENTRIES = 32


def load_grammar(files: Sequence[Path]) -> Grammar:
    entry = _folder() / _digest([], [sys.version, *(f"{f}\0{f.resolve()}" for f in files)])
    # Nothing made here is garbage, and looking for some would double the time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return _read(entry) or _compile(files, entry)
    finally:
        if collecting:
            gc.enable()


def _folder() -> Path:
    if chosen := os.environ.get("CASCADE_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("cascade-ie", appauthor=False)


def _digest(files: Iterable[Path], notes: Iterable[str] = ()) -> str:
    digest = hashlib.sha256("\n".join(notes).encode(errors="replace"))
    for file in files:
        digest.update(hashlib.sha256(file.read_bytes()).digest() if file.is_file() else b"-")
    return digest.hexdigest()


def _code() -> list[Path]:
    packages = (Path(__file__).parents[1], Path(merger.__file__).parent)
    found = [file for package in packages for file in sorted(package.rglob("*.py"))]
    return [*found, Path(__file__).with_name("syntax.lark")]


def _read(entry: Path) -> Grammar | None:
    # A damaged pickle can raise anything at all.
    with suppress(Exception):
        content, listed, stored = entry.read_bytes().split(b"\n", 2)
        files = [*map(Path, os.fsdecode(listed).split("\0")), *_code()]
        if content.decode() == _digest(files, [hashlib.sha256(stored).hexdigest()]):
            grammar: Grammar = pickle.loads(stored)
            return grammar
    return None


def _compile(files: Sequence[Path], entry: Path) -> Grammar:
    from cascade.language.compiler import compile_grammar

    started = time.time()
    grammar, read = compile_grammar(files)
    with suppress(OSError, RecursionError):
        # A file that was saved while we compiled may not be the one that we read.
        if read and all(file.stat().st_mtime < started for file in read if file.is_file()):
            _write(entry, sorted(read), pickle.dumps(grammar, pickle.HIGHEST_PROTOCOL))
    return grammar


def _write(entry: Path, files: list[Path], stored: bytes) -> None:
    import tempfile

    content = _digest([*files, *_code()], [hashlib.sha256(stored).hexdigest()])
    listed = os.fsencode("\0".join(map(str, files)))
    entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=entry.parent, delete=False) as draft:
        draft.write(b"\n".join([content.encode(), listed, stored]))
    os.replace(draft.name, entry)
    entries = sorted(entry.parent.glob("[0-9a-f]" * 64), key=lambda each: each.stat().st_mtime)
    for old in entries[:-MOST_ENTRIES]:
        old.unlink()
