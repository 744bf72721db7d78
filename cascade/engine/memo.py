"""Bounded caches that are read at the speed of a dictionary, and the memory that they share."""

import gc
from collections.abc import Callable
from typing import Any, Protocol, TypeVar
from weakref import WeakValueDictionary

K = TypeVar("K")
V = TypeVar("V")

MOST_BYTES = 125_000_000
"""For all the caches and automata of the process together, by their own estimates."""
ENTRY_BYTES = 45
"""An entry of a table whose key and value are held elsewhere too."""
WORD_BYTES = 130
"""An entry that has a string or a small tuple of its own."""
_TEXT_BETWEEN_COUNTS = 100_000


class Cache(Protocol):
    def size(self) -> int:
        """Roughly the bytes that it holds."""

    def clear(self) -> None:
        """Forgets everything. That may cost time, but never changes a result."""


class Budget:
    """Keeps the total of many caches within `MOST_BYTES`, which their own limits could not.

    They are all cleared together, since each holds symbols or states that the others made.
    """

    def __init__(self) -> None:
        self._caches: WeakValueDictionary[int, Cache] = WeakValueDictionary()
        self._unchecked = 0

    def add(self, cache: Cache) -> None:
        self._caches[id(cache)] = cache

    def size(self) -> int:
        return sum(cache.size() for cache in self._living())

    def note_text(self, characters: int) -> None:
        """Call this between stories. Now and then it counts, and clears the caches if need be."""
        self._unchecked += characters
        if self._unchecked < _TEXT_BETWEEN_COUNTS:
            return
        self._unchecked = 0
        if self.size() > MOST_BYTES:
            for cache in self._living():
                cache.clear()
            # An automaton is full of cycles, and too old for the usual collections to reach.
            gc.collect()

    def _living(self) -> list[Cache]:
        # `valuerefs` copies in one step, so another thread may add a cache meanwhile.
        caches = (reference() for reference in self._caches.valuerefs())
        return [cache for cache in caches if cache is not None]


BUDGET = Budget()


class Memo(dict[K, V]):
    """Computes a missing value on first use. It starts afresh when full, and pickles empty."""

    __slots__ = ("__weakref__", "_compute", "_entry_bytes", "_limit")

    def __init__(
        self, compute: Callable[[K], V], limit: int = 100_000, entry_bytes: int = ENTRY_BYTES
    ) -> None:
        self._compute = compute
        self._limit = limit
        self._entry_bytes = entry_bytes

    def __missing__(self, key: K) -> V:
        if not self:
            BUDGET.add(self)
        elif len(self) >= self._limit:
            self.clear()
        value = self[key] = self._compute(key)
        return value

    def size(self) -> int:
        return len(self) * self._entry_bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo, (self._compute, self._limit, self._entry_bytes)


def word_memo(compute: Callable[[K], V], entry_bytes: int = WORD_BYTES) -> Memo[K, V]:
    """For words, of which there is no end. The common ones are soon back after it is cleared."""
    return Memo(compute, 43_000, entry_bytes)
