"""Text files: one plain story, or the many stories of a MUC corpus, as the first line shows."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO

from cascade.files import split_at_returns
from cascade.formats import messages, sgml
from cascade.formats.records import Columns
from cascade.story import Story

_KEY = re.compile(rb"(?:\xef\xbb\xbf)?(?:0\.\s+MESSAGE: ID|<\w+-\S+-\d+>\s*:=)")


def read(lines: Iterable[str], file: str, name: str, columns: Columns) -> Iterator[Story]:
    lines = split_at_returns(lines)
    opening = [""]
    for line in lines:
        opening.append(line)
        if line.strip():
            break
    whole = chain(opening[1:], lines)
    if messages.HEADER.match(opening[-1]):
        yield from messages.stories(whole)
    elif sgml.START.match(opening[-1]):
        yield from sgml.stories(whole, file, name)
    else:
        yield Story("".join(whole), name)


def holds_templates(stream: BinaryIO) -> bool:
    """Whether a file is a MUC key or response, going by its first line that is no comment."""
    said = (line for line in stream if line.removeprefix(b"\xef\xbb\xbf").strip()[:1] not in b";#")
    return bool(_KEY.match(next(said, b"")))
