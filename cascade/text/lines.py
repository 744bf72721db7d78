"""What a text's line ends mean: wrapping, double spacing or a new paragraph."""

from __future__ import annotations

import regex

from cascade.text import tags
from cascade.text.lexicon import Lexicon
from cascade.text.spelling import TOKEN

WIDEST_WRAP = 100
CONTEXT = 200
"""How many characters on each side can bear on a break."""
CONTINUATION = regex.compile(r"[&,;]|\#\d|(?:\([^()\n]{1,30}\)|< ?[^<>\s]{1,30} ?>),?\s+\p{Ll}")
"""What cannot open a sentence: "& Co", "#7", "( ACM.N ) said"."""
_INDENT = regex.compile(r"[ \t]*")


def is_double_spaced(text: str) -> bool:
    """Whether blank lines stand between wrapped lines, and so say nothing of paragraphs."""
    if "\n\n" not in text and "\n\r\n" not in text:
        return False
    lines = text[: 10 * CONTEXT].lstrip().splitlines()
    wrapped = [line for line in lines[:-1:2] if line.rstrip()[-1:].isalnum()]
    return (
        len(wrapped) > 1
        and not any(line.strip() for line in lines[1::2])
        and all(len(line) <= WIDEST_WRAP for line in lines)
    )


def starts_paragraph(text: str, end: int, following: int) -> bool:
    """A blank line, or a line that is indented further than the one before."""
    lines = text.count("\n", end, following)
    if lines != 1:
        return lines > 1
    line = text.rfind("\n", max(0, end - CONTEXT), end) + 1
    indent = _INDENT.match(text, line)
    return following - text.rfind("\n", end, following) - 1 > (len(indent[0]) if indent else 0)


def runs_on(text: str, start: int, end: int, lexicon: Lexicon) -> bool:
    """Whether a line stops on a comma, or on a word such as "of"."""
    last = TOKEN.findall(text[max(start, end - 20) : end])[-1:]
    return last == [","] or any(tags.OPENER in lexicon.cased[word].tags for word in last)
