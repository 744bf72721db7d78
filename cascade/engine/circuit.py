"""All the tests of a phase, worked out at once in the bits of one integer.

Each `And` and `Or` owns a field that holds its operands' bits, with its own bit just above. Adding
a field of ones to the operands carries into that bit if any is set, so one addition settles all
the tests of one height.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import define

from cascade.engine import pattern as p
from cascade.engine.memo import Memo
from cascade.engine.symbols import EDGE, Symbol

END = 1
"""The bit for the end of a pattern, which needs no item. Every symbol has it, even `EDGE`."""


@define(eq=False, weakref_slot=False)
class SymbolClass:
    """An equivalence class of symbols. They pass the same tests, so share their transitions."""

    passed: int
    """One bit for each test that they pass."""
    start: Any = None
    """How the phase starts to match at such an item, if it can."""


@define
class _Level:
    """Masks for all the `And` and `Or` tests at one height of nesting."""

    operands: int = 0
    flipped: int = 0
    ones: int = 0
    results: int = 0


class Circuit:
    def __init__(self, patterns: Iterable[p.Pattern]) -> None:
        self.bits: dict[p.Test, int] = {}
        self._by_tag: dict[str, int] = {}
        self._levels: list[_Level] = []
        self._flipped = 0
        self._next = END << 1
        for test in _tests_in(patterns):
            self.bits[test], flipped, _ = self._lay_out(test)
            self._flipped |= self.bits[test] * flipped
        self._results = sum(self.bits.values())

    def classes(self, start: Callable[[SymbolClass], object]) -> Mapping[Symbol, SymbolClass]:
        """A table that gives each symbol its class."""

        def new(passed: int) -> SymbolClass:
            symbol_class = SymbolClass(passed)
            symbol_class.start = start(symbol_class)
            return symbol_class

        by_tests = Memo(new)
        return Memo(lambda symbol: by_tests[self._passed(symbol)])

    def _passed(self, symbol: Symbol) -> int:
        """The bits of the tests that a symbol passes."""
        if symbol is EDGE:
            return END
        bits = 0
        for mask in filter(None, map(self._by_tag.get, symbol.tags)):
            bits |= mask
        for level in self._levels:
            bits |= (((bits ^ level.flipped) & level.operands) + level.ones) & level.results
        return (bits ^ self._flipped) & self._results | END

    def _lay_out(self, test: p.Test) -> tuple[int, bool, int]:
        """Give a test its bits. Returns its own bit, whether that is inverted, and its height."""
        if isinstance(test, p.Not):
            bit, flipped, height = self._lay_out(test.test)
            return bit, not flipped, height
        lowest = self._next
        operands = [] if isinstance(test, p.OneOf) else list(map(self._lay_out, test.tests))
        bit = self._next
        self._next <<= 1
        if isinstance(test, p.OneOf):
            for tag in test.tags:
                self._by_tag[tag] = self._by_tag.get(tag, 0) | bit
            return bit, False, 0
        # An `And` is computed as the negation of an `Or` of its negated operands.
        is_and = isinstance(test, p.And)
        height = max((height for _, _, height in operands), default=0)
        if height == len(self._levels):
            self._levels.append(_Level())
        level = self._levels[height]
        for operand, flipped, _ in operands:
            level.operands |= operand
            level.flipped |= operand * (flipped != is_and)
        level.ones |= bit - lowest
        level.results |= bit
        return bit, is_and, height + 1


def _tests_in(patterns: Iterable[p.Pattern]) -> dict[p.Test, None]:
    tests: dict[p.Test, None] = {}
    seen: set[p.Pattern] = set()
    pending = list(patterns)
    for pattern in pending:
        if pattern not in seen:
            seen.add(pattern)
            if isinstance(pattern, p.One):
                tests[pattern.test] = None
            elif isinstance(pattern, p.Sequence | p.Choice):
                pending += pattern.parts
            else:
                pending.append(pattern.body)
    return tests
