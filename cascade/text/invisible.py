"""Characters that a reader cannot see, such as soft hyphens, direction marks and joiners.

A story is analysed without them, and the offsets in its result are then moved back, so that they
hold in the text as it was given.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right

# Unicode's default ignorable code points, and the marks of interlinear annotation. They are spelled
# out for the standard library, whose search is quicker than that of `regex`.
_INVISIBLE = re.compile(
    r"[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    r"\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def visible(text: str) -> str:
    """The text without its invisible characters."""
    return text if text.isascii() else _INVISIBLE.sub("", text)


class OriginalOffsets:
    """Finds where a span of `visible(text)` lies in the text itself."""

    def __init__(self, text: str) -> None:
        found = () if text.isascii() else _INVISIBLE.finditer(text)
        self._removed_at = [match.start() - count for count, match in enumerate(found)]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The span leaves out the invisible characters just before it and just after it."""
        last = end + bisect_left(self._removed_at, end)
        return min(start + bisect_right(self._removed_at, start), last), last
