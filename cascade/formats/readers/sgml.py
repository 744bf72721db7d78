"""The SGML texts of MUC-5, MUC-6 and MUC-7: many `<DOC>` elements to a file."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator

from cascade.errors import InputError, Place
from cascade.files.reading import LONGEST_RECORD
from cascade.formats.readers.blocks import line_ends, sections
from cascade.formats.readers.datelines import written_date
from cascade.text.story import OverlongStory, Story

_BOUNDARY = re.compile(r"(</?DOC(?:\s[^<>]*)?>)", re.IGNORECASE)
_PARAGRAPH = re.compile(r"</?p>", re.IGNORECASE)
_MARKUP = re.compile(r"</?(?:s|ENAMEX|TIMEX|NUMEX|COREF|ANNOTATION)\b[^<>]*>", re.IGNORECASE)


def stories(blocks: Iterable[str], file: str, name: str) -> Iterator[Story]:
    opened = 0
    document: str | None = None
    for tag, line, text in sections(blocks, _BOUNDARY, "<", LONGEST_RECORD):
        closes = tag.startswith("</")
        if tag and closes != bool(opened):
            raise InputError("<DOC> and </DOC> do not pair up here.", Place(file, line))
        if tag and not closes:
            opened, document = line, text
            if document is None:
                yield OverlongStory("", f"{name}-{opened}")
            continue
        if document is not None:
            yield _story(document, f"{name}-{opened}", Place(file, opened))
        opened, document = 0, None
        if text is None or text.strip():
            line += line_ends(text[: -len(text.lstrip())]) if text else 0
            raise InputError("This text is outside every <DOC>.", Place(file, line))
    if opened:
        raise InputError("This <DOC> is never closed.", Place(file, opened))


def _story(document: str, default_id: str, place: Place) -> Story:
    text = _element(document, "TXT|TEXT")
    if text is None:
        raise InputError("This <DOC> has no <TXT> or <TEXT> that is closed.", place)
    identifier = (_element(document, "DOCNO") or _element(document, "DOCID") or "").rstrip(".")
    title = " ".join((_element(document, "HL|HEADLINE") or "").split())
    date = written_date(_element(document, "DD|DATE|DATE_TIME") or "")
    return Story(text, identifier or default_id, title, date)


def _element(document: str, names: str) -> str | None:
    start = re.search(f"<({names})>", document, re.IGNORECASE)
    end = start and re.compile(f"</{start[1]}>", re.IGNORECASE).search(document, start.end())
    if not start or not end:
        return None
    content = _PARAGRAPH.sub("\n\n", document[start.end() : end.start()])
    return html.unescape(_MARKUP.sub("", content)).strip()
