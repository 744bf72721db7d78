"""Characters that a reader cannot see, such as soft hyphens, direction marks and joiners.

A story is analysed without them, and with its broken words joined. The offsets in its result are
then moved back, so that they hold in the text as it was given.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from cascade.text.broken_words import Edit, joins

# Unicode's default ignorable code points, and the marks of interlinear annotation. They are spelled
# out for the standard library, whose search is quicker than that of `regex`.
_INVISIBLE = re.compile(
    r"[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    r"\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def visible(text: str) -> str:
    """The text without its invisible characters, and with its broken words joined."""
    if text.isascii():
        return _edited(text, joins(text)) if "\n" in text else text
    for find_edits in _STEPS:
        text = _edited(text, find_edits(text))
    return text


def _removals(text: str) -> Iterator[Edit]:
    if not text.isascii():
        yield from (Edit(*found.span()) for found in _INVISIBLE.finditer(text))


def _removals_but_breaks(text: str) -> Iterator[Edit]:
    """A soft hyphen at the end of a line is kept, since it shows that a word is broken."""
    breaks = ("\u00ad\n", "\u00ad\r\n")
    return (edit for edit in _removals(text) if not text.startswith(breaks, edit.start))


_STEPS = (_removals_but_breaks, joins, _removals)


def _edited(text: str, edits: Iterable[Edit]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, replacement in edits:
        pieces += text[done:start], replacement
        done = end
    return "".join([*pieces, text[done:]]) if pieces else text


class OriginalOffsets:
    """Finds where a span of `visible(text)` lies in the text itself."""

    def __init__(self, text: str) -> None:
        self._steps: list[tuple[list[int], list[int]]] = []
        """For each step, where its edits end in its result, and the shift from each place on."""
        for find_edits in _STEPS:
            edits = list(find_edits(text))
            places, shifts = [0], [0]
            for start, end, replacement in edits:
                places.append(start - shifts[-1] + len(replacement))
                shifts.append(end - places[-1])
            self._steps.append((places, shifts))
            text = _edited(text, edits)

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The span leaves out the invisible characters just before it and just after it."""
        last = self._original(end - 1) + 1 if end else 0
        return min(self._original(start), last), last

    def _original(self, offset: int) -> int:
        for places, shifts in reversed(self._steps):
            offset += shifts[bisect_right(places, offset) - 1]
        return offset
