"""Describes a symbol in Markdown: its comment, its statement and its examples."""

from __future__ import annotations

import inspect
import re
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from cascade.authoring.language_server.index import Index
from cascade.authoring.language_server.mentions import Mention, Role
from cascade.authoring.language_server.outline import Kind, Symbol
from cascade.extraction.actions.functions import FILLS, FUNCTIONS, SAME
from cascade.language.namespaces import PREFIX
from cascade.language.nodes import Node
from cascade.text import tags

MOST_LINES = 12
"""Of a statement, and of its examples."""
MOST_DECLARATIONS = 3
_EXAMPLE = re.compile(r'\s+(counter)?example\s*["“]')
_PUNCTUATION = re.compile(r"[\\`*_\[\]<>&!#|~]")
_BUILT_IN = {
    "any": "Any one item.",
    "empty": "Matches no items, and always succeeds.",
    "never": "Never matches. In `a or b`, it makes `a` give way to `b`.",
    "sentence_start": "The start of the sentence.",
    "sentence_end": "The end of the sentence. Its full stop is an item.",
    "gap": "`gap(5)` is up to five items of any kind, and `gap(5, test)` of one kind.",
    "followed_by": "Context after this point, which is not part of the match.",
    "preceded_by": "Context before this point, which is not part of the match.",
    "learned": "`learned(Type, slot, ...)` matches the mentions that the trained tagger finds.",
    "head": "The anchor of the match, or the head of a phrase.",
    "match": "The whole match, as one phrase.",
    "nothing": "The empty list. A rule that gives it blocks others, or sets its phrase aside.",
    "it": "The phrase that the entity is made from.",
    **{pos: f"`{pos}(a, b)` matches any form of those lemmas." for pos in tags.OPEN_CLASSES},
}


def hover(index: Index, mention: Mention) -> str:
    """Empty if the name means nothing."""
    return describe(index, sorted(index.meaning[mention], key=lambda symbol: symbol.kind))


def describe(index: Index, symbols: Sequence[Symbol]) -> str:
    if not symbols:
        return ""
    kind, name = symbols[-1].kind, symbols[-1].name.removeprefix(PREFIX)
    if kind is Kind.FUNCTION:
        return f"{_code([signature(name)])}\n\n{inspect.getdoc(FUNCTIONS[name].run)}"
    found = index.declarations(symbols)
    if not found:
        about = _BUILT_IN.get(name, "") if kind is Kind.BUILT_IN else ""
        return f"`{name}` is built in. {about}".strip()
    # A capture may be written several times on one line.
    distinct = list({(each.place.file, each.place.line): each for each in found}.values())
    sections = [_declaration(index, kind, each) for each in distinct[:MOST_DECLARATIONS]]
    if more := distinct[MOST_DECLARATIONS:]:
        sections.append(f"It is declared in {len(more)} more places.")
    return "\n\n---\n\n".join(sections)


def signature(name: str) -> str:
    function = FUNCTIONS[name]
    kinds = ["values" if each in (SAME, FILLS) else each for each in function.parameters]
    required = len(kinds) - function.optional
    listed = ", ".join([*kinds[:required], *(f"{each}?" for each in kinds[required:])])
    return f"{name}({listed}) -> {'values' if function.result == SAME else function.result}"


def statement_lines(lines: Sequence[str], statement: Node) -> range:
    """The numbers of its lines, counted from 1."""
    first = statement.place.line
    while first > 1 and lines[first - 1][:1] in " \t":
        first -= 1
    last = first
    for number, line in enumerate(lines[first:], first + 1):
        if line.strip() and not line.lstrip().startswith("#"):
            if line[0] not in " \t})]":
                break
            last = number
    return range(first, last + 1)


def _declaration(index: Index, kind: Kind, mention: Mention) -> str:
    place = mention.place
    lines = index.lines(Path(place.file))
    numbers = statement_lines(lines, mention.statement)
    is_whole = mention.role is Role.DECLARATION or mention.statement.kind in ("words", "shape")
    if not is_whole:
        numbers = range(place.line, place.line + 1)
    above = reversed(lines[: numbers.start - 1])
    comment = list(takewhile(lambda line: line.lstrip().startswith("#"), above))[::-1]
    source = [lines[number - 1] for number in numbers]
    body = list(takewhile(lambda line: not _EXAMPLE.match(line), source))
    shown = [*_shortened(body), *_shortened(source[len(body) :])]
    owner = "" if index.sources.is_own(mention.node) else "general English, "
    where = _plain(f"{owner}{Path(place.file).name}:{place.line}")
    paragraphs = [
        f"{kind} `{mention.written}` ({where})",
        _plain("\n".join(line.strip().lstrip("#").strip() for line in comment)),
        _code(shown if is_whole else [shown[0].strip()]),
    ]
    return "\n\n".join(filter(None, paragraphs))


def _shortened(lines: list[str]) -> list[str]:
    left_out = len(lines) - MOST_LINES
    return lines if left_out < 2 else [*lines[:MOST_LINES], f"    # ... {left_out} more lines"]


def _code(lines: Sequence[str]) -> str:
    source = "\n".join(lines)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
    return f"{fence}cascade\n{source}\n{fence}"


def _plain(text: str) -> str:
    """A comment keeps its names in `backticks`, and cannot make links, images or HTML."""
    pieces = re.split(r"((?<![`\\])`[\w .,:=()@\"-]+`(?!`))", text)
    pieces[::2] = [_PUNCTUATION.sub(r"\\\g<0>", piece) for piece in pieces[::2]]
    return "".join(pieces)
