"""Words that a hyphen breaks at the end of a line, such as "ap-" above "pointed".

The second half moves up to join the first, and the line break moves to after it. The lines thus
keep their number and about their width, which is how headlines and paragraphs are recognised.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import regex

from cascade.files.locations import DICTIONARY

_LINE_END_HYPHEN = re.compile(r"-[ \t]*\r?\n")
# The first half follows another word on its line, and the second does not end in a hyphen, so that
# joining never makes a new broken word.
_FIRST_HALF = regex.compile(r"(?r)\S[ \t]\S{0,40}?(\p{L}{1,40})")
_SECOND_HALF = regex.compile(
    r"""(?x) (?P<hyphen>[-\u00ad\u2010]) (?P<line_break>[ \t]{0,9}(?:\r?\n[ \t]{0,40}){1,2})
    (?!\p{Ll}{2,3}\ \w+-)  # "short-" above "and long-term" is whole as it is.
    (?P<tail>(?P<word>\p{L}++)\S{0,40}+) (?<![-\u00ad\u2010]) (?P<space>\ ++(?=\S|$))?"""
)


class Edit(NamedTuple):
    """A stretch of a text, and what stands in its place."""

    start: int
    end: int
    replacement: str = ""


def joins(text: str) -> Iterator[Edit]:
    """The edits that join a text's broken words, in order."""
    if not (_LINE_END_HYPHEN.search(text) or "\u00ad" in text or "\u2010" in text):
        return
    for second in _SECOND_HALF.finditer(text):
        first = _FIRST_HALF.match(text, max(0, second.start() - 90), second.start())
        is_new_paragraph = second["line_break"].count("\n") > 1 and not second["word"].islower()
        if not first or is_new_paragraph:
            continue
        keeps_hyphen = second["hyphen"] != "\u00ad" and _is_compound(first[1], second["word"])
        yield Edit(second.start() + keeps_hyphen, second.start("tail"))
        if second["space"]:
            yield Edit(*second.span("space"), second["line_break"])


def _is_compound(first: str, second: str) -> bool:
    """Whether the hyphen belongs to the word, as in "state-owned" and "Rolls-Royce"."""
    if second[0].isupper() != (first.isupper() and second.isupper()):
        return True
    known = _dictionary()
    if (first + second).lower() in known:
        return False
    return second.lower() in known and (len(second) > 3 or first.lower() in known)


@cache
def _dictionary() -> frozenset[str]:
    """Read only when a text has a broken word."""
    return frozenset(line.partition("\t")[0] for line in DICTIONARY.read_text("utf-8").splitlines())
