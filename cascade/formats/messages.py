"""The texts of MUC-3 and MUC-4: many messages to a file, each with an id line and a dateline."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from cascade.formats.datelines import written_date
from cascade.story import Story

HEADER = re.compile(r"\s*(\w+-MUC\d-\d+)(?:\s+\(.*\))?\s*$")
LONGEST_DATELINE = 200
_END_OF_A_DATELINE = re.compile(r"--|—|\[")


def stories(lines: Iterable[str]) -> Iterator[Story]:
    """The first line that is not blank must be a header."""
    identifier = ""
    body: list[str] = []
    for line in lines:
        if "-MUC" in line and (header := HEADER.match(line)):
            if identifier:
                yield _story(identifier, body)
            identifier, body = header[1], []
        else:
            body.append(line)
    yield _story(identifier, body)


def _story(identifier: str, lines: list[str]) -> Story:
    # The dateline stays in the text, since it says where the story is from.
    text = "".join(lines).strip("\r\n").rstrip()
    dateline = _END_OF_A_DATELINE.split(text[:LONGEST_DATELINE])[0]
    return Story(text, identifier, date=written_date(dateline))
