"""CSV output: one line for each event, with no cell that a spreadsheet would run."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable
from typing import TextIO

from cascade.extraction.result import Result
from cascade.formats.escapes import inert
from cascade.formats.flat import FlatTable
from cascade.formats.rows import Header

# Where the decimal mark is a comma, spreadsheets start a new cell at each semicolon.
_FORMULA = re.compile(r"(^|;)(?=[\s\"\ufeff]*[-=+@＝＋－＠])")


def render(header: Header | FlatTable, result: Result) -> str:
    return "".join(_line(row.values()) for row in header.rows(result))


def join(header: Header | FlatTable, outputs: Iterable[str], stream: TextIO) -> None:
    stream.write(_line(header.columns))
    for output in outputs:
        stream.write(output)


def _line(values: Iterable[object]) -> str:
    stream = io.StringIO()
    cells = ("" if value is None else _FORMULA.sub(r"\1'", inert(str(value))) for value in values)
    csv.writer(stream, lineterminator="\n").writerow(cells)
    return stream.getvalue()
