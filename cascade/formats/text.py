"""Text files: one plain story, or the many stories of a MUC corpus, as the first line shows."""

from __future__ import annotations

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from cascade.errors import InputError, Place
from cascade.files import byte_lines, unpacked
from cascade.formats import jsonl, messages, sgml
from cascade.formats.records import Columns
from cascade.story import Story

_KEY = re.compile(rb"0\.\s+MESSAGE: ID|<\w+-\S+-\d+>\s*:=")
# Arrays and indented JSON are included, so that they are refused and not read as prose.
_JSON = re.compile(r'\s*(?:(?:\[\s*)?\{\s*"[^"]*"\s*:|(?:\[\s*\{|[\[{])\s*$)')


def read_unknown(lines: Iterable[str], file: str, name: str, columns: Columns) -> Iterator[Story]:
    """For input whose format neither the user nor a suffix gives, which may be JSON Lines too."""
    first, whole = _first_line(lines)
    yield from (jsonl.read if _JSON.match(first) else read)(whole, file, name, columns)


def read(lines: Iterable[str], file: str, name: str, columns: Columns) -> Iterator[Story]:
    first, whole = _first_line(lines)
    if messages.HEADER.match(first):
        yield from messages.stories(whole)
    elif sgml.START.match(first):
        yield from sgml.stories(whole, file, name)
    else:
        yield Story("".join(_without_headers(whole, file)), name)


def _first_line(lines: Iterable[str]) -> tuple[str, Iterator[str]]:
    """The first that is not blank, and all the lines again."""
    lines = iter(lines)
    opening = [""]
    for line in lines:
        opening.append(line)
        if line.strip():
            break
    return opening[-1], chain(opening[1:], lines)


def _without_headers(lines: Iterable[str], file: str) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if messages.HEADER.match(line) or sgml.START.match(line):
            advice = "but other text is above it. Remove that text, so that the stories are split."
            raise InputError(f"This line starts a MUC story, {advice}", Place(file, number))
        yield line


def holds_templates(file: Path) -> bool:
    """Whether a file is a MUC key or response, going by its first line that is no comment."""
    with unpacked(file) as stream:
        lines = (line.removeprefix(BOM_UTF8).strip() for line in byte_lines(stream))
        return bool(_KEY.match(next((line for line in lines if line[:1] not in b";#"), b"")))
