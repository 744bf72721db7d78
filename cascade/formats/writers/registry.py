"""The output formats, by name."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple, Protocol, TextIO

from attrs import evolve

from cascade.errors import InputError, Place, suggestion
from cascade.extraction.domain import FLAT, Domain
from cascade.extraction.result import Result
from cascade.files.parquet import import_pyarrow
from cascade.files.reading import inner_suffix
from cascade.formats import result_lines, rows
from cascade.formats.flat import FlatTable, flat_table
from cascade.formats.keys import objects, slots
from cascade.formats.keys.muc_table import is_slot_form
from cascade.formats.writers import aligned, parquet, repeats, spreadsheet, table


class Writer(Protocol):
    def __call__(self, results: Iterable[Result], domain: Domain, stream: TextIO) -> None:
        """Write each result as it arrives."""


class Format(NamedTuple):
    """A format in two steps, so that workers can take the costly one. Both pickle."""

    render: Callable[[Result], Any]
    """One story's piece of the output, as plain data."""
    join: Callable[[Iterable[Any], TextIO], None]
    suffix: str
    notes: Any = None
    """Plain data that the output shows, beyond the results and the domain's manifest."""
    groups_by_id: bool = False
    """Whether its readers would take two stories with one id for one story."""


def _concatenate(outputs: Iterable[str], stream: TextIO) -> None:
    for output in outputs:
        stream.write(output)


def _with_id(render: Callable[[Result], str], result: Result) -> tuple[str, str]:
    return result.story.id, render(result)


def _muc(domain: Domain) -> Format:
    suffixed: Callable[[str, str], str]
    if is_slot_form(domain):
        layout = slots.layout_of(domain)
        render, suffixed = partial(slots.render, layout), partial(slots.suffixed, layout)
    else:
        render, suffixed = partial(objects.render, domain.schema), objects.suffixed
    join = partial(repeats.join, suffixed)
    return Format(partial(_with_id, render), join, ".muc", groups_by_id=True)


def _header(domain: Domain) -> rows.Header | FlatTable:
    return flat_table(domain) if domain.view == FLAT else rows.header_of(domain)


def _parquet(domain: Domain) -> Format:
    # A missing library is reported before any work is done.
    import_pyarrow()
    header = _header(domain)
    join = partial(parquet.join, parquet.column_types(header))
    return Format(partial(parquet.render, header), join, ".parquet")


def _table(domain: Domain) -> Format:
    if domain.view == FLAT:
        flat = flat_table(domain)
        return Format(partial(aligned.render, flat), partial(aligned.join, flat), ".txt")
    return Format(table.render, table.join, ".txt")


def _csv(domain: Domain) -> Format:
    header = _header(domain)
    return Format(partial(spreadsheet.render, header), partial(spreadsheet.join, header), ".csv")


def _jsonl(domain: Domain) -> Format:
    if domain.view == FLAT:
        return Format(partial(result_lines.render_rows, flat_table(domain)), _concatenate, ".jsonl")
    return Format(result_lines.render, _concatenate, ".jsonl")


def _html(domain: Domain) -> Format:
    # Imported here because Jinja is slow to load, and the other formats do not need it.
    from cascade.formats.writers import html
    from cascade.page.view_model import view_model

    # Read now, since a cluster's workers do not have the domain's files.
    rules = html.rule_sources(domain)
    return Format(view_model, partial(html.join, domain.name, rules), ".html", rules)


_FORMATS: Mapping[str, Callable[[Domain], Format]] = {
    "table": _table,
    "jsonl": _jsonl,
    "csv": _csv,
    "parquet": _parquet,
    "muc": _muc,
    "html": _html,
}
_SUFFIXES = {
    "": "jsonl",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".parquet": "parquet",
    ".muc": "muc",
    ".html": "html",
    ".htm": "html",
}


def known_format(name: str) -> str:
    if name not in _FORMATS:
        advice = suggestion(name, _FORMATS) or f" The formats are {', '.join(_FORMATS)}."
        raise InputError(f"There is no format '{name}'.{advice}")
    return name


def format_named_by(path: str | os.PathLike[str], default: str | None = None) -> str:
    """The format that an output file's suffix asks for. With no default, it must name one."""
    suffix = inner_suffix(path)
    if name := _SUFFIXES.get(suffix, default):
        return name
    advice = f"Use one of {', '.join(filter(None, _SUFFIXES))}, or give --format."
    raise InputError(f"The suffix {suffix} names no format. {advice}", Place(os.fspath(path)))


def format_for(name: str, domain: Domain) -> Format:
    return _FORMATS[known_format(name)](domain)


def _write(name: str, results: Iterable[Result], domain: Domain, stream: TextIO) -> None:
    format = format_for(name, domain)
    if format.groups_by_id:
        results = (
            result if result.story.id else evolve(result, story=evolve(result.story, id=str(n)))
            for n, result in enumerate(results, 1)
        )
    format.join(map(format.render, results), stream)


WRITERS: Mapping[str, Writer] = {name: partial(_write, name) for name in _FORMATS}
