"""Symbols: all that a rule can test about an item. The automata see nothing else."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TypeAlias

from attrs import frozen

from cascade.engine.memo import Memo
from cascade.engine.pattern import Tags, Test

Readings: TypeAlias = frozenset[Tags]


@frozen(eq=False)
class Symbol:
    tags: Tags
    """The common tags, and those of every reading."""
    common: Tags = frozenset()
    readings: Readings = frozenset()
    """One set of tags for each part of speech that the word may be."""


EDGE = Symbol(frozenset())
"""Stands beyond both ends of a sentence, and passes no test."""


@frozen
class Hierarchy:
    ancestors: Mapping[str, Tags]
    """For each declared tag: itself and all that it implies."""
    rivals: Mapping[str, Tags]
    """For a value of a feature: the other values, and all that implies them."""

    def implied(self, tags: Iterable[str]) -> Tags:
        return frozenset().union(*(self.ancestors.get(tag, (tag,)) for tag in tags))

    def displaced(self, tags: Tags) -> Tags:
        return frozenset().union(*(self.rivals.get(tag, ()) for tag in tags)) - tags


class Alphabet:
    """Makes symbols, one object for each content, so that tables can be keyed by identity."""

    def __init__(self, hierarchy: Hierarchy) -> None:
        self.hierarchy = hierarchy
        self._symbols = Memo(self._symbol, entry_bytes=1_200)
        self._readings: Memo[Readings, tuple[Readings, Tags]] = Memo(_with_union, entry_bytes=900)
        self._changes = Memo(self._change)

    def symbol(self, common: Tags, readings: Readings = frozenset()) -> Symbol:
        # Far fewer sets of readings than symbols exist, so each is kept once.
        return self._symbols[common, self._readings[readings][0]]

    def _symbol(self, content: tuple[Tags, Readings]) -> Symbol:
        common, readings = content
        return Symbol(common | self._readings[readings][1] if readings else common, *content)

    def derive(self, head: Symbol, given: Tags, tested: Tags = frozenset()) -> Symbol:
        """The symbol of a phrase: its head's, in the readings that the rule asked for."""
        given, displaced = self._changes[given]
        asked = [reading for reading in head.readings if not reading.isdisjoint(tested)]
        kept = asked or head.readings
        readings = frozenset([r if r.isdisjoint(displaced) else r - displaced for r in kept])
        return self.symbol(head.common - displaced | given, readings)

    def _change(self, given: Tags) -> tuple[Tags, Tags]:
        implied = self.hierarchy.implied(given)
        return implied, self.hierarchy.displaced(implied)


def _with_union(readings: Readings) -> tuple[Readings, Tags]:
    return readings, frozenset().union(*readings)


class Verdicts(Memo[Symbol, bool]):
    """Which symbols pass a test."""

    def __init__(self, test: Test) -> None:
        super().__init__(partial(_passes, test), 10_000)
        self.test = test

    def __reduce__(self) -> tuple[type[Verdicts], tuple[Test]]:
        return Verdicts, (self.test,)


def _passes(test: Test, symbol: Symbol) -> bool:
    return test.passes(symbol.tags)
