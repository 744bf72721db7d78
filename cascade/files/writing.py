"""Writing files, and deciding whether a path may be written at all.

Everything that is saved under a name of the user's choosing goes through `write_output`. It
replaces a file only with another of the same kind, so a mistyped `-o` destroys nothing.
"""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, TextIO

from cascade.errors import InputError, Place
from cascade.files.kinds import KINDS, BinaryKind
from cascade.files.locations import GRAMMAR_SUFFIX
from cascade.files.reading import inner_suffix, is_gzipped

PathLike = str | os.PathLike[str]

_FOREIGN_SUFFIXES = re.compile(
    r"\.(?:7z|arrow|avro|bz2|db|docx?|duckdb|feather|h5|ods|odt|orc|pdf|pickle|pkl|pq|rtf"
    r"|sqlite3?|tar|tgz|toml|tsv|xls[bmx]?|xml|xz|ya?ml|zip|zst)"
)
_NAME_OF_A_KEY = re.compile(r"^keys?[-_.]|\.keys?(?:\.|$)", re.IGNORECASE)
_DESCRIPTOR = re.compile(r"/(?:dev|proc/[^/]+)/fd/(\d+)")
_STANDARD_STREAMS = {"/dev/stdout": 1, "/dev/stderr": 2}
_MOST_LINKS = 40
_LONGEST_LINE = 100_000_000


def check_output(path: PathLike, kind: str, inputs: Iterable[PathLike | None] = ()) -> None:
    """Raise `InputError` unless a file of this kind, one of `KINDS`, may be written to `path`.

    `inputs` are the files and folders that the run reads, with `-` for standard input.
    A command calls this before its work, so that a refusal comes at once.
    """
    with writing(os.fspath(path)):
        refusal = _suffix_refusal(path, kind) or _replacement_refusal(Path(path), kind, inputs)
    if refusal:
        raise InputError(refusal, Place(os.fspath(path)))


@contextmanager
def write_output(
    path: PathLike,
    kind: str,
    inputs: Iterable[PathLike | None] = (),
    *,
    draft_folder: Path | None = None,
) -> Iterator[TextIO]:
    """A stream to `path`, if `check_output` allows it. It is gzipped if the name says so.

    The file is replaced only if the block ends without an error. A binary kind is written to the
    stream's `buffer`.
    """
    check_output(path, kind, inputs)
    with write_atomically(path, draft_folder=draft_folder) as stream:
        if not is_gzipped(path):
            yield stream
            return
        from gzip import GzipFile

        # With no name or time in it, the same results are the same bytes.
        packed = GzipFile("", "wb", compresslevel=6, fileobj=stream.buffer, mtime=0)
        with io.TextIOWrapper(packed, stream.encoding, stream.errors, newline="\n") as outer:
            yield outer


def _suffix_refusal(path: PathLike, kind: str) -> str | None:
    suffix = inner_suffix(path)
    if suffix == ".parquet" and kind != "parquet":
        return "This is the name of a Parquet file, and the output is not Parquet."
    if _FOREIGN_SUFFIXES.fullmatch(suffix) and suffix != f".{kind}":
        return f"Cascade does not write {suffix} files. Choose another suffix."
    if suffix == GRAMMAR_SUFFIX and kind != "grammar":
        return "This is the name of a grammar file. Choose another name."
    if is_gzipped(path) and not KINDS[kind].may_be_gzipped:
        return "This file cannot be gzipped. Choose a name without .gz."
    return None


def _replacement_refusal(path: Path, kind: str, inputs: Iterable[PathLike | None]) -> str | None:
    if not path.is_file():
        return None
    if any(_is_read_by(path, given) for given in inputs if given is not None):
        return "The output would replace this input."
    if _descriptor(path) is not None or not path.stat().st_size:
        return None
    advice = "Choose another name, or remove the file first."
    if kind == "muc" and any(_NAME_OF_A_KEY.search(x.name) for x in (path, path.resolve())):
        return f"This file is named like a key, so it is not replaced. {advice}"
    if not _holds(path, kind):
        return f"This file exists, and is not {KINDS[kind].description}. {advice}"
    return None


def _is_read_by(path: Path, given: PathLike) -> bool:
    """Whether the file is this input under any name, or lies within it."""
    with suppress(OSError):
        source = os.fstat(0) if given == "-" else os.stat(given)
        places = (path, *path.resolve().parents)
        return any(os.path.samestat(source, place.stat()) for place in places)
    return False


def _holds(path: Path, kind: str) -> bool:
    import gzip
    import zlib

    expected = KINDS[kind]
    if isinstance(expected, BinaryKind):
        return expected.recognises(path)
    opener = gzip.open if is_gzipped(path) else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as stream:
            lines = iter(lambda: stream.readline(_LONGEST_LINE), "")
            return expected.recognises(line.rstrip("\n") for line in lines)
    except (UnicodeError, EOFError, gzip.BadGzipFile, zlib.error):
        return False


def is_replaceable(path: PathLike) -> bool:
    """Whether a path is an ordinary file or a new name, and not a device, pipe or descriptor."""
    return _descriptor(path) is None and (os.path.isfile(path) or not os.path.exists(path))


def _descriptor(path: PathLike) -> int | None:
    """The open descriptor that a path such as `/dev/stdout` stands for."""
    name = os.path.abspath(path)
    for _ in range(_MOST_LINKS):
        if name in _STANDARD_STREAMS:
            return _STANDARD_STREAMS[name]
        if found := _DESCRIPTOR.fullmatch(name):
            return int(found[1])
        if not os.path.islink(name):
            break
        name = os.path.abspath(os.path.join(os.path.dirname(name), os.readlink(name)))
    return None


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
def write_atomically(path: PathLike, *, draft_folder: Path | None = None) -> Iterator[TextIO]:
    """Write a file whole or not at all.

    Args:
        path: The file to write. It is replaced only if the block ends without an error.
        draft_folder: Where the file is until then, on the same disk. The default is beside it.

    Yields:
        A UTF-8 text stream.

    Example:
        >>> with write_atomically("note.txt") as stream:
        ...     _ = stream.write("Done.")
        >>> Path("note.txt").read_text()
        'Done.'
    """
    with writing(os.fspath(path)):
        if (descriptor := _descriptor(path)) is not None:
            # Opening it again by name would erase a file that the shell is appending to.
            with _open(os.dup(descriptor), "w") as stream:
                yield stream
        elif not is_replaceable(path):
            # A device or a pipe must be written to, never replaced.
            with _open(Path(path), "w") as stream:
                yield stream
        else:
            with _replacing(Path(os.path.realpath(path)), draft_folder) as stream:
                yield stream


@contextmanager
def _replacing(target: Path, draft_folder: Path | None) -> Iterator[TextIO]:
    draft = (draft_folder or target.parent) / f".{target.name}.{os.urandom(4).hex()}.part"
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


def _open(file: Path | int, mode: Literal["w", "x"]) -> TextIO:
    return open(file, mode, encoding="utf-8", errors="backslashreplace", newline="\n")
