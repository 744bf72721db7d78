"""Writes results as JSON Lines, one story's to a line, and reads their events back."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from cascade.errors import InputError, Place
from cascade.extraction.result import FORMAT, Result, template_from
from cascade.files.reading import first_lines, read_unpacked
from cascade.formats.escapes import inert
from cascade.formats.flat import FlatTable
from merger import Template

T = TypeVar("T")
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def render(result: Result) -> str:
    return inert(_encode(result.to_dict())) + "\n"


def render_rows(table: FlatTable, result: Result) -> str:
    return "".join(inert(_encode(row)) + "\n" for row in table.rows(result))


def holds_results(path: str | os.PathLike[str]) -> bool:
    first = next(filter(None, first_lines(path)), b"")
    return first.startswith(b"{") and b'"events"' in first


def read_events(path: str | os.PathLike[str]) -> Iterator[tuple[str, Sequence[Template]]]:
    """Each story's id and events, from the lines that `render` made."""
    complaint = "This is not a line of Cascade's output."
    return converted(read_unpacked(path), os.fspath(path), _events, complaint)


def check_format(data: Any) -> None:
    # Release 0.1.0 wrote version 1 without saying so.
    if (version := data.get("format", 1)) != FORMAT:
        raise InputError(f"This line has format {version!r:.20}, and this release reads {FORMAT}.")


def _events(data: Any) -> tuple[str, Sequence[Template]]:
    check_format(data)
    return str(data["id"]), tuple(map(template_from, data["events"]))


def converted(text: str, file: str, convert: Callable[[Any], T], complaint: str) -> Iterator[T]:
    """What `convert` makes of each line's data, which it may take to be of the right shape."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                yield convert(json.loads(line))
            except InputError as error:
                raise InputError(error.message, error.place or Place(file, number)) from None
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                raise InputError(complaint, Place(file, number)) from None
