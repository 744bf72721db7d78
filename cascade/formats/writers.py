"""The output formats, by name."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Protocol, TextIO

from cascade.domain import Domain
from cascade.formats import jsonl, muc, slots, table
from cascade.result import Result


class Writer(Protocol):
    def __call__(self, results: Iterable[Result], domain: Domain, stream: TextIO) -> None:
        """Write each result as it arrives."""


def _muc(results: Iterable[Result], domain: Domain, stream: TextIO) -> None:
    if slots.is_slot_form(domain):
        slots.write(results, slots.layout_of(domain), stream)
    else:
        muc.write(results, domain.schema, stream)


def _html(results: Iterable[Result], domain: Domain, stream: TextIO) -> None:
    from cascade import report

    stream.write(report.of_results(results, domain).html)


WRITERS: Mapping[str, Writer] = {
    "table": table.write,
    "jsonl": jsonl.write,
    "muc": _muc,
    "html": _html,
}
