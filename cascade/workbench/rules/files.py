"""Reads and saves a domain's grammar files by the names that the page knows them by."""

from __future__ import annotations

import re
from collections import Counter
from hashlib import sha256
from pathlib import Path
from threading import Lock

from attrs import frozen

from cascade.errors import InputError
from cascade.files.locations import DOMAINS, GRAMMAR_SUFFIX, GRAMMARS, MANIFEST
from cascade.files.reading import as_read, reading
from cascade.files.writing import write_atomically, writing
from cascade.language.grammar_files import every_grammar_file

GENERAL = "general English:"
"""The start of the name of a file that is not the domain's own."""
_BYTE_ORDER_MARK = "\ufeff"
_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n)")
_UNFIT_FOR_A_NAME = re.compile(r'[\x00-\x1f<>:"\\|?*\ud800-\udfff]')
_LONGEST_NAME = 200


@frozen
class SavedFile:
    text: str
    """With newlines for line ends, and no byte order mark."""
    version: str | None
    """Changes with the file's content. It is `None` if there is no such file."""


class DomainFiles:
    """A name is a path from the domain's folder, such as `events/recalls.grammar`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.is_built_in = self.folder.is_relative_to(DOMAINS.resolve())
        self._general = {
            GENERAL + path.relative_to(GRAMMARS).as_posix(): path
            for path in every_grammar_file(GRAMMARS)
        }
        self._saving = Lock()

    def names(self) -> list[str]:
        paths = every_grammar_file(self.folder)
        return sorted(path.relative_to(self.folder).as_posix() for path in paths)

    def general_names(self) -> list[str]:
        return sorted(self._general)

    def name_of(self, file: str) -> str:
        """The name of the file that a `Place` gives."""
        path = Path(file).resolve()
        for start, root in (("", self.folder), (GENERAL, GRAMMARS.resolve())):
            if path.is_relative_to(root):
                return start + path.relative_to(root).as_posix()
        return file

    def path(self, name: str) -> Path:
        """Where one of the domain's own grammar files is, or would be, with links followed."""
        parts = name.split("/")
        if not name.endswith(GRAMMAR_SUFFIX) or _UNFIT_FOR_A_NAME.search(name):
            raise InputError(f"A grammar file has a plain name that ends in {GRAMMAR_SUFFIX}.")
        if len(name.encode()) > _LONGEST_NAME:
            raise InputError(f"A file's name may have {_LONGEST_NAME} bytes at most.")
        if any(not part or part.startswith(".") for part in parts):
            raise InputError(f"'{name}' is hidden, or is not a path within the domain's folder.")
        path = self.inside(self.folder.joinpath(*parts))
        if path.suffix != GRAMMAR_SUFFIX:
            raise InputError(f"'{name}' is a link to a file that is not a grammar.")
        if any((self.folder / up / MANIFEST).exists() for up in Path(name).parents[:-1]):
            raise InputError(f"'{name}' belongs to another domain.")
        return path

    def inside(self, path: Path) -> Path:
        """The path with its links followed, which is refused if they lead out of the folder."""
        if not (real := path.resolve()).is_relative_to(self.folder):
            raise InputError(f"'{path.name}' leads out of the domain's folder.")
        return real

    def why_read_only(self, name: str) -> str:
        if name.startswith(GENERAL):
            return "General English is read-only. Add words and rules in your domain's own files."
        if self.is_built_in:
            return (
                "A built-in domain is read-only. To edit it, make a copy and open that: "
                f"cascade new my-domain --from {self.folder.name}"
            )
        return ""

    def check_writable(self, name: str) -> Path:
        if reason := self.why_read_only(name):
            raise InputError(reason)
        return self.path(name)

    def read(self, name: str) -> SavedFile:
        return _saved(_exact_text(self._general.get(name) or self.path(name)))

    def save(self, name: str, text: str, version: str | None) -> bool:
        """Write a file, unless it is no longer at `version`. Returns whether it was written."""
        path = self.check_writable(name)
        with self._saving:
            old = _exact_text(path)
            if _saved(old).version != version:
                return False
            with writing(name):
                path.parent.mkdir(parents=True, exist_ok=True)
            with write_atomically(path) as stream:
                stream.write(_with_line_ends_of(old or "", text))
        return True


def _exact_text(path: Path) -> str | None:
    with reading(str(path)):
        if not path.is_file():
            return None
        try:
            return path.read_bytes().decode()
        except UnicodeDecodeError:
            raise InputError(f"'{path.name}' is not UTF-8. Save it as that first.") from None


def _saved(exact: str | None) -> SavedFile:
    if exact is None:
        return SavedFile("", None)
    return SavedFile(as_read(exact), sha256(exact.encode()).hexdigest())


def _with_line_ends_of(old: str, text: str) -> str:
    """A line that the old text had keeps its end, and a new one gets the commonest end."""
    mark = _BYTE_ORDER_MARK if old.startswith(_BYTE_ORDER_MARK) else ""
    lines = _LINE.findall(old.removeprefix(mark))
    counts = Counter(end for _, end in lines)
    usual = max(counts, key=counts.__getitem__, default="\n")
    ends = {line: end for line, end in lines if line}
    return mark + _LINE.sub(lambda line: line[1] + ends.get(line[1], usual), text)
