"""Characters that would act on a terminal or a file, and quotes that would fail to."""

from __future__ import annotations

import re

# Controls, line separators, overrides of writing direction, and halves of surrogate pairs.
_ACTIVE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA_START = r"(?=[\s\"\ufeff]*[-=+@＝＋－＠])"
# Where the decimal mark is a comma, spreadsheets start a new cell at each semicolon.
_FORMULA = re.compile(rf"(^|;){_FORMULA_START}")
_MARKED_FORMULA = re.compile(rf"(^|;)'{_FORMULA_START}")


def inert(text: str) -> str:
    """The text on one line, with each active character as its JSON escape."""
    if text.isprintable():
        return text
    return _ACTIVE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def with_formula_marks(cell: str) -> str:
    """The cell with a quote mark before anything that a spreadsheet would run."""
    return _FORMULA.sub(r"\1'", cell)


def without_formula_marks(cell: str) -> str:
    return _MARKED_FORMULA.sub(r"\1", cell)


def straightened(line: str) -> str:
    """A line of a key, with its strings in ASCII quotes if an editor has curled them all."""
    return line if '"' in line else line.replace("“", '"').replace("”", '"')
