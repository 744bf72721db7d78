"""The user's cache folder, and the parts of grammars that are kept in it by their content.

Entries are replaced whole and carry a checksum, so any trouble means no more than doing the work.
An entry is a pickle, which can run code. So it is read only if it and its shelf, the folder that
it lies in, belong to the user and are closed to everyone else.
"""

from __future__ import annotations

import hashlib
import os
import pickle
import stat
import sys
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import merger
from cascade.language.versions import library_versions

T = TypeVar("T")
MOST_PARTS = 400
MOST_LEXICONS = 8
_recent: dict[str, dict[Hashable, Any]] = {}


def entry_path(shelf: str, name: str) -> Path | None:
    """Where an entry is kept, or `None` if the user has no folder for a cache."""
    if chosen := os.environ.get("CASCADE_CACHE"):
        return Path(chosen, shelf, name)
    from platformdirs import user_cache_path

    with suppress(RuntimeError, KeyError, OSError):
        # With no home, some releases of platformdirs raise, and others leave "~" as it is.
        if (folder := user_cache_path("cascade-ie", appauthor=False)).is_absolute():
            return folder / shelf / name
    return None


def digest(files: Iterable[Path], notes: Iterable[str] = ()) -> str:
    total = hashlib.sha256()
    for note in notes:
        total.update(hashlib.sha256(note.encode(errors="surrogatepass")).digest())
    for file in files:
        total.update(hashlib.sha256(file.read_bytes()).digest() if file.is_file() else b"-")
    return total.hexdigest()


@cache
def code_digest() -> str:
    """Of all the code that makes an entry or is stored in one: ours, Python's and libraries'."""
    packages = (Path(__file__).parents[1], Path(merger.__file__).parent)
    found = [file for package in packages for file in sorted(package.rglob("*.py"))]
    syntax = Path(__file__).with_name("syntax.lark")
    return digest([*found, syntax], [sys.version, *library_versions().values()])


def load(entry: Path | None) -> Any:
    """What `save` put in an entry. `None` if it is absent, damaged, not private or out of date."""
    if entry is None:
        return None
    # A damaged pickle can raise anything at all.
    with suppress(Exception):
        if _is_private(entry.parent.lstat()) and entry.is_file():
            with entry.open("rb") as stream:
                # Asked of the open file, so that it cannot be swapped for another meanwhile.
                if _is_private(status := os.fstat(stream.fileno())):
                    checksum = stream.readline()
                    # With a size, the bytes are read in place and not copied.
                    stored = stream.read(status.st_size)
                    if checksum == _checksum(entry, stored) + b"\n":
                        return pickle.loads(stored)
    return None


def _is_private(status: os.stat_result) -> bool:
    """Windows has no such modes, and keeps other users out of a profile by itself."""
    if sys.platform == "win32":
        return True
    return status.st_uid == os.geteuid() and not status.st_mode & (stat.S_IRWXG | stat.S_IRWXO)


def save(entry: Path | None, value: object, most: int) -> None:
    """Writes an entry if it can, and drops all but the `most` newest in its folder."""
    if entry is None:
        return
    with suppress(OSError, RecursionError):
        entry.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        entry.parent.mkdir(mode=0o700, exist_ok=True)
        if not _is_private(entry.parent.lstat()):
            return
        stored = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        _replace(entry, _checksum(entry, stored) + b"\n" + stored)
        entries = [each for each in os.scandir(entry.parent) if _is_digest(each.name)]
        if len(entries) > most:
            for old in sorted(entries, key=lambda each: each.stat().st_mtime)[:-most]:
                os.unlink(old)


def _checksum(entry: Path, stored: bytes) -> bytes:
    total = hashlib.sha256((entry.name + code_digest()).encode())
    total.update(stored)
    return total.hexdigest().encode()


def _replace(entry: Path, content: bytes) -> None:
    import tempfile

    with tempfile.NamedTemporaryFile(dir=entry.parent, delete=False) as draft:
        try:
            draft.write(content)
            draft.close()
            os.replace(draft.name, entry)
        finally:
            Path(draft.name).unlink(missing_ok=True)


def _is_digest(name: str) -> bool:
    return len(name) == 64 and not name.strip("0123456789abcdef")


def cached(shelf: str, inputs: Iterable[str], make: Callable[[], T], most: int = MOST_PARTS) -> T:
    """The value of `make()`, cached. It must depend only on `inputs`, and never be mutated."""
    name = digest([], [code_digest(), *inputs])

    def load_or_make() -> T:
        entry = entry_path(shelf, name)
        value: T | None = load(entry)
        if value is None:
            value = make()
            save(entry, value, most)
        return value

    return remembered(shelf, name, load_or_make, most)


def remembered(shelf: str, key: Hashable, make: Callable[[], T], most: int) -> T:
    """Like `cached`, but kept only in this process, for the `most` keys that were used last."""
    recent = _recent.setdefault(shelf, {})
    value: T | None = recent.pop(key, None)
    if value is None:
        value = make()
    recent[key] = value
    for old in list(recent)[:-most]:
        recent.pop(old, None)
    return value
