"""The texts of MUC-3 and MUC-4: many messages to a file, each with an id line and a dateline."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from cascade.formats.readers.blocks import sections
from cascade.formats.readers.datelines import written_date
from cascade.text.story import MOST_CHARACTERS, OverlongStory, Story

HEADER = re.compile(
    r"(?<![^\r\n])[^\S\r\n]*+(\w++-MUC\d-\d+)(?:[^\S\r\n]+\([^\r\n]*\))?[^\S\r\n]*+(?![^\r\n])"
)
LONGEST_DATELINE = 200
_END_OF_A_DATELINE = re.compile(r"--|—|\[")


def stories(blocks: Iterable[str]) -> Iterator[Story]:
    """The first line that is not blank must be a header."""
    for header, _, body in sections(blocks, HEADER, "-MUC", MOST_CHARACTERS):
        if header:
            identifier = header.split()[0]
            yield OverlongStory("", identifier) if body is None else _story(identifier, body)


def _story(identifier: str, body: str) -> Story:
    # The dateline stays in the text, since it says where the story is from.
    text = body.strip("\r\n").rstrip()
    dateline = _END_OF_A_DATELINE.split(text[:LONGEST_DATELINE])[0]
    return Story(text, identifier, date=written_date(dateline))
