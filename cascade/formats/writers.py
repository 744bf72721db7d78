"""The output formats, by name."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Protocol, TextIO

from cascade.formats import jsonl, muc, table
from cascade.result import Result
from merger import Schema


class Writer(Protocol):
    def __call__(self, results: Iterable[Result], schema: Schema, stream: TextIO) -> None:
        """Write each result as it arrives."""


WRITERS: Mapping[str, Writer] = {"table": table.write, "jsonl": jsonl.write, "muc": muc.write}
