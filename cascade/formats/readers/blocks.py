"""Reading a stream in blocks, so that no line or story has to fit in memory to be refused."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from cascade.errors import InputError, Place
from cascade.files.reading import BLOCK, ENCODING, NAME_THE_ENCODING, undecodable

_MARK = re.compile(r"(?<![^\r\n])\ufeff")


def decoded(chunks: Iterable[bytes], file: str, encoding: str) -> Iterator[str]:
    """Blocks of whole lines, with their ends as they are. Only a very long line is divided.

    The lines before one that does not decode are given. UTF-8's byte-order mark overrules
    the encoding.
    """
    chunks = iter(chunks)
    first = next(chunks, b"")
    if first.startswith(codecs.BOM_UTF8):
        encoding = ENCODING
    decoder = codecs.getincrementaldecoder(encoding)()
    rest, line = "", 1
    for chunk in chain([first], chunks, [None]):
        try:
            text = rest + decoder.decode(chunk or b"", final=chunk is None)
        except UnicodeError as error:
            place = Place(file)
            if encoding == ENCODING and isinstance(error, UnicodeDecodeError):
                text = rest + error.object[: error.start].decode()
                yield text[: _after_last_line(text + " ")]
                encoding, place = error.encoding, Place(file, line + line_ends(text))
            raise InputError(undecodable(error, encoding) + NAME_THE_ENCODING, place) from None
        end = _after_last_line(text)
        if chunk is None or (not end and len(text) >= BLOCK):
            end = len(text)
        block, rest = text[:end], text[end:]
        if block:
            line += line_ends(block)
            # Files that were joined together have a mark at the start of each.
            yield _MARK.sub("", block) if "\ufeff" in block else block


def _after_last_line(text: str) -> int:
    # A carriage return at the very end may be half of a line end.
    return max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1


def line_ends(text: str) -> int:
    newlines = text.count("\n") if "\n" in text else 0
    return newlines + text.count("\r") - text.count("\r\n") if "\r" in text else newlines


def opening(blocks: Iterable[str], lines: int = 1) -> tuple[str, Iterator[str]]:
    """The start of a text, with so many lines after any blank ones, and all the blocks again."""
    blocks = iter(blocks)
    start = ""
    for block in blocks:
        start += block
        if len(start) >= BLOCK or line_ends(start.lstrip()) >= lines:
            break
    return start, chain([start], blocks)


def joined(blocks: Iterable[str], most: int) -> str | None:
    """The whole text, or `None` as soon as it has more than `most` characters."""
    kept = []
    for block in blocks:
        kept.append(block)
        most -= len(block)
        if most < 0:
            return None
    return "".join(kept)


def sections(
    blocks: Iterable[str], boundary: re.Pattern[str], hint: str, most: int
) -> Iterator[tuple[str, int, str | None]]:
    """Each boundary, its line, and the text up to the next one, or `None` if that is too long.

    The text before the first boundary comes first, with an empty boundary. Every boundary
    contains `hint`, so that blocks without it need no search.
    """
    mark, mark_line, line, size = "", 1, 1, 0
    kept: list[str] = []
    for block in blocks:
        start = 0
        for found in chain(boundary.finditer(block) if hint in block else (), [None]):
            part = block[start : found.start() if found else None]
            line += line_ends(part)
            if size <= most:
                size += len(part)
                kept.append(part)
                if size > most:
                    yield mark, mark_line, None
            if found:
                if size <= most:
                    yield mark, mark_line, "".join(kept)
                mark, mark_line, start, size, kept = found[0], line, found.end(), 0, []
                line += line_ends(mark)
    if size <= most:
        yield mark, mark_line, "".join(kept)
