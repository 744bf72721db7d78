"""The NFA. Its states are places in a pattern, made only when a text reaches them."""

from __future__ import annotations

from itertools import count
from typing import TypeAlias

from attrs import define

from cascade.engine.circuit import END, Circuit
from cascade.engine.pattern import Capture, Choice, Look, One, Pattern, Repeat, Sequence

Captures: TypeAlias = tuple[Capture, ...]
Looks: TypeAlias = int
"""A set of looks, as the bits that `Threads.look_bit` gives them."""
Move: TypeAlias = "tuple[int, Thread, Looks]"
"""The bit of the next item's test, the thread that takes the item, and looks that must hold."""


@define(eq=False, weakref_slot=False)
class Thread:
    """What is left to match: `pattern` from its `index`th repetition, then `rest`.

    It names no rule, so patterns that end alike share their last threads.
    """

    pattern: Pattern | None = None
    index: int = 0
    captures: Captures = ()
    rest: Thread | None = None
    moves: tuple[Move, ...] | None = None
    tests: int = 0
    """The bits of its moves."""
    looks: Looks = 0
    """The looks of its moves."""


class Threads:
    """The threads that read in one direction. Equal threads are one object."""

    def __init__(self, circuit: Circuit, *, backward: bool) -> None:
        self.circuit = circuit
        self.backward = backward
        self._end = Thread()
        self._known: dict[tuple[Pattern, int, Captures, Thread], Thread] = {}
        self._look_bits: dict[Look, int] = {}
        self._next_look = count()
        self.looks: dict[int, Look] = {}
        """The looks that have been reached, by their bits."""

    def look_bit(self, look: Look) -> Looks:
        if look not in self._look_bits:
            bit = 1 << next(self._next_look)
            self.looks[bit] = look
            self._look_bits.setdefault(look, bit)
        return self._look_bits[look]

    def entry(self, pattern: Pattern) -> Thread:
        """The thread that stands just before a whole pattern."""
        return self._push(pattern, (), self._end)

    def explore(self, thread: Thread) -> None:
        """Gives a thread its moves: the item tests and the end that can come next, best first."""
        found: list[Move] = []
        seen: set[tuple[Thread, Looks]] = set()
        pending = [(thread, 0)]
        while pending:
            at, looks = place = pending.pop()
            if place in seen:
                continue
            seen.add(place)
            pattern, rest = at.pattern, at.rest
            if rest is None:
                found.append((END, at, looks))
            elif isinstance(pattern, One):
                found.append((self.circuit.bits[pattern.test], at, looks))
            elif isinstance(pattern, Look):
                pending.append((rest, looks | self.look_bit(pattern)))
            elif isinstance(pattern, Choice):
                for part in reversed(pattern.parts):
                    pending.append((self._push(part, at.captures, rest), looks))
            elif isinstance(pattern, Repeat):
                for option in reversed(self._rounds(pattern, at, rest)):
                    pending.append((option, looks))
        for bit, _, looks in found:
            thread.tests |= bit
            thread.looks |= looks
        thread.moves = tuple(found)

    def _rounds(self, pattern: Repeat, at: Thread, rest: Thread) -> list[Thread]:
        """The threads that repeat the body again and that leave the repeat, best first."""
        rounds, body = at.index + 1, pattern.body
        if rounds == pattern.most:
            again = rest
        else:
            # With no upper bound, counting past the lower one would make endless new threads.
            index = min(rounds, pattern.least) if pattern.most is None else rounds
            again = self._thread(pattern, index, at.captures, rest)
        more = self._push(body, at.captures, again)
        if at.index < pattern.least:
            return [more]
        return [rest, more] if isinstance(body, One) and body.gap else [more, rest]

    def _push(self, pattern: Pattern, captures: Captures, rest: Thread) -> Thread:
        """Sequences and captures are taken apart here, and have no threads of their own."""
        pending = [(pattern, captures)]
        while pending:
            pattern, captures = pending.pop()
            if isinstance(pattern, Sequence):
                for part in reversed(pattern.parts) if self.backward else pattern.parts:
                    pending.append((part, captures))
            elif isinstance(pattern, Capture):
                pending.append((pattern.body, (*captures, pattern)))
            else:
                rest = self._thread(pattern, 0, captures, rest)
        return rest

    def _thread(self, pattern: Pattern, index: int, captures: Captures, rest: Thread) -> Thread:
        key = (pattern, index, captures, rest)
        if (thread := self._known.get(key)) is None:
            thread = self._known[key] = Thread(pattern, index, captures, rest)
        return thread
