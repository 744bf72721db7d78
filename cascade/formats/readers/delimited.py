"""Reading CSV: a header, then one story to a row, with commas, semicolons or tabs."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from cascade.errors import InputError, Place
from cascade.formats.readers import records
from cascade.formats.readers.blocks import opening
from cascade.formats.readers.csv_rows import numbered_rows
from cascade.formats.readers.records import Columns, folded
from cascade.text.story import OverlongStory, Story

DELIMITERS = ",;\t"
HEADER_WITHIN = 10
"""Lines. Spreadsheets often have a title above the header."""
_COLUMN_NAME = re.compile(r"[^\W\d][\w#/-]*(?:\s[\w#/-]+){0,3}|")
_LIST_MARKER = re.compile(r"\W*|\(?\w{1,3}[.)]|.*:")


class _Header(NamedTuple):
    line: int
    delimiter: str
    cells: list[str]

    def names(self, column: str) -> bool:
        return folded(column) in map(folded, self.cells)


def read(blocks: Iterable[str], file: str, name: str, columns: Columns) -> Iterator[Story]:
    start, blocks = opening(blocks, HEADER_WITHIN)
    if not start.strip() and not any(block.strip() for block in blocks):
        return
    header = _header(start, columns.text or "text")
    positions = records.positions(header.cells, columns, Place(file, header.line))
    width, needed = len(header.cells), max(positions.values()) + 1
    offset = sum(map(len, islice(io.StringIO(start, newline=""), header.line - 1)))
    below = chain([next(blocks)[offset:]], blocks)
    for line, row in islice(numbered_rows(below, header.delimiter, file, header.line), 1, None):
        if row is None:
            yield OverlongStory("", f"{name}-{line}")
        elif any(map(str.strip, row)):
            try:
                if len(row) < needed or any(map(str.strip, row[width:])):
                    raise ValueError(
                        f"The header has {width} cells, and this row has {len(row)}. A cell that "
                        f"holds {header.delimiter!r} or a line end must be in double quotes."
                    )
                cells = {column: row[at] for column, at in positions.items()}
                yield records.story(cells, columns, f"{name}-{line}")
            except ValueError as error:
                raise InputError(str(error), Place(file, line)) from None


def has_header(start: str, columns: Columns) -> bool:
    """Whether a text of unknown format starts with a header that names the text column."""
    column = columns.text or "text"
    if folded(column) not in folded(start[:10_000]):
        return False
    header = _header(start, column)
    if not header.names(column) or len(header.cells) < 2:
        return False
    return header.delimiter == "\t" or _is_table(start, header.line, header.delimiter)


def is_table(start: str) -> bool:
    """Whether a text starts with rows of equal width, at once or below a title."""
    return any(_is_table(start, line, delimiter) for line in (1, 2, 3) for delimiter in DELIMITERS)


def _is_table(start: str, line: int, delimiter: str) -> bool:
    if delimiter not in start:
        return False
    lines = islice(io.StringIO(start, newline=""), line - 1, line + HEADER_WITHIN)
    try:
        rows = [row for row in csv.reader(lines, delimiter=delimiter) if any(row)]
    except csv.Error:
        return False
    if len(rows) < 2 or len(rows[0]) < 2 or any(len(row) != len(rows[0]) for row in rows[:4]):
        return False
    # Prose has a space after each comma, and tabs that indent a line or follow a list's marker.
    if delimiter == "\t":
        return not all(_LIST_MARKER.fullmatch(row[0].strip()) for row in rows[:2])
    return all(map(_COLUMN_NAME.fullmatch, rows[0])) and all(rows[0][1:])


def _header(start: str, text: str) -> _Header:
    """The first line to name the text, or else the likeliest."""
    lines = list(islice(io.StringIO(start[:100_000], newline=""), 2 * HEADER_WITHIN)) or [""]
    readings = [
        _Header(at + 1, delimiter, _cells(lines[at:], delimiter))
        for at in range(min(len(lines), HEADER_WITHIN))
        for delimiter in DELIMITERS
    ]
    naming = [each for each in readings if each.names(text)]
    several = [each for each in readings if sum(map(bool, each.cells)) > 1]
    return max(naming or several or readings, key=lambda each: (-each.line, len(each.cells)))


def _cells(lines: Sequence[str], delimiter: str) -> list[str]:
    row = next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in row]
