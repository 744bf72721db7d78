"""The files that make up a grammar, found by following its imports."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import frozen

from cascade.files import read_text
from cascade.language.nodes import Node, Problems
from cascade.language.parser import parse
from cascade.locations import GRAMMAR_SUFFIX, GRAMMARS

PHASES = ("preprocess", "parse", "combine", "domain")
DOMAIN = PHASES[-1]


@frozen
class Statement:
    node: Node
    phase: tuple[str, int] | None
    """The phase in force, and which of its passes."""


class Sources:
    def __init__(self, files: Iterable[Path], problems: Problems) -> None:
        self.statements: list[Statement] = []
        """An imported file's come before those of the file that imports it."""
        self.files: set[Path] = set()
        self.sought: set[Path] = set()
        """Every path that was tried. A new file at one of them would change the grammar."""
        self._data: set[str] = set()
        self._problems = problems
        for file in files:
            with problems.noted():
                self._load(file)

    def nodes(self, *kinds: str) -> Iterator[Node]:
        return (each.node for each in self.statements if each.node.kind in kinds)

    def digest(self) -> str:
        said = [(each.phase, _content(each.node)) for each in self.statements]
        return hashlib.sha256(ascii([said, sorted(self._data)]).encode()).hexdigest()[:16]

    def data(self, name: Node) -> tuple[Path, str]:
        """A word list or lexicon that a statement names, and its text."""
        path = self._find(name, name.text, "")
        self.files.add(path.resolve())
        text = read_text(path)
        self._data.add(text)
        return path, text

    def _load(self, path: Path) -> None:
        if path.resolve() in self.files:
            return
        self.files.add(path.resolve())
        nodes = parse(read_text(path), str(path), self._problems)
        own = []
        phase = None
        for node in nodes:
            with self._problems.noted(node):
                if node.kind == "import_":
                    name = node.parts[0]
                    self._load(self._find(name, name.text, GRAMMAR_SUFFIX))
                elif node.kind == "phase":
                    phase = _phase(*node.parts)
                else:
                    own.append(Statement(node, phase))
        self.statements += own

    def _find(self, node: Node, name: str, suffix: str) -> Path:
        """Beside the file that names it, or else among the general English grammars."""
        here = Path(node.place.file)
        folders = (here.parent, GRAMMARS)
        for path in (folder / (name + suffix) for folder in folders):
            self.sought.add(path.absolute())
            if os.path.isfile(path) and path != here:
                return path
        known = (
            path.relative_to(folder).as_posix().removesuffix(suffix)
            for folder in folders
            for depth in ("*", "*/*")
            for path in folder.glob(depth + suffix)
        )
        raise node.unknown("file", known)


def _content(node: Node | None) -> object:
    if node is None or node.kind == "examples":
        return None
    return node.kind, node.text, [_content(part) for part in node.parts]


def _phase(name: Node, number: Node | None) -> tuple[str, int]:
    if name.text not in PHASES:
        raise name.unknown("phase", PHASES)
    if number and name.text == DOMAIN:
        raise number.mistake("The domain phase has only one pass.")
    return name.text, int(number.text) if number else 1
