"""What can be typed at the cursor.

A statement that is being typed seldom parses. So a placeholder is put at the cursor, the statement
is given an ending that lets it parse, and the placeholder's role says which names can stand there.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from cascade.authoring.language_server.index import Index
from cascade.authoring.language_server.mentions import Mention, Role
from cascade.authoring.language_server.outline import Kind, Symbol
from cascade.authoring.language_server.project import Unsaved
from cascade.files.locations import GRAMMAR_SUFFIX, GRAMMARS
from cascade.files.reading import as_read
from cascade.language.namespaces import PREFIX
from cascade.language.parser import keywords_after, parses, split_statements

_PLACEHOLDER = "_at_the_cursor"
_LITERAL = re.compile(r'"(?:[^"\\\n]|\\.)*"|“[^”\n]*”|/(?:[^/\\\n]|\\.)+/|#.*\n')
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_ENDINGS = (
    *("", " => nothing", " = x", " { x }", ": text", " within 1"),
    *(" for x => nothing", " of [x] by x", " by x", " to [x] within 1"),
)


class Completion(NamedTuple):
    text: str
    symbol: Symbol
    rank: int
    """Lower for what is nearer: a label, a local name, the domain's, and then all the rest."""


class Completions(NamedTuple):
    column: int
    """Where the word that they replace begins."""
    items: list[Completion]
    names: Index | None = None
    """The index that can describe their symbols."""


def complete(path: Path, line: int, column: int, unsaved: Unsaved) -> Completions:
    """`unsaved` must have the file's text."""
    lines = as_read(unsaved[path]).split("\n")
    left, right = lines[line - 1][: column - 1], lines[line - 1][column - 1 :]
    if typed := re.fullmatch(r"(import\s+)[\w./-]*", left):
        return Completions(typed.end(1) + 1, list(_importable(path)))
    left, right = re.sub(r"\w+$", "", left), re.sub(r"^\w+", "", right)
    start = len(left) + 1
    lines[line - 1] = left + _PLACEHOLDER + right
    if re.search('["“#]', _LITERAL.sub("", left)):
        return Completions(start, [])
    first, own = [each for each in split_statements(lines) if each[0] < line][-1]
    before = "\n".join([*lines[first : line - 1], left])
    after = "\n".join([right, *lines[line : first + len(own)]])
    items = [Completion(word, Symbol(Kind.KEYWORD, word), 3) for word in keywords_after(before)]
    if (repaired := _repaired(before, after)) is None:
        return Completions(start, items)
    lines[first : first + len(own)] = [repaired]
    index = Index(path, {**unsaved, path: "\n".join(lines)})
    if mention := index.mention_at(line, start):
        keywords = [] if _needs_a_label(index, mention) else items
        items = [*keywords, *_names(index, mention)]
    nearest = {each.text: each for each in sorted(items, key=lambda each: -each.rank)}
    return Completions(start, sorted(nearest.values(), key=lambda e: (e.rank, e.text)), index)


def _repaired(before: str, after: str) -> str | None:
    """The statement with the placeholder in it, and as much as can be kept of what follows."""
    unclosed: list[str] = []
    for character in _LITERAL.sub("", before):
        if character in _CLOSERS:
            unclosed.append(_CLOSERS[character])
        elif unclosed and character == unclosed[-1]:
            unclosed.pop()
    closers = "".join(reversed(unclosed))
    endings = [after, closers + after, " = x" + after, *(closers + each for each in _ENDINGS)]
    return next(filter(parses, (before + _PLACEHOLDER + each for each in endings)), None)


def _names(index: Index, mention: Mention) -> Iterator[Completion]:
    scopes, context = index.scopes, mention.context
    is_value = mention.role in (Role.PATTERN, Role.EXPRESSION)
    if is_value and context:
        given = {each.parts[0].text for each in context.parts[1:] if each.parts[0]}
        labels = (each for each in scopes.labels(context) if each.name not in given)
        yield from (Completion(f"{each.name} = ", each, 0) for each in labels)
        if _needs_a_label(index, mention):
            return
    if mention.role is Role.TAG and context:
        # What an example gives is a tag, or else the start of a path.
        yield from (Completion(each.name, each, 0) for each in scopes.steps(mention, ()))
        if mention.statement.kind != "phrase_rule":
            return
    as_call = evolve(mention, node=evolve(mention.node, kind="CALL"))
    for form in [mention, as_call] if is_value else [mention]:
        for symbol in (each for scope in scopes.visible(form) for each in scope):
            if symbol.name != _PLACEHOLDER and not symbol.name.startswith(PREFIX):
                yield Completion(symbol.name, symbol, _rank(index, symbol))


def _needs_a_label(index: Index, mention: Mention) -> bool:
    """Each argument of a template begins with the name of a slot."""
    if mention.role is not Role.EXPRESSION or mention.context is None:
        return False
    template = index.outline.declared[Kind.TYPE].get(mention.context.parts[0].text)
    return template is not None and template.parts[0].kind == "TEMPLATE"


def _rank(index: Index, symbol: Symbol) -> int:
    if symbol.owner:
        return 1
    statement = index.outline.declared[symbol.kind].get(symbol.name)
    return 2 if statement and index.sources.is_own(statement) else 4


def _importable(path: Path) -> Iterator[Completion]:
    for rank, folder in enumerate((path.parent, GRAMMARS)):
        for file in sorted(
            f for depth in ("*", "*/*") for f in folder.glob(depth + GRAMMAR_SUFFIX)
        ):
            if file != path:
                name = file.relative_to(folder).as_posix().removesuffix(GRAMMAR_SUFFIX)
                yield Completion(name, Symbol(Kind.KEYWORD, name), rank)
