"""Writing any rows, given the names and types of their columns."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TextIO

from cascade.errors import InputError
from cascade.formats.columns import ESCAPES_IN_A_LIST, LIST_SEPARATOR, ColumnType, ColumnTypes
from cascade.formats.escapes import inert
from cascade.formats.writers import parquet
from cascade.formats.writers.aligned import write_aligned
from cascade.formats.writers.spreadsheet import csv_line
from cascade.text.plurals import counted

Rows = Iterable[Mapping[str, Any]]
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=str).encode


def write_rows(rows: Rows, columns: ColumnTypes, format: str, stream: TextIO) -> None:
    """Write rows as they come, in one of `ROW_FORMATS`. A cell that a row lacks is empty.

    The stream may be standard output, or what `write_output(path, format)` gives.
    """
    ROW_FORMATS[known_row_format(format)](rows, columns, stream)


def known_row_format(name: str) -> str:
    if name not in ROW_FORMATS:
        formats = ", ".join(ROW_FORMATS)
        raise InputError(f"Rows cannot be written as '{name}'. The formats are {formats}.")
    return name


def _write_table(rows: Rows, columns: ColumnTypes, stream: TextIO) -> None:
    cells = (
        {name: _single_value(row.get(name), kind) for name, kind in columns.items()} for row in rows
    )
    stream.write(counted(write_aligned(list(columns), cells, stream), "row") + "\n")


def _write_csv(rows: Rows, columns: ColumnTypes, stream: TextIO) -> None:
    stream.write(csv_line(columns))
    for row in rows:
        stream.write(csv_line(_single_value(row.get(name), kind) for name, kind in columns.items()))


def _write_jsonl(rows: Rows, columns: ColumnTypes, stream: TextIO) -> None:
    for row in rows:
        stream.write(inert(_encode({name: row.get(name) for name in columns})) + "\n")


def _single_value(cell: Any, kind: ColumnType) -> object:
    if kind == "texts" and cell is not None:
        return LIST_SEPARATOR.join(text.translate(ESCAPES_IN_A_LIST) for text in cell)
    return cell


ROW_FORMATS: Mapping[str, Callable[[Rows, ColumnTypes, TextIO], None]] = {
    "table": _write_table,
    "csv": _write_csv,
    "jsonl": _write_jsonl,
    "parquet": parquet.write,
}
