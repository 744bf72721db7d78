"""Markdown: one story, with the text that a reader of the rendered page sees."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from cascade.formats.readers.blocks import joined
from cascade.formats.readers.datelines import iso_date
from cascade.formats.readers.markup import plain
from cascade.formats.readers.records import Columns
from cascade.text.story import MOST_CHARACTERS, OverlongStory, Story

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n((?:[\w-]+:.*\n(?:[ \t].*\n|- .*\n|\n)*)+)---[ \t]*\n")
_TITLE = re.compile(r"^title:(.*)", re.MULTILINE)
_DATE = re.compile(r"""^date: *["']?(\d{4}-\d\d-\d\d)""", re.MULTILINE)


def read(blocks: Iterable[str], file: str, name: str, columns: Columns) -> Iterator[Story]:
    from markdown_it import MarkdownIt

    source = joined(blocks, MOST_CHARACTERS)
    if source is None:
        yield OverlongStory("", name)
        return
    source = re.sub(r"\r\n?", "\n", source)
    front = _FRONT_MATTER.match(source)
    fields, body = (front[1], source[front.end() :]) if front else ("", source)
    title, date = _TITLE.search(fields), _DATE.search(fields)
    text = plain(MarkdownIt("commonmark").enable("table").render(body))
    yield Story(text, name, title[1].strip(" \t\"'") if title else "", date and iso_date(date[1]))
