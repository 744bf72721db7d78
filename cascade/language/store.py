"""The user's cache folder, and the parts of grammars that are kept in it by their content.

Entries are replaced whole and carry a checksum, so any trouble means no more than doing the work.
"""

from __future__ import annotations

import hashlib
import os
import pickle
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import merger

T = TypeVar("T")
MOST_PARTS = 400
MOST_LEXICONS = 8
_recent: dict[str, dict[str, Any]] = {}


def folder() -> Path:
    if chosen := os.environ.get("CASCADE_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("cascade-ie", appauthor=False)


def digest(files: Iterable[Path], notes: Iterable[str] = ()) -> str:
    total = hashlib.sha256()
    for note in notes:
        total.update(hashlib.sha256(note.encode(errors="surrogatepass")).digest())
    for file in files:
        total.update(hashlib.sha256(file.read_bytes()).digest() if file.is_file() else b"-")
    return total.hexdigest()


@cache
def code_digest() -> str:
    packages = (Path(__file__).parents[1], Path(merger.__file__).parent)
    found = [file for package in packages for file in sorted(package.rglob("*.py"))]
    return digest([*found, Path(__file__).with_name("syntax.lark")], [sys.version])


def load(entry: Path) -> Any:
    """What `save` put in an entry, or `None` if it is absent, damaged or from other code."""
    # A damaged pickle can raise anything at all.
    with suppress(Exception):
        checksum, stored = entry.read_bytes().split(b"\n", 1)
        if checksum == _checksum(entry, stored):
            return pickle.loads(stored)
    return None


def save(entry: Path, value: object, most: int) -> None:
    """Writes an entry if it can, and drops all but the `most` newest in its folder."""
    with suppress(OSError, RecursionError):
        stored = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        _replace(entry, _checksum(entry, stored) + b"\n" + stored)
        entries = [each for each in os.scandir(entry.parent) if _is_digest(each.name)]
        if len(entries) > most:
            for old in sorted(entries, key=lambda each: each.stat().st_mtime)[:-most]:
                os.unlink(old)


def _checksum(entry: Path, stored: bytes) -> bytes:
    return hashlib.sha256((entry.name + code_digest()).encode() + stored).hexdigest().encode()


def _replace(entry: Path, content: bytes) -> None:
    import tempfile

    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    entry.parent.mkdir(mode=0o700, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=entry.parent, delete=False) as draft:
        try:
            draft.write(content)
            draft.close()
            os.replace(draft.name, entry)
        finally:
            Path(draft.name).unlink(missing_ok=True)


def _is_digest(name: str) -> bool:
    return len(name) == 64 and not name.strip("0123456789abcdef")


def kept(shelf: str, inputs: Iterable[str], make: Callable[[], T], most: int = MOST_PARTS) -> T:
    """What `make` gives, which must follow from `inputs` alone and never be changed."""
    name = digest([], [code_digest(), *inputs])
    recent, entry = _recent.setdefault(shelf, {}), folder() / shelf / name
    value: T | None = recent.pop(name, None) or load(entry)
    if value is None:
        value = make()
        save(entry, value, most)
    recent[name] = value
    for old in list(recent)[:-most]:
        recent.pop(old, None)
    return value
