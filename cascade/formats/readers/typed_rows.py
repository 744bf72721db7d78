"""Reading back the rows of a flat table, from JSON Lines, CSV or Parquet."""

from __future__ import annotations

import datetime
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from cascade.errors import InputError, Place
from cascade.files.parquet import SIGNATURE
from cascade.files.reading import byte_lines, chunks
from cascade.formats.columns import LIST_SEPARATOR, ColumnType, ColumnTypes, Row
from cascade.formats.escapes import without_formula_marks
from cascade.formats.readers import parquet
from cascade.formats.readers.binary import only_text
from cascade.formats.readers.blocks import decoded, opening
from cascade.formats.readers.csv_rows import numbered_rows
from cascade.formats.readers.stories import InputFile

_ESCAPE_IN_A_LIST = re.compile(r"\\([\\|])")


def read_rows(file: InputFile, columns: ColumnTypes | None = None) -> Iterator[tuple[int, Row]]:
    """Each row of a file that `input_files` has listed, after the number of its line or row.

    A row has the same plain values in every format: a date is ISO text, and an empty cell is
    `None`. CSV has no types, so there a column that `columns` does not name is text.
    """
    with file.opened() as stream:
        data = chunks(stream)
        first = next(data, b"")
        if file.format == "parquet" or first.startswith(SIGNATURE):
            yield from enumerate(map(_with_iso_dates, parquet.rows(stream, file.label)), 1)
            return
        text = only_text(chain([first], data), file.label, file.encoding)
        start, blocks = opening(decoded(text, file.label, file.encoding))
        if file.format == "jsonl" or start.lstrip().startswith("{"):
            yield from _json_rows(blocks, file.label)
        else:
            yield from _csv_rows(blocks, file.label, columns or {})


def _with_iso_dates(row: Row) -> Row:
    return {name: str(c) if isinstance(c, datetime.date) else c for name, c in row.items()}


def _json_rows(blocks: Iterable[str], file: str) -> Iterator[tuple[int, Row]]:
    for number, line in enumerate(byte_lines(block.encode() for block in blocks), 1):
        if line.isspace():
            continue
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            raise InputError("Each line must be one JSON object.", Place(file, number))
        yield number, row


def _csv_rows(blocks: Iterator[str], file: str, columns: ColumnTypes) -> Iterator[tuple[int, Row]]:
    header: list[str] = []
    for number, cells in numbered_rows(blocks, ",", file, 1):
        if cells is None:
            raise InputError("This row is too long.", Place(file, number))
        if not header:
            header = cells
        elif any(cells):
            yield number, _typed_row(header, cells, columns, Place(file, number))


def _typed_row(header: list[str], cells: list[str], columns: ColumnTypes, place: Place) -> Row:
    if len(cells) != len(header):
        message = f"The header has {len(header)} cells, and this row has {len(cells)}."
        raise InputError(message, place)
    row = {}
    for name, cell in zip(header, map(without_formula_marks, cells), strict=True):
        try:
            row[name] = _typed(cell, columns.get(name, "text")) if cell else None
        except ValueError:
            raise InputError(f"'{name}' must be a number, not {cell!r:.60}.", place) from None
    return row


def _typed(cell: str, kind: ColumnType) -> Any:
    if kind == "texts":
        return [_ESCAPE_IN_A_LIST.sub(r"\1", text) for text in cell.split(LIST_SEPARATOR)]
    if kind in ("number", "integer"):
        number = float(cell)
        return int(number) if number.is_integer() else number
    return cell
