"""Reads stories from JSON Lines, one to a line."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from cascade.errors import InputError, Place
from cascade.files.reading import (
    LONGEST_RECORD,
    NAME_THE_ENCODING,
    byte_lines,
    undecodable,
)
from cascade.formats.readers import records
from cascade.formats.readers.records import Columns
from cascade.text.story import OverlongStory, Story

_ONE_TO_A_LINE = 'Each story must be an object on a line of its own: {"id": "1", "text": "..."}'
_AN_ARRAY = "This is a JSON array, which jq -c '.[]' turns into JSON Lines."
_ARRAY = re.compile(r"\s*\[\s*(?:\{|$)")


class NamedFields:
    """Checks that some line has each field that the user has named."""

    def __init__(self, columns: Columns) -> None:
        self.missing = columns.optional()
        self._seen: dict[str, None] = {}

    def note(self, line: bytes) -> None:
        # A bad line is reported when its story is read.
        with suppress(ValueError, RecursionError):
            record = json.loads(line) if len(line) <= LONGEST_RECORD else None
            if isinstance(record, dict):
                present = set(map(records.folded, record))
                self.missing = {
                    part: name
                    for part, name in self.missing.items()
                    if records.folded(name) not in present
                }
                if len(self._seen) <= records.MOST_LISTED:
                    self._seen.update(dict.fromkeys(record))

    def check(self, file: str) -> None:
        if self.missing and self._seen:
            part, name = next(iter(self.missing.items()))
            advice = records.choices(part, name, self._seen)
            raise InputError(f"No line has a field '{name}'. {advice}", Place(file))

    def watched(self, lines: Iterable[bytes], file: str) -> Iterator[bytes]:
        for line in lines:
            if self.missing:
                self.note(line)
            yield line
        self.check(file)


def read(blocks: Iterable[str], file: str, name: str, columns: Columns) -> Iterator[Story]:
    lines = byte_lines(block.encode(errors="surrogatepass") for block in blocks)
    return read_lines(NamedFields(columns).watched(lines, file), file, name, columns)


def read_lines(
    lines: Iterable[bytes], file: str, name: str, columns: Columns, first_line: int = 1
) -> Iterator[Story]:
    """The stories of any run of lines in UTF-8, as `byte_lines` gives them."""
    for number, data in enumerate(lines, first_line):
        if len(data) > LONGEST_RECORD:
            yield OverlongStory("", f"{name}-{number}")
            continue
        try:
            line = data.decode().removeprefix("\ufeff")
            if not line or line.isspace():
                continue
            story = _story(json.loads(line), columns, f"{name}-{number}")
        except UnicodeDecodeError as error:
            message = undecodable(error, error.encoding) + NAME_THE_ENCODING
            raise InputError(message, Place(file, number)) from None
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
