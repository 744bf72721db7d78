"""The domain phase: each rule's longest match through each item that its anchor accepts.

Matches may overlap. The automaton reads outward from the anchor, at most `REACH` items each way,
so the time is linear in the sentence, and a state holds only the rules for that one word.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from attrs import frozen

from cascade.engine.anchors import Anchor
from cascade.engine.automaton import MOST_ENTRIES, Automaton, Member, State
from cascade.engine.circuit import Circuit
from cascade.engine.items import Division, Item
from cascade.engine.pattern import One
from cascade.engine.steps import DEAD, Step, path, run, spans
from cascade.engine.symbols import EDGE
from cascade.engine.threads import Thread
from cascade.memo import Memo


class AnchoredRule(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def anchors(self) -> Sequence[Anchor]: ...
    @property
    def priority(self) -> int: ...


R = TypeVar("R", bound=AnchoredRule)


@frozen
class Match(Generic[R]):
    rule: R
    phrase: Item
    """The matched items, headed by the anchor."""


class _Way(NamedTuple):
    """An anchor by its number. Its sides go by their first threads, which many anchors share."""

    number: int
    left: Thread
    right: Thread


@frozen(eq=False)
class _Start:
    """Some ways, and the state that reads one side of them all."""

    ways: list[_Way]
    state: State


class ClausePhase(Generic[R]):
    def __init__(self, rules: Sequence[R], circuit: Circuit | None = None) -> None:
        self.rules = rules
        self._anchors = [(rule, anchor) for rule in rules for anchor in rule.anchors]
        self._circuit = circuit or Circuit(
            part for _, a in self._anchors for part in (a.left, One(a.test), a.right)
        )
        self._by_test: dict[int, list[int]] = {}
        for number, (_, anchor) in enumerate(self._anchors):
            self._by_test.setdefault(self._circuit.bits[anchor.test], []).append(number)
        self._tests = sum(self._by_test)
        self._reset()

    def __reduce__(self) -> tuple[Any, ...]:
        return ClausePhase, (self.rules, self._circuit)

    def _reset(self) -> None:
        self._leftward = Automaton(self._circuit, backward=True)
        self._rightward = Automaton(self._circuit)
        self._kinds = self._circuit.kinds(lambda kind: self._starts[kind.passed & self._tests])
        self._ways = Memo(self._way)
        self._starts = Memo(self._start)
        self._left_starts = Memo(self._left_start)

    def _way(self, number: int) -> _Way:
        _, anchor = self._anchors[number]
        left = self._leftward.threads.entry(anchor.left)
        return _Way(number, left, self._rightward.threads.entry(anchor.right))

    def _start(self, passed: int) -> _Start | None:
        if not passed:
            return None
        numbers = sorted(n for bit, each in self._by_test.items() if bit & passed for n in each)
        ways = [self._ways[number] for number in numbers]
        return _Start(ways, self._rightward.state(_members(way.right for way in ways)))

    def _left_start(self, matched: tuple[_Start, frozenset[Hashable]]) -> _Start:
        """Only the ways whose right side has matched are read leftward."""
        start, rights = matched
        ways = [way for way in start.ways if way.right in rights]
        return _Start(ways, self._leftward.state(_members(way.left for way in ways)))

    def matches(self, items: Sequence[Item]) -> Iterator[Match[R]]:
        if self._leftward.entries + self._rightward.entries > MOST_ENTRIES:
            self._reset()
        kind_of = self._kinds
        kinds = [kind_of[item.symbol] for item in items]
        kinds.append(kind_of[EDGE])
        for at, kind in enumerate(kinds):
            if kind.start is None or (step := kind.start.state[kinds[at + 1]]) is DEAD:
                continue
            # Most runs fail at their first or second item.
            if step.state is not None and not step.accepts and step.state[kinds[at + 2]] is DEAD:
                continue
            right = run(kind.start.state, kinds, at + 1, 1)
            if not (after := _lengths(right)):
                continue
            leftward = self._left_starts[kind.start, frozenset(after)]
            left = run(leftward.state, kinds, at - 1, -1)
            if not (before := _lengths(left)):
                continue
            found = [
                (way, before[way.left], after[way.right])
                for way in leftward.ways
                if way.left in before
            ]
            for way, back, forth in self._winners(found) if len(found) > 1 else found:
                yield self._match(way, items, at, left[: back + 1], right[: forth + 1])

    def _winners(self, found: list[tuple[_Way, int, int]]) -> list[tuple[_Way, int, int]]:
        """The longest anchor of each rule, among the matching rules of the highest priority."""
        rules = [self._anchors[way.number][0] for way, _, _ in found]
        top = max(rule.priority for rule in rules)
        best: dict[str, tuple[_Way, int, int]] = {}
        for rule, each in zip(rules, found, strict=True):
            if rule.priority == top:
                _, back, forth = best.setdefault(rule.name, each)
                if each[1] + each[2] > back + forth:
                    best[rule.name] = each
        return list(best.values())

    def _match(
        self, way: _Way, items: Sequence[Item], at: int, left: list[Step], right: list[Step]
    ) -> Match[R]:
        rule, anchor = self._anchors[way.number]
        taken = [thread.captures for thread in reversed(path(left, way.left))]
        head = len(taken)
        taken.append(anchor.captures)
        taken += [thread.captures for thread in path(right, way.right)]
        children = items[at - head : at + len(right)]
        division = Division(rule.name, head, spans(taken))
        phrase = Item(items[at].symbol, children[0].start, children[-1].end, children, division)
        return Match(rule, phrase)


def _members(entries: Iterable[Thread]) -> tuple[Member, ...]:
    return tuple([(entry, entry, False) for entry in dict.fromkeys(entries)])


def _lengths(steps: list[Step]) -> dict[Hashable, int]:
    """The longest match of each owner."""
    lengths = {}
    for length, step in enumerate(steps):
        for owner in step.accepts:
            lengths[owner] = length
    return lengths
