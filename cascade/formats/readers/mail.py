"""E-mail: one saved message, or the many messages of an mbox file."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from cascade.errors import InputError, Place
from cascade.files.reading import LONGEST_RECORD
from cascade.formats.escapes import inert
from cascade.formats.readers.blocks import sections
from cascade.formats.readers.markup import plain
from cascade.formats.readers.records import Columns
from cascade.text.story import OverlongStory, Story

BYTES_AS_TEXT = "iso8859-1"
"""Each part of a message names its own encoding, so its bytes must reach the parser unchanged."""
_SEPARATOR = re.compile(r"^From \S+ +\w{3} \w{3} .*\d{4}[ \t]*\r?\n", re.MULTILINE)
_HEADERS = re.compile(rb"(?:From \S+ .*\n)?(?:[\w-]+:.*\n(?:[ \t]+\S.*\n)*)+\r?\n")
_TELLING_HEADER = re.compile(rb"^(?:MIME-Version:|Message-ID:|From:.*@)", re.I | re.MULTILINE)


def starts_a_message(start: bytes) -> bool:
    headers = _HEADERS.match(start)
    return bool(headers and _TELLING_HEADER.search(headers[0]))


def read(blocks: Iterable[str], file: str, name: str, columns: Columns) -> Iterator[Story]:
    for separator, line, source in sections(blocks, _SEPARATOR, "From ", LONGEST_RECORD):
        identifier = f"{name}-{line}" if separator else name
        if source is None:
            yield OverlongStory("", identifier)
            if not separator:
                return
        elif source.strip():
            yield _story(source, identifier, Place(file, line))


def _story(source: str, identifier: str, place: Place) -> Story:
    from email import message_from_bytes, policy

    # Only a file with UTF-8's byte-order mark has been decoded otherwise.
    data = source.encode(BYTES_AS_TEXT if max(source) <= "\xff" else "utf-8")
    try:
        message = message_from_bytes(data, policy=policy.default)
        text = "\n\n".join(_texts(message, place))
        sent = getattr(message["date"], "datetime", None)
        return Story(text, identifier, str(message["subject"] or "").strip(), sent)
    except (LookupError, ValueError, RecursionError) as error:
        raise InputError(f"Cannot read this e-mail: {inert(str(error))}.", place) from None


def _texts(part: Any, place: Place) -> Iterator[str]:
    """The text of the body, and of any text or message that is attached."""
    kind = part.get_content_type()
    if kind == "multipart/alternative" and (body := part.get_body(("plain", "html"))):
        yield from _texts(body, place)
    elif part.is_multipart():
        for each in part.get_payload():
            yield from _texts(each, place)
    elif kind in ("text/plain", "text/html"):
        text = part.get_payload(decode=True).decode(part.get_content_charset("utf-8"))
        yield plain(" ".join(text.split()) if kind == "text/html" else text)
    else:
        attachment = f"{place}: The attachment '{part.get_filename(kind)}' is not read."
        warnings.warn(inert(attachment), stacklevel=1)
