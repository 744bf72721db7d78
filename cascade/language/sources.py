"""The files that make up a grammar, found by following its imports."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cache, partial
from pathlib import Path

from attrs import frozen

from cascade.errors import GrammarError, InputError, Place
from cascade.files.locations import GRAMMAR_SUFFIX, GRAMMARS, OUT_OF_BOUNDS, may_read
from cascade.files.reading import as_read, read_text, reading
from cascade.language import store
from cascade.language.grammar_files import GrammarFiles
from cascade.language.node_memo import NodeMemo
from cascade.language.nodes import Node, Problems, name_and_pattern
from cascade.language.parser import BROKEN, parse

PHASES = ("preprocess", "parse", "combine", "annotate", "domain")
ANNOTATE, DOMAIN = PHASES[-2:]
MOST_GRAMMAR_BYTES = 5_000_000
"""Of all a domain's grammar files together, with those that they import."""
MOST_LIST_BYTES = 100_000_000
"""Of one word list or lexicon."""
DEEPEST_IMPORT = 50
DRAFT = "<draft>"
UNSURE = ("", 0)
"""The phase after a faulty `phase` statement."""
DISCOURSE_CUES = GRAMMARS / "english" / "discourse_cues.grammar"
"""The merge policies need these words, whatever a domain imports."""
_NAMING = ("let", "define", "table", "words", "shape", "template", "entity", "guard", "guards")
STRING_OR_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*"|#.*')
_contents = NodeMemo[str]()


@frozen
class Statement:
    node: Node
    phase: tuple[str, int] | None
    """The phase in force, and which of its passes."""
    own: bool = True
    """It is the domain's, and not general English's."""


@frozen
class Sources:
    """A grammar's statements. An imported file's come before those of the file that imports it."""

    statements: Sequence[Statement]
    problems: Problems
    """The mistakes that this pass and all the later ones find."""
    reader: FileReader
    renamed_tags: Set[str] = frozenset()
    """The tags of general English that gave way to the domain's own."""
    own_tags: frozenset[str] = frozenset()

    def nodes(self, *kinds: str) -> Iterator[Node]:
        return (each.node for each in self.statements if each.node.kind in kinds)

    def is_own(self, node: Node) -> bool:
        return node.place.file not in self.reader.general

    def data(self, name: Node) -> tuple[Path, str]:
        """A word list or lexicon that a statement names, and its text."""
        return self.reader.data(name)

    def digest(self) -> str:
        """Changes with anything but comments, layout and examples."""
        # Trained models store the digest, so the form of what is hashed must not change.
        said = ", ".join(f"({each.phase!a}, {written(each.node)})" for each in self.statements)
        total = hashlib.sha256(f"[[{said}], ".encode())
        texts = frozenset(self.reader.texts)
        total.update(store.remembered("texts", texts, lambda: f"{sorted(texts)!a}]".encode(), 2))
        return total.hexdigest()[:16]


def read_sources(files: GrammarFiles) -> Sources:
    """The pass that parses the files, and those that they import."""
    problems = Problems()
    reader = FileReader(files.folder, problems, files.unsaved)
    paths = list(files.paths)
    if not files.ordered_by_name:
        paths.sort(key=reader.rank)
    for path in [*paths, DISCOURSE_CUES]:
        with problems.noted():
            reader.load(path)
    if files.draft:
        draft = files.folder / DRAFT
        reader.add(parse(files.draft, str(draft), problems), draft, 0)
    statements = reader.statements
    if not files.ordered_by_name:
        statements.sort(key=lambda statement: statement.own)
    return Sources(statements, problems, reader)


