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
from cascade.engine.memo import ENTRY_BYTES, Memo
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
        """Each test's bit in `SymbolClass.passed`. They are adjacent, so that masks are short."""
        self._places: list[int] = []
        """Where the circuit leaves each test's result."""
        self._by_tag: dict[str, int] = {}
        self._levels: list[_Level] = []
        self._flipped = self._results = 0
        self._next = 1
        for test in _tests_in(patterns):
            bit, flipped, _ = self._lay_out(test)
            self._flipped |= bit * flipped
            self._results |= bit
            self._places.append(bit.bit_length() - 1)
            self.bits[test] = END << len(self._places)

    def classes(self, start: Callable[[SymbolClass], object]) -> Mapping[Symbol, SymbolClass]:
        """A table that gives each symbol its class."""

        def new(passed: int) -> SymbolClass:
            symbol_class = SymbolClass(passed)
            symbol_class.start = start(symbol_class)
            return symbol_class

        def class_of(symbol: Symbol) -> SymbolClass:
            if symbol is EDGE:
                return by_tests[END]
            inputs = 0
            for tag in tested & symbol.tags:
                inputs |= by_tag[tag]
            return by_inputs[inputs]

        by_tag, tested = self._by_tag, frozenset(self._by_tag)
        size = 2 * ENTRY_BYTES + self._next.bit_length() // 8
        by_tests = Memo(new, entry_bytes=160)
        by_results = Memo[int, SymbolClass](
            lambda results: by_tests[self._packed(results)], 2_000, size
        )
        by_inputs = Memo[int, SymbolClass](
            lambda inputs: by_results[self._evaluate(inputs)], 2_000, size
        )
        return Memo(class_of)

    def _evaluate(self, bits: int) -> int:
        """The results of all the tests, from those of the tests for plain tags."""
        for level in self._levels:
            bits |= (((bits ^ level.flipped) & level.operands) + level.ones) & level.results
        return (bits ^ self._flipped) & self._results

    def _packed(self, results: int) -> int:
        """The results, each moved to its test's place in `bits`."""
        digits = bin(results | self._next)[::-1]
        return int("".join([digits[place] for place in reversed(self._places)]) + "1", 2)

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
