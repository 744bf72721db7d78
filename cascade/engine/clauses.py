"""Anchored rules: each rule's longest match through each item that its anchor accepts.

Domain rules, annotation rules and the patterns of guards are all matched this way.

Matches may overlap. The automaton reads outward from the anchor, at most `REACH` items each way,
so the time is linear in the sentence, and a state holds only the rules for that one word.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from attrs import define, frozen

from cascade.engine.anchors import Anchor
from cascade.engine.automaton import MOST_ENTRIES, Automaton, Member, State
from cascade.engine.circuit import Circuit, Kind
from cascade.engine.items import Division, Item
from cascade.engine.memo import Memo
from cascade.engine.pattern import One
from cascade.engine.steps import DEAD, REACH, Step, path, run, spans
from cascade.engine.symbols import EDGE
from cascade.engine.threads import Thread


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


_Extent: TypeAlias = tuple[Anchor, _Way, int, int]
"""How a rule matches, and how many items it takes before its anchor and after it."""
_IN_SIGHT = 2 * REACH + 1
"""How far from its anchor a rule can see: a whole side, and then a whole look."""


@define(eq=False, weakref_slot=False)
class Site(Generic[R]):
    """An anchor, and the rules that match through it. A match is built only when asked for."""

    _items: Sequence[Item]
    _at: int
    _extents: Mapping[R, _Extent]
    _left: list[Step]
    _right: list[Step]

    @property
    def anchor(self) -> Item:
        return self._items[self._at]

    @property
    def rules(self) -> Collection[R]:
        """In the order in which they are written."""
        return self._extents.keys()

    def match(self, rule: R) -> Match[R]:
        anchor, way, back, forth = self._extents[rule]
        taken = [thread.captures for thread in reversed(path(self._left[: back + 1], way.left))]
        taken.append(anchor.captures)
        taken += [thread.captures for thread in path(self._right[: forth + 1], way.right)]
        children = self._items[self._at - back : self._at + forth + 1]
        division = Division(rule.name, back, spans(taken))
        phrase = Item(self.anchor.symbol, children[0].start, children[-1].end, children, division)
        return Match(rule, phrase)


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
        """At each anchor, the matches of the rules that have the highest priority there."""
        for site in self.sites(items):
            top = max(rule.priority for rule in site.rules)
            yield from (site.match(rule) for rule in site.rules if rule.priority == top)

    def sites(self, items: Sequence[Item]) -> Iterator[Site[R]]:
        """Each item of a sentence at which some rule matches."""
        kinds = self._kinds_of(items)
        for at, kind in enumerate(kinds):
            if kind.start is None or (step := kind.start.state[kinds[at + 1]]) is DEAD:
                continue
            # Most runs fail at their first or second item.
            if step.state is not None and not step.accepts and step.state[kinds[at + 2]] is DEAD:
                continue
            if site := self._site(items, kinds, at):
                yield site

    def site_at(self, items: Sequence[Item], at: int) -> Site[R] | None:
        """The rules that match through one item. The time does not grow with the sentence."""
        if self._kinds[items[at].symbol].start is None:
            return None
        first = max(0, at - _IN_SIGHT)
        near = items[first : at + _IN_SIGHT + 1]
        return self._site(near, self._kinds_of(near), at - first)

    def _kinds_of(self, items: Sequence[Item]) -> list[Kind]:
        if self._leftward.entries + self._rightward.entries > MOST_ENTRIES:
            self._reset()
        kind_of = self._kinds
        kinds = [kind_of[item.symbol] for item in items]
        kinds.append(kind_of[EDGE])
        return kinds

    def _site(self, items: Sequence[Item], kinds: list[Kind], at: int) -> Site[R] | None:
        start = kinds[at].start
        right = run(start.state, kinds, at + 1, 1)
        if not (after := _lengths(right)):
            return None
        leftward = self._left_starts[start, frozenset(after)]
        left = run(leftward.state, kinds, at - 1, -1)
        if not (before := _lengths(left)):
            return None
        longest: dict[R, _Extent] = {}
        for way in leftward.ways:
            if way.left in before:
                rule, anchor = self._anchors[way.number]
                back, forth = before[way.left], after[way.right]
                known = longest.get(rule)
                if known is None or back + forth > known[2] + known[3]:
                    longest[rule] = anchor, way, back, forth
        return Site(items, at, longest, left, right)


def _members(entries: Iterable[Thread]) -> tuple[Member, ...]:
    return tuple([(entry, entry, False) for entry in dict.fromkeys(entries)])


def _lengths(steps: list[Step]) -> dict[Hashable, int]:
    """The longest match of each owner."""
    lengths = {}
    for length, step in enumerate(steps):
        for owner in step.accepts:
            lengths[owner] = length
    return lengths
