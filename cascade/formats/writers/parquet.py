"""Parquet output, written one row group at a time."""

from __future__ import annotations

import datetime
import io
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import IO, Any

from cascade.errors import InputError
from cascade.extraction.result import Result
from cascade.extraction.workers import batched
from cascade.files.parquet import import_pyarrow, own_metadata
from cascade.formats.columns import ColumnType, ColumnTypes, Row
from cascade.formats.flat import FlatTable
from cascade.formats.rows import Header

ROW_GROUP_SIZE = 16_000_000
"""Roughly the memory that the rows of one group take, in bytes."""
_CELL_SIZE = 50


def column_types(header: Header | FlatTable) -> ColumnTypes:
    """A slot of dates is text, since it may hold a period, such as a month."""
    typed: dict[str, ColumnType] = {"story_date": "date"}
    if isinstance(header, FlatTable):
        typed["confidence"] = "number"
        typed |= {name: "number" for name, slot in header.slots.items() if slot.numeric}
    else:
        typed["event_number"] = "integer"
    return {name: typed.get(name, "text") for name in header.columns}


def render(header: Header | FlatTable, result: Result) -> list[Row]:
    return list(header.rows(result))


def join(columns: ColumnTypes, outputs: Iterable[list[Row]], stream: IO[Any]) -> None:
    write(chain.from_iterable(outputs), columns, stream)


def write(rows: Iterable[Mapping[str, Any]], columns: ColumnTypes, stream: IO[Any]) -> None:
    """Write to a binary stream, or to the one that lies under a text stream."""
    pyarrow = import_pyarrow()
    arrow_types = {
        "text": pyarrow.string(),
        "number": pyarrow.float64(),
        "integer": pyarrow.int64(),
        "date": pyarrow.date32(),
        "texts": pyarrow.list_(pyarrow.string()),
    }
    fields = [(name, arrow_types[kind]) for name, kind in columns.items()]
    schema = pyarrow.schema(fields, metadata=own_metadata(columns))
    with pyarrow.parquet.ParquetWriter(_binary(stream), schema) as writer:
        for group in batched(rows, _size, ROW_GROUP_SIZE):
            cells = {name: _cells(group, name, kind) for name, kind in columns.items()}
            writer.write_table(pyarrow.Table.from_pydict(cells, schema))


def _binary(stream: IO[Any]) -> IO[bytes]:
    if stream.isatty():
        raise InputError("Parquet cannot be shown on a terminal. Name a file with -o.")
    if isinstance(stream, io.StringIO):
        raise InputError("Parquet is not text. Write it to a file, or to an io.BytesIO.")
    stream.flush()
    return getattr(stream, "buffer", stream)


def _size(row: Mapping[str, Any]) -> int:
    return sum(_CELL_SIZE + (len(cell) if isinstance(cell, str) else 0) for cell in row.values())


def _cells(rows: Sequence[Mapping[str, Any]], name: str, kind: ColumnType) -> list[Any]:
    convert = _CONVERTERS[kind]
    return [None if (cell := row.get(name)) is None else convert(cell) for row in rows]


def _utf8(text: object) -> bytes:
    # JSON input can hold half of a surrogate pair, which UTF-8 cannot.
    return str(text).encode(errors="backslashreplace")


_CONVERTERS: Mapping[ColumnType, Any] = {
    "text": _utf8,
    "number": float,
    "integer": int,
    "date": lambda day: datetime.date.fromisoformat(str(day)),
    "texts": lambda texts: [_utf8(text) for text in texts],
}
