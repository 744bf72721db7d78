"""Telling apart stories that share an id, in the MUC forms, whose readers group by it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TextIO


def join(
    suffixed: Callable[[str, str], str], pieces: Iterable[tuple[str, str]], stream: TextIO
) -> None:
    """Write each id's text. The second story with the id `a` becomes `a_2`, if that is free."""
    counts: dict[str, int] = {}
    for id, text in pieces:
        suffix = ""
        while id + suffix in counts:
            counts[id] += 1
            suffix = f"_{counts[id]}"
        counts[id + suffix] = 1
        stream.write(suffixed(text, suffix) if suffix else text)
