"""Flat rows for people: a header, and columns that line up in a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TextIO

from cascade.extraction.result import Result
from cascade.formats.escapes import inert
from cascade.formats.flat import FlatTable, Row
from cascade.text.plurals import counted

BLOCK = 1000
"""The rows that are aligned together, under one header. No more are held in memory."""
WIDEST = 40
"""A longer value is cut short, except in the last column, which pushes no other aside."""


def render(table: FlatTable, result: Result) -> list[Row]:
    return list(table.rows(result))


def join(table: FlatTable, outputs: Iterable[Sequence[Row]], stream: TextIO) -> None:
    stories = 0

    def all_rows() -> Iterator[Row]:
        nonlocal stories
        for output in outputs:
            stories += 1
            yield from output

    count = write_aligned(table.columns, all_rows(), stream)
    stream.write(f"{counted(count, 'row')} in {counted(stories, 'story', 'stories')}\n")


def write_aligned(columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> int:
    """Write the rows without the columns that are empty, and return how many there were."""
    count, remaining = 0, iter(rows)
    while block := list(islice(remaining, BLOCK)):
        count += len(block)
        shown = [name for name in columns if any(row[name] is not None for row in block)]
        laid_out = [_column(name, block, is_last=name == shown[-1]) for name in shown]
        lines = ("  ".join(cells).rstrip() for cells in zip(*laid_out, strict=True))
        stream.write("\n".join(lines) + "\n\n")
    return count


def _column(name: str, rows: Sequence[Row], *, is_last: bool) -> list[str]:
    """The header, its rule and the cells, all of one width. Numbers are set to the right."""
    # Imported here because only this format needs it.
    from rich.cells import cell_len, set_cell_size

    values = [row[name] for row in rows]
    cells = [inert(name), *("" if value is None else inert(str(value)) for value in values)]
    if is_last:
        return [cells[0], "-" * cell_len(cells[0]), *cells[1:]]
    cells = [c if cell_len(c) <= WIDEST else set_cell_size(c, WIDEST - 3) + "..." for c in cells]
    width = max(map(cell_len, cells))
    cells.insert(1, "-" * width)
    if any(isinstance(value, int | float) for value in values):
        return [cell.rjust(width) for cell in cells]
    return [set_cell_size(cell, width) for cell in cells]
