"""A grammar file's text as a list of statements."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import regex
from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from cascade.errors import GrammarError, Place, Problem, suggestion
from cascade.language import store
from cascade.language.nodes import Node, Problems

BROKEN = "broken"
"""The kind of a statement that cannot be parsed. Its text is its source."""
DEEPEST = 150
"""Of a statement's syntax tree. Every later pass over it is recursive."""
MOST_UNSAVED = 64
_STARTS_STATEMENT = regex.compile(r"[^\s#})\]]")
_ESCAPE = regex.compile(r"\\(.)")
_DESCRIPTIONS = {
    "NAME": "a name",
    "CALL": "a name",
    "PATH": "a file's name",
    "STRING": "a quoted string",
    "NUMBER": "a number",
    "REGEX": "a /regular expression/",
    "$END": "the end of the statement",
}
_KEYWORDS = {
    "_EXAMPLE": "example",
    "_COUNTEREXAMPLE": "counterexample",
    "_UNLESS": "unless",
    "_MERGE_KEY": "merge key",
    "_CHOICE": "choice",
}
"""Those that the syntax gives as regular expressions."""


@cache
def _lark() -> Lark:
    syntax = Path(__file__).with_name("syntax.lark").read_text(encoding="utf-8")
    return Lark(syntax, parser="lalr")


def parse(text: str, file: str, problems: Problems, *, saved: bool = True) -> list[Node]:
    """A text that is not `saved` changes with each key press, so it is kept only in memory."""
    make = partial(_parse, text, file)
    if saved:
        statements, mistakes = store.cached("syntax", [file, text], make)
    else:
        statements, mistakes = store.remembered("unsaved", (file, text), make, MOST_UNSAVED)
    problems.note(GrammarError(mistakes))
    return statements


def parses(statement: str) -> bool:
    try:
        _lark().parse(statement)
    except UnexpectedInput:
        return False
    return True


def keywords_after(start: str) -> list[str]:
    """The keywords that can follow the start of a statement."""
    parser = _lark().parse_interactive(start)
    try:
        parser.exhaust_lexer()
    except UnexpectedInput:
        return []
    spelt = _spellings() | {"_WITHIN": "within", "_EVEN_IF": "even if", "_ONLY_IF": "only if"}
    accepted = parser.accepts()  # type: ignore[no-untyped-call]
    words = {spelt.get(name, "") for name in accepted}
    return sorted(word for word in words if word.replace(" ", "").isalpha())


def _spellings() -> dict[str, str]:
    plain = {t.name: t.pattern.value for t in _lark().terminals if t.pattern.type == "str"}
    return plain | _KEYWORDS


def quoted(text: str) -> str:
    """A line of text as a grammar's string."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _parse(text: str, file: str) -> tuple[list[Node], list[Problem]]:
    statements: list[Node] = []
    mistakes: list[Problem] = []
    faulty: tuple[int, list[str]] | None = None
    for first, lines in split_statements(text.split("\n")):
        node, found = _attempt(file, first, lines)
        if found and faulty:
            # A line that lacks its indent spoils two statements, and is one mistake.
            joined, others = _attempt(file, faulty[0], faulty[1] + lines)
            if not others:
                statements[-1], faulty = joined, (faulty[0], faulty[1] + lines)
                continue
        statements.append(node)
        mistakes += found
        faulty = (first, lines) if found else None
    return statements, mistakes


def _attempt(file: str, first: int, lines: list[str]) -> tuple[Node, list[Problem]]:
    source, problems = _Statement(file, first, lines), Problems()
    node = Node(BROKEN, source.place(1, 1), "\n".join(lines))
    with problems.noted(node):
        node = source.parse()
    return node, list(problems.found)


def split_statements(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """The lines of each statement, after the index of its first."""
    said = [n for n, line in enumerate(lines) if line.strip() and line.lstrip()[0] != "#"]
    starts = [n for n in said if n == said[0] or _STARTS_STATEMENT.match(lines[n])]
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=False):
        yield start, lines[start:stop]


class _Statement:
    def __init__(self, file: str, first: int, lines: list[str]) -> None:
        self._file = file
        self._first = first
        self._lines = lines

    def place(self, line: int | None, column: int | None) -> Place:
        line = line or 1
        return Place(self._file, self._first + line, column or 1, self._lines[line - 1])

    def parse(self) -> Node:
        try:
            tree = _lark().parse("\n".join(self._lines))
        except UnexpectedCharacters as error:
            what = "This string has no end." if error.char == '"' else f"Unexpected {error.char!r}."
            raise GrammarError([Problem(what, self.place(error.line, error.column))]) from None
        except UnexpectedToken as error:
            raise GrammarError([self._unexpected(error)]) from None
        return self._node(tree)

    def _unexpected(self, error: UnexpectedToken) -> Problem:
        token = error.token
        names = error.accepts or error.expected
        spelt = _spellings()
        wanted = {_DESCRIPTIONS.get(n) or (n in spelt and f"'{spelt[n]}'") or "" for n in names}
        expected = ", ".join(sorted(wanted - {""}))
        if token.type == "$END":
            message = (
                f"The statement stops short; its other lines must be indented. Expected {expected}."
            )
            return Problem(message, self.place(token.end_line, token.end_column))
        if "=>" in (spelt.get(n) for n in names) and token.startswith("-"):
            message = "A domain rule's action follows '=>'. Only a phrase rule's tags follow '->'."
            return Problem(message, self.place(token.line, token.column))
        hint = suggestion(token, [spelt[n] for n in names if n in spelt and spelt[n].isalpha()])
        message = f"Unexpected '{token}'.{hint or f' Expected {expected}.'}"
        return Problem(message, self.place(token.line, token.column))

    def _node(self, tree: Tree[Token] | Token, depth: int = 0) -> Node:
        if isinstance(tree, Token):
            text = str(tree)
            if tree.type == "STRING":
                text = _ESCAPE.sub(lambda m: "\n" if m[1] == "n" else m[1], text[1:-1])
            elif tree.type == "REGEX":
                text = text[1:-1]
            elif tree.type == "CALL":
                text = text[:-1]
            return Node(tree.type, self.place(tree.line, tree.column), text)
        if depth > DEEPEST:
            message = f"This is nested too deeply: the limit is {DEEPEST} levels."
            raise GrammarError([Problem(message, self.place(1, 1))])
        parts = tuple(None if c is None else self._node(c, depth + 1) for c in tree.children)
        place = next((part.place for part in parts if part is not None), self.place(1, 1))
        return Node(str(tree.data), place, parts=parts)
