"""A bounded cache that is read at the speed of a dictionary."""

from collections.abc import Callable
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """Computes a missing value on first use. It starts afresh when full, and pickles empty."""

    __slots__ = ("_compute", "_limit")

    def __init__(self, compute: Callable[[K], V], limit: int = 100_000) -> None:
        self._compute = compute
        self._limit = limit

    def __missing__(self, key: K) -> V:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._compute(key)
        return value

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo, (self._compute, self._limit)
