"""Text files: one plain story, or the many stories of a MUC corpus, as the first line shows."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from cascade.errors import InputError, Place
from cascade.files.reading import first_lines
from cascade.formats.readers import delimited, jsonl, messages, sgml, web
from cascade.formats.readers.blocks import joined, line_ends, opening
from cascade.formats.readers.markup import plain
from cascade.formats.readers.records import Columns
from cascade.text.story import MOST_CHARACTERS, OverlongStory, Story

_KEY = re.compile(rb"0\.\s+MESSAGE: ID|<\w+-\S+-\d+>\s*:=")
# Arrays and indented JSON are included, so that they are refused and not read as prose.
_JSON = re.compile(r'\s*+(?:(?:\[\s*)?\{\s*"[^"]*"\s*:|(?:\[\s*\{|[\[{])[ \t]*(?:[\r\n]|$))')
_PAGE = re.compile(r"\s*+(?:<\?xml[^<>]*>\s*)?<(?:!DOCTYPE\s+)?html\b", re.IGNORECASE)
_DOCUMENT = re.compile(r"(?<![^\r\n])[ \t]*+<DOC(?:\s[^<>]*)?>", re.IGNORECASE)


def read_unknown(blocks: Iterable[str], file: str, name: str, columns: Columns) -> Iterator[Story]:
    """For input whose format neither the user nor a suffix gives."""
    start, blocks = opening(blocks)
    if _JSON.match(start):
        return jsonl.read(blocks, file, name, columns)
    if _PAGE.match(start):
        return web.read(blocks, file, name, columns)
    start, blocks = opening(blocks, delimited.HEADER_WITHIN)
    if delimited.has_header(start, columns):
        return delimited.read(blocks, file, name, columns)
    if delimited.is_table(start):
        raise InputError(
            "This is a table. To read a story from each row, give --input-format csv and name the "
            "header's column with --text-column. For one story, give --input-format text.",
            Place(file),
        )
    return read(blocks, file, name, columns)


def read(blocks: Iterable[str], file: str, name: str, columns: Columns) -> Iterator[Story]:
    start, blocks = opening(blocks)
    if messages.HEADER.match(start.lstrip()):
        yield from messages.stories(blocks)
    elif _DOCUMENT.match(start.lstrip()):
        yield from sgml.stories(blocks, file, name)
    elif (text := joined(blocks, MOST_CHARACTERS)) is None:
        yield OverlongStory("", name)
    elif found := ("-MUC" in text and messages.HEADER.search(text)) or (
        "<" in text and _DOCUMENT.search(text)
    ):
        advice = "but other text is above it. Remove that text, so that the stories are split."
        place = Place(file, line_ends(text[: found.start()]) + 1)
        raise InputError(f"This line starts a MUC story, {advice}", place)
    else:
        yield Story(plain(text), name)


def holds_templates(file: Path) -> bool:
    """Whether a file is a MUC key or response, going by its first line that is no comment."""
    return bool(
        _KEY.match(next((line for line in first_lines(file) if line[:1] not in b";#"), b""))
    )
