"""JSON Lines: one story, or one story's result, to a line."""

from __future__ import annotations

import json
import os
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cascade.errors import InputError, Place
from cascade.files import read_text, reading
from cascade.formats import records
from cascade.formats.escapes import inert
from cascade.formats.records import Columns
from cascade.result import Result, template_from
from cascade.story import Story
from merger import Template

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def render(result: Result) -> str:
    return inert(_encode(result.to_dict())) + "\n"


def read(
    lines: Iterable[str], file: str, name: str, columns: Columns, first_line: int = 1
) -> Iterator[Story]:
    for number, line in enumerate(lines, first_line):
        if not line or line.isspace():
            continue
        try:
            story = _story(json.loads(line), columns, f"{name}-{number}")
        except json.JSONDecodeError as error:
            column = min(error.pos, len(line.rstrip())) + 1
            raise InputError(f"Not JSON: {error.msg}.", Place(file, number, column)) from None
        except RecursionError:
            raise InputError("The JSON is nested too deeply.", Place(file, number)) from None
        except ValueError as error:
            raise InputError(str(error), Place(file, number)) from None
        yield story


def _story(record: Any, columns: Columns, default_id: str) -> Story:
    if not isinstance(record, dict):
        raise ValueError('A story must be an object, such as {"id": "1", "text": "..."}.')
    return records.story(record, columns, default_id)


def holds_results(path: str | os.PathLike[str]) -> bool:
    with reading(os.fspath(path)), open(path, "rb") as stream:
        first = next((line for line in stream if line.strip()), b"")
    return first.removeprefix(BOM_UTF8).startswith(b"{") and b'"events":' in first


def read_events(path: str | os.PathLike[str]) -> Iterator[tuple[str, Sequence[Template]]]:
    """Each story's id and events, from the lines that `render` made."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            try:
                data = json.loads(line)
                yield str(data["id"]), tuple(map(template_from, data["events"]))
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                place = Place(os.fspath(path), number)
                raise InputError("This is not a line of Cascade's output.", place) from None
