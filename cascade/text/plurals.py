"""Counts in messages."""


def plural(count: int, one: str, several: str = "") -> str:
    """`several` is for a noun that takes more than an s."""
    return one if count == 1 else several or f"{one}s"


def counted(count: int, one: str, several: str = "") -> str:
    return f"{count:,} {plural(count, one, several)}"
