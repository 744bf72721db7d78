"""Characters that would act on a terminal or a file, and quotes that would fail to."""

from __future__ import annotations

import re

# Controls, line separators, overrides of writing direction, and halves of surrogate pairs.
_ACTIVE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    """The text on one line, with each active character as its JSON escape."""
    if text.isprintable():
        return text
    return _ACTIVE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def straightened(line: str) -> str:
    """A line of a key, with its strings in ASCII quotes if an editor has curled them all."""
    return line if '"' in line else line.replace("“", '"').replace("”", '"')
