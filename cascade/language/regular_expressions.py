"""Compiles a grammar's regular expressions, and refuses those too large to compile."""

from __future__ import annotations

import regex

from cascade.language.nodes import Node

MOST_ELEMENTS = 20_000
"""The size of one expression with its counted repeats written out, as the compiler writes them."""
_ELEMENT = regex.compile(
    r"""\\[pPN]\{[^}]*\} | \\. | \[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*+\]
    | (?P<open>\() | (?P<close>\)) | \{(?P<count>[\d\s]+)(?:,[\d\s]*)?\} | (?P<plus>\+) | \S""",
    regex.VERBOSE,
)


def compile_expression(node: Node) -> regex.Pattern[str]:
    try:
        if _unrolled_size(node.text) > MOST_ELEMENTS:
            raise node.mistake(
                f"The shape /{node.text}/ repeats to more than {MOST_ELEMENTS:,} elements. "
                "Use smaller counts, or '+'."
            )
        return regex.compile(node.text)
    except (regex.error, ValueError, KeyError, OverflowError) as error:
        raise node.mistake(f"Bad regular expression: {error}.") from None


def _unrolled_size(expression: str) -> int:
    """The number of elements if each repeat is copied once for each round that it must match."""
    open_groups = [0]
    last = 0
    for element in _ELEMENT.finditer(expression):
        if element["open"]:
            open_groups.append(0)
        elif element["close"] and len(open_groups) > 1:
            last = open_groups.pop()
            open_groups[-1] += last
        elif element["count"] or element["plus"]:
            rounds = 1 if element["plus"] else int("".join(element["count"].split()) or 0)
            open_groups[-1] += last * rounds
            last += last * rounds
        else:
            last = 1
            open_groups[-1] += last
    return sum(open_groups)
