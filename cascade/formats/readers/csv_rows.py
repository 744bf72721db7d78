"""The rows of a CSV file in bounded memory: one that is too long is skipped, not kept."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain

from cascade.errors import InputError, Place
from cascade.formats.readers.blocks import line_ends
from cascade.text.story import MOST_CHARACTERS

LONGEST_ROW = 2 * MOST_CHARACTERS
_WITHIN_A_ROW = re.compile(r'(?:[^"\r\n]++|"[^"]*+")*+(\r\n?|\n|"|)')


class _RowTooLong(Exception):
    pass


class _Feed:
    """Gives `csv.reader` its lines, until too much text has gone by without the end of a row."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self.blocks = blocks
        self.row_size = 0
        self.unread: list[str] = []

    def __iter__(self) -> Iterator[io.StringIO]:
        for block in self.blocks:
            self.row_size += len(block)
            if self.row_size > LONGEST_ROW:
                self.unread.append(block)
                raise _RowTooLong
            if end := max(block.rfind("\n"), block.rfind("\r")) + 1:
                yield io.StringIO("".join(self.unread) + block[:end], newline="")
                self.unread.clear()
            self.unread.append(block[end:])
        yield io.StringIO("".join(self.unread), newline="")


def numbered_rows(
    blocks: Iterator[str], delimiter: str, file: str, first_line: int
) -> Iterator[tuple[int, list[str] | None]]:
    """Each row's first line and its cells, or `None` for a row that is too long."""
    # The module has one limit for the whole process, and it is shorter than a long story.
    csv.field_size_limit(max(csv.field_size_limit(), 2 * LONGEST_ROW))
    line = first_line
    try:
        while True:
            feed = _Feed(blocks)
            lines = chain.from_iterable(feed)
            rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
            try:
                for row in rows:
                    yield line, row
                    line, feed.row_size = first_line + rows.line_num, 0
                return
            except _RowTooLong:
                yield line, None
            # A row goes on past a line end only inside quotes.
            unread_line = first_line + rows.line_num
            skipped, rest = _skip_row(chain(feed.unread, blocks), quoted=unread_line > line)
            line = first_line = unread_line + skipped
            blocks = rest
    except csv.Error as error:
        advice = "A quoted cell must be closed, and the quotes inside it doubled."
        raise InputError(f"Not CSV: {error}. {advice}", Place(file, line)) from None


def _skip_row(blocks: Iterator[str], quoted: bool) -> tuple[int, Iterator[str]]:
    """The number of lines up to the end of the row, and the blocks after it."""
    lines = 0
    for block in blocks:
        if '"' in block or (not quoted and line_ends(block)):
            text = '"' + block if quoted else block
            found = _WITHIN_A_ROW.match(text)
            assert found, "The pattern can match nothing."
            quoted = found[1] == '"'
            if found[1] and not quoted:
                return lines + line_ends(found[0]), chain([text[found.end() :]], blocks)
        lines += line_ends(block)
    if quoted:
        raise csv.Error("unexpected end of data")
    return lines, blocks
