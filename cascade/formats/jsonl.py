"""JSON Lines: one story, or one story's result, to a line."""

from __future__ import annotations

import json
import os
import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from cascade.errors import InputError, Place
from cascade.files import byte_lines, read_unpacked, unpacked
from cascade.formats import records
from cascade.formats.escapes import inert
from cascade.formats.records import Columns
from cascade.result import Result, template_from
from cascade.story import Story
from merger import Template

T = TypeVar("T")
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
_ONE_TO_A_LINE = 'Each story must be an object on a line of its own: {"id": "1", "text": "..."}'
_AN_ARRAY = "This is a JSON array, which jq -c '.[]' turns into JSON Lines."
_ARRAY = re.compile(r"\s*\[\s*(?:\{|$)")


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
            message = f"{_fault(line, error)} {_ONE_TO_A_LINE}"
            raise InputError(message, Place(file, number, column)) from None
        except RecursionError:
            raise InputError("The JSON is nested too deeply.", Place(file, number)) from None
        except ValueError as error:
            raise InputError(str(error), Place(file, number)) from None
        yield story


def _fault(line: str, error: json.JSONDecodeError) -> str:
    if _ARRAY.match(line):
        return _AN_ARRAY
    return "This JSON is spread over lines." if line.strip() == "{" else f"Not JSON: {error.msg}."


def _story(record: Any, columns: Columns, default_id: str) -> Story:
    if isinstance(record, list):
        raise ValueError(f"{_AN_ARRAY} {_ONE_TO_A_LINE}")
    if not isinstance(record, dict):
        raise ValueError(_ONE_TO_A_LINE)
    return records.story(record, columns, default_id)


def holds_results(path: str | os.PathLike[str]) -> bool:
    with unpacked(path) as stream:
        lines = (line.removeprefix(BOM_UTF8).strip() for line in byte_lines(stream))
        first = next(filter(None, lines), b"")
    return first.startswith(b"{") and b'"events"' in first


def read_events(path: str | os.PathLike[str]) -> Iterator[tuple[str, Sequence[Template]]]:
    """Each story's id and events, from the lines that `render` made."""
    complaint = "This is not a line of Cascade's output."
    return converted(read_unpacked(path), os.fspath(path), _events, complaint)


def _events(data: Any) -> tuple[str, Sequence[Template]]:
    return str(data["id"]), tuple(map(template_from, data["events"]))


def converted(text: str, file: str, convert: Callable[[Any], T], complaint: str) -> Iterator[T]:
    """What `convert` makes of each line's data, which it may take to be of the right shape."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                yield convert(json.loads(line))
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                raise InputError(complaint, Place(file, number)) from None
