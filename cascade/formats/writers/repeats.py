"""Telling apart stories that share an id, in the MUC forms, whose readers group by it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TextIO


class Suffixes:
    """The second story with the id `a` becomes `a_2`, if that is free."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def next_for(self, id: str) -> str:
        counts, suffix = self._counts, ""
        while id + suffix in counts:
            counts[id] += 1
            suffix = f"_{counts[id]}"
        counts[id + suffix] = 1
        return suffix


def join(
    suffixed: Callable[[str, str], str], outputs: Iterable[tuple[str, str]], stream: TextIO
) -> None:
    """Write each id's text."""
    suffixes = Suffixes()
    for id, text in outputs:
        suffix = suffixes.next_for(id)
        stream.write(suffixed(text, suffix) if suffix else text)
