"""Reading Parquet in batches: one story to a row."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterator, Sequence
from typing import Any, BinaryIO

from cascade.errors import InputError, Place
from cascade.files.parquet import import_pyarrow
from cascade.files.reading import BLOCK, LONGEST_RECORD, is_gzipped
from cascade.formats.columns import Row
from cascade.formats.escapes import inert
from cascade.formats.readers import records
from cascade.formats.readers.records import Columns
from cascade.text.story import OverlongStory, Story

BATCH_ROWS = 128


def read(stream: BinaryIO, file: str, name: str, columns: Columns) -> Iterator[Story]:
    def story_columns(header: Sequence[str]) -> list[str]:
        return [header[at] for at in records.positions(header, columns, Place(file)).values()]

    for number, row in enumerate(rows(stream, file, story_columns), 1):
        if any(isinstance(cell, str) and len(cell) > LONGEST_RECORD for cell in row.values()):
            yield OverlongStory("", f"{name}-{number}")
            continue
        try:
            story = records.story(row, columns, f"{name}-{number}")
        except ValueError as error:
            raise InputError(str(error), Place(file, number)) from None
        yield story


def rows(
    stream: BinaryIO, file: str, choose: Callable[[Sequence[str]], list[str]] = list
) -> Iterator[Row]:
    """Each row, with only those columns that `choose` picks from the file's."""
    pyarrow = import_pyarrow()
    if is_gzipped(file) or not stream.seekable():
        advice = "Give an ordinary file, which is neither piped nor gzipped."
        raise InputError(f"Parquet is read from its end. {advice}", Place(file))
    try:
        table = pyarrow.parquet.ParquetFile(stream, buffer_size=BLOCK, pre_buffer=False)
        names = choose(table.schema_arrow.names)
        for batch in table.iter_batches(BATCH_ROWS, columns=names, use_threads=False):
            cells = [_plain_cells(batch.column(name)) for name in names]
            yield from (dict(zip(names, row, strict=True)) for row in zip(*cells, strict=True))
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"Cannot read as Parquet: {inert(str(error))}", Place(file)) from None


def _plain_cells(column: Any) -> list[Any]:
    """Exporters store text as bytes, ids as decimals or UUIDs, and days as timestamps."""
    pyarrow = import_pyarrow()
    kind, types = column.type, pyarrow.types
    if types.is_dictionary(kind):
        return _plain_cells(column.dictionary_decode())
    if types.is_timestamp(kind):
        # Python's own times have no nanoseconds.
        times = column.cast(pyarrow.timestamp("us", kind.tz), safe=False).to_pylist()
        return [time and datetime.date(time.year, time.month, time.day) for time in times]
    if types.is_binary(kind) or types.is_large_binary(kind):
        column = column.cast(pyarrow.large_string())
    cells: list[Any] = column.to_pylist()
    if types.is_decimal(kind) or getattr(kind, "extension_name", None) == "arrow.uuid":
        return [None if cell is None else str(cell) for cell in cells]
    return cells