class FileReader:
    """Finds and reads a grammar's files, and remembers all that the grammar depends on."""

    def __init__(self, folder: Path, problems: Problems, unsaved: Mapping[Path, str]) -> None:
        self.statements: list[Statement] = []
        self.files: set[Path] = set()
        self.sought: set[Path] = set()
        """Every path that was tried. A new file at one of them would change the grammar."""
        self.general: set[str] = set()
        """The grammar files of general English, as places name them."""
        self.texts: set[str] = set()
        """The content of the word lists and lexicons."""
        self._problems = problems
        self._unsaved = unsaved
        self.parsed: dict[Path, list[Node]] = {}
        """By resolved path, with the imports and the statements that cannot be parsed."""
        self._bytes = 0
        # Many files import the same few, and following a path's links is slow.
        self._may_read = cache(partial(may_read, folder))
        self._real = cache(Path.resolve)

    def data(self, name: Node) -> tuple[Path, str]:
        path = self.find(name, name.text, "")
        if self._size(path) > MOST_LIST_BYTES:
            raise name.mistake(f"'{name.text}' is over the limit of {MOST_LIST_BYTES:,} bytes.")
        return path, self.read_data(path)

    def read_data(self, path: Path) -> str:
        """The text of a file, on which the grammar's digest and its cached form then depend."""
        self.files.add(self._real(path))
        text = self.text(path)
        self.texts.add(text)
        return text

    def rank(self, path: Path) -> tuple[list[str], str]:
        """Orders files by what they say: by their rules' names, and then by all the rest."""
        nodes: list[Node] = []
        with self._problems.noted():
            nodes = [node for node in self._parse(path) if node.kind != "import_"]
        rules = [node for node in nodes if node.kind in ("phrase_rule", "domain_rule")]
        said = ", ".join(map(written, nodes))
        return [name_and_pattern(rule)[0].text for rule in rules], f"[{said}]"

    def load(self, path: Path, depth: int = 0) -> None:
        if (real := self._real(path)) not in self.files:
            self.files.add(real)
            self.add(self._parse(path), path, depth)

    def _parse(self, path: Path) -> list[Node]:
        if (real := self._real(path)) not in self.parsed:
            self.parsed[real] = []
            try:
                text = self._read(path)
            except InputError:
                self._problems.lacks_a_file = True
                raise
            self.parsed[real] = parse(
                text, str(path), self._problems, saved=real not in self._unsaved
            )
        return self.parsed[real]

    def add(self, nodes: Iterable[Node], path: Path, depth: int) -> None:
        own = not Path(os.path.abspath(path)).is_relative_to(GRAMMARS)
        if not own:
            self.general.add(str(path))
        statements = []
        phase = None
        for node in nodes:
            with self._problems.noted(node):
                if node.kind == "import_":
                    self._import(node.parts[0], depth + 1)
                elif node.kind == "phase":
                    phase = UNSURE
                    phase = _phase(*node.parts)
                elif node.kind == BROKEN:
                    words = re.findall(r"\w+", STRING_OR_COMMENT.sub(" ", node.text)) or [""]
                    self._problems.excused.update(_declared(words, node.text))
                    self._problems.lacks_a_file |= _resembles(words[0], "import")
                    phase = UNSURE if _resembles(words[0], "phase") else phase
                else:
                    statements.append(Statement(node, phase, own))
        self.statements += statements

    def _read(self, path: Path) -> str:
        total = self._bytes + self._size(path)
        if total > MOST_GRAMMAR_BYTES:
            raise InputError(
                f"With this file the grammar has {total:,} bytes, and the limit is "
                f'{MOST_GRAMMAR_BYTES:,}. Long lists of words can go in a file("...").',
                Place(str(path), 1),
            )
        self._bytes = total
        return self.text(path)

    def text(self, path: Path) -> str:
        unsaved = self._unsaved.get(self._real(path))
        return read_text(path) if unsaved is None else as_read(unsaved)

    def _size(self, path: Path) -> int:
        if (unsaved := self._unsaved.get(self._real(path))) is not None:
            return len(unsaved.encode(errors="surrogatepass"))
        with reading(str(path)):
            return path.stat().st_size

    def _import(self, name: Node, depth: int) -> None:
        try:
            if depth > DEEPEST_IMPORT:
                raise name.mistake(f"Imports are nested more than {DEEPEST_IMPORT} deep.")
            path = self.find(name, name.text, GRAMMAR_SUFFIX)
        except GrammarError:
            self._problems.lacks_a_file = True
            raise
        self.load(path, depth)

    def find(self, node: Node, name: str, suffix: str) -> Path:
        """Beside the file that names it, or else among the general English grammars."""
        here = Path(node.place.file)
        folders = (here.parent, GRAMMARS)
        paths = [folder / (name + suffix) for folder in folders]
        # Asked before whether the file is there, which a refusal must not give away.
        if not self._may_read(paths[0]):
            raise node.mistake(f"'{name}' {OUT_OF_BOUNDS}")
        for path in paths:
            if self._may_read(path):
                self.sought.add(path.absolute())
                if path != here and (os.path.isfile(path) or self._real(path) in self._unsaved):
                    return path
        known = (
            path.relative_to(folder).as_posix().removesuffix(suffix)
            for folder in folders
            for depth in ("*", "*/*")
            for path in folder.glob(depth + suffix)
            if self._may_read(path)
        )
        raise node.unknown("file", known, declarable=False)


def _declared(words: list[str], source: str) -> list[str]:
    """The names that a statement which cannot be parsed may have been meant to declare."""
    captures = re.findall(r"(\w+)\s*:", source)
    if words[0] in _NAMING:
        return words[1:2] + (captures if words[0] == "let" else [])
    if words[0] in ("rule", "supporting", "candidate", "role", "view", "alias", "refer"):
        return captures if "=>" not in source else []
    return words


def _resembles(word: str, keyword: str) -> bool:
    from difflib import get_close_matches

    return bool(get_close_matches(word, [keyword], cutoff=0.75))


def written(node: Node) -> str:
    """What a statement says, as text."""
    return _contents.get(node, lambda: ascii(_content(node)))


def _content(node: Node | None) -> object:
    if node is None or node.kind in ("examples", "definition_examples"):
        return None
    return node.kind, node.text, list(map(_content, node.parts))


def _phase(name: Node, number: Node | None) -> tuple[str, int]:
    if name.text not in PHASES:
        raise name.unknown("phase", PHASES, declarable=False)
    if number and name.text == DOMAIN:
        raise number.mistake("The domain phase has only one pass.")
    return name.text, int(number.text) if number else 1
