"""The values that features can have, each as a small number."""

from __future__ import annotations

from collections.abc import Iterable

BITS = 18
"""Three values and a feature template's number fit in one 64-bit key."""
NUMBERS = 100
"""The numbers below this stand for themselves, so a count or a bucket needs no look-up."""
UNKNOWN = NUMBERS


class Vocabulary(dict[str, int]):
    """Gives each string its number. While it `grows`, a new string gets a new one."""

    def __init__(self, strings: Iterable[str] = (), *, grows: bool = False) -> None:
        self.strings = [*map(str, range(NUMBERS)), "?", *strings]
        super().__init__((string, at) for at, string in enumerate(self.strings) if at > UNKNOWN)
        self.grows = grows

    def __missing__(self, string: str) -> int:
        if not self.grows or len(self.strings) >> BITS:
            return UNKNOWN
        self[string] = len(self.strings)
        self.strings.append(string)
        return self[string]

    def __reduce__(self) -> tuple[type[Vocabulary], tuple[list[str]]]:
        return Vocabulary, (self.strings[UNKNOWN + 1 :],)
