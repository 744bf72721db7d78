"""CSV output: one line for each event, with no cell that a spreadsheet would run."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable
from typing import TextIO

from cascade.extraction.result import Result
from cascade.formats.escapes import inert, with_formula_marks
from cascade.formats.flat import FlatTable
from cascade.formats.rows import Header


def render(header: Header | FlatTable, result: Result) -> str:
    return "".join(csv_line(row.values()) for row in header.rows(result))


def join(header: Header | FlatTable, outputs: Iterable[str], stream: TextIO) -> None:
    stream.write(csv_line(header.columns))
    for output in outputs:
        stream.write(output)


def csv_line(values: Iterable[object]) -> str:
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerow(map(_cell, values))
    return stream.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        # A negative number is no formula, and a mark would turn it into text.
        return str(value)
    return "" if value is None else with_formula_marks(inert(str(value)))
