"""The entries of a word list, from the grammar itself or from a file of tab-separated rows."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import regex

from cascade.errors import Place
from cascade.language.node_memo import NodeMemo
from cascade.language.nodes import Node
from cascade.language.sources import Sources
from cascade.text import tags
from cascade.text.spelling import phrase_key

_SEPARATOR = regex.compile(r"[,;](?!\d{3}\b|\s*[\w.]+\.\s*$)\s*\w")
"""A comma or semicolon before a word, but not that in "1,000" or before an abbreviation."""


class Listed(NamedTuple):
    word: str
    lemma: str = ""
    pos: str = ""
    """If given, the word is a lemma and stands for all its forms."""


def spelling(word: Node) -> str:
    if not phrase_key(word.text):
        raise word.mistake("A word cannot be empty.")
    return word.text


_file_names = NodeMemo[list[Node]]()
_lists = NodeMemo[tuple[Listed, ...]]()


def listed_words(node: Node, sources: Sources, *, has_values: bool = False) -> tuple[Listed, ...]:
    names = _file_names.get(
        node, lambda: [part.parts[1] for part in node.walk() if part.kind == "word_file"][::-1]
    )
    files = {name: sources.data(name) for name in names}
    return _lists.get(node, lambda: tuple(_listed(node, files, "", has_values)), files)


def _listed(
    node: Node, files: Mapping[Node, tuple[Path, str]], pos: str, has_values: bool
) -> Iterator[Listed]:
    for part in node.parts:
        if part.kind == "word":
            word, lemma = part.parts[0], part.parts[1] if len(part.parts) > 1 else None
            yield Listed(spelling(word), lemma.text if lemma else "", pos)
        elif part.kind == "word_file":
            for form, *values in _checked_rows(*files[part.parts[1]], has_values):
                yield Listed(form.rstrip(",;") or form, "\t".join(values), pos)
        else:
            name, inner = part.parts
            if name.text not in tags.OPEN_CLASSES:
                raise name.unknown("part of speech", tags.OPEN_CLASSES, declarable=False)
            yield from _listed(inner, files, name.text, has_values)


def rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each line's number and cells, without the quotes that a spreadsheet puts round them."""
    for number, line in enumerate(text.splitlines(), 1):
        if (line := line.strip()) and line[0] != "#":
            cells = [cell.strip() for cell in line.split("\t")]
            yield number, list(map(_unquoted, cells)) if '"' in line else cells


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if cell[2:] and cell[0] == cell[-1] == '"' else cell


def _checked_rows(path: Path, text: str, has_values: bool) -> list[list[str]]:
    """A file that needs its commas to part its entries would silently match nothing."""
    found = list(rows(text))
    if found and all(len(cells) == 1 for _, cells in found):
        lines = text.splitlines()
        places = {number: Place(str(path), number, 0, lines[number - 1]) for number, _ in found}
        if has_values:
            first = Node("", places[found[0][0]])
            raise first.mistake("No line of this table has a tab between its form and its value.")
        if joined := _joined_entries(list(places.values())):
            raise Node("", joined).mistake(
                "Put each entry on a line of its own. If this is one entry, put it in quotes."
            )
    return [cells for _, cells in found]


def _joined_entries(lines: list[Place]) -> Place | None:
    """The first line that seems to hold several entries.

    A name may have a comma, as in "Paris, Texas". So a comma counts only between words in lower
    case, or where most of the lines have one.
    """
    unquoted = [line for line in lines if not line.source_line.lstrip().startswith('"')]
    divided = [line for line in unquoted if _SEPARATOR.search(line.source_line)]
    if 2 * len(divided) > len(lines):
        return divided[0]
    return next((line for line in divided if line.source_line.islower()), None)
