"""The NFA. Its states are places in a pattern, made only when a text reaches them."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TypeAlias

from attrs import define

from cascade.engine.pattern import Capture, Choice, Look, One, Pattern, Repeat, Sequence

Captures: TypeAlias = tuple[Capture, ...]
Move: TypeAlias = "tuple[Thread, frozenset[Look]]"


@define(eq=False)
class Thread:
    """What is left to match: `pattern` from its `index`th part or repetition, then `rest`."""

    owner: Hashable
    """What has matched when nothing is left."""
    pattern: Pattern | None = None
    index: int = 0
    captures: Captures = ()
    rest: Thread | None = None
    moves: tuple[Move, ...] | None = None


class Threads:
    """The threads that read in one direction. Equal threads are one object."""

    def __init__(self, *, backward: bool) -> None:
        self.backward = backward
        self._known: dict[tuple[Pattern, int, Captures, Thread], Thread] = {}

    def push(self, pattern: Pattern, index: int, captures: Captures, rest: Thread) -> Thread:
        key = (pattern, index, captures, rest)
        if (thread := self._known.get(key)) is None:
            thread = self._known[key] = Thread(rest.owner, *key)
        return thread

    def moves(self, thread: Thread) -> tuple[Move, ...]:
        """The item tests and the end that can come next, best first, with the looks on the way."""
        if thread.moves is None:
            found: list[Move] = []
            seen: set[Move] = set()
            pending: list[Move] = [(thread, frozenset())]
            while pending:
                at, looks = move = pending.pop()
                if move in seen:
                    continue
                seen.add(move)
                if at.rest is None or isinstance(at.pattern, One):
                    found.append(move)
                elif isinstance(at.pattern, Look):
                    pending.append((at.rest, looks | {at.pattern}))
                else:
                    pending += [(option, looks) for option in self._options(at, at.rest)][::-1]
            thread.moves = tuple(found)
        return thread.moves

    def _options(self, at: Thread, rest: Thread) -> Iterator[Thread]:
        pattern, index, captures = at.pattern, at.index, at.captures
        if isinstance(pattern, Sequence):
            if index == len(pattern.parts):
                yield rest
            else:
                part = pattern.parts[~index if self.backward else index]
                yield self.push(part, 0, captures, self.push(pattern, index + 1, captures, rest))
        elif isinstance(pattern, Choice):
            for part in pattern.parts:
                yield self.push(part, 0, captures, rest)
        elif isinstance(pattern, Capture):
            yield self.push(pattern.body, 0, (*captures, pattern), rest)
        elif isinstance(pattern, Repeat):
            lazy = isinstance(pattern.body, One) and pattern.body.gap
            if lazy and index >= pattern.least:
                yield rest
            if pattern.most is None or index < pattern.most:
                again = self.repeated(pattern, index + 1, captures, rest)
                yield self.push(pattern.body, 0, captures, again)
            if index >= pattern.least:
                yield rest

    def repeated(self, pattern: Repeat, count: int, captures: Captures, rest: Thread) -> Thread:
        # With no upper bound, counting past the lower one would make endless new threads.
        count = min(count, pattern.least) if pattern.most is None else count
        return self.push(pattern, count, captures, rest)
