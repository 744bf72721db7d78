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
from cascade.engine.automaton import MOST_ENTRIES, Automaton, State
from cascade.engine.circuit import Circuit, SymbolClass
from cascade.engine.items import Division, Item
from cascade.engine.memo import BUDGET, Memo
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


class _Branch(NamedTuple):
    """An anchor's number, and the first thread of each side. Many anchors share a thread."""

    number: int
    left: Thread
    right: Thread


@frozen(eq=False)
class _Start:
    """Some branches, and the state that starts to match one side of all of them at once."""

    branches: list[_Branch]
    state: State


_Extent: TypeAlias = tuple[Anchor, _Branch, int, int]
"""How a rule matches, and how many items it takes before its anchor and after it."""
_FURTHEST_READ = 2 * REACH + 1
"""How far from its anchor a rule can read: the longest side, and then the longest look."""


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
        anchor, branch, back, forth = self._extents[rule]
        taken = [thread.captures for thread in reversed(path(self._left[: back + 1], branch.left))]
        taken.append(anchor.captures)
        taken += [thread.captures for thread in path(self._right[: forth + 1], branch.right)]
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
        self.clear()
        BUDGET.add(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return ClausePhase, (self.rules, self._circuit)

    def size(self) -> int:
        return self._leftward.size() + self._rightward.size()

    def clear(self) -> None:
        self._leftward = Automaton(self._circuit, backward=True)
        self._rightward = Automaton(self._circuit)
        self._classes = self._circuit.classes(
            lambda symbol_class: self._starts[symbol_class.passed & self._tests]
        )
        self._branches = Memo(self._branch)
        self._starts = Memo(self._start, entry_bytes=500)
        self._left_starts = Memo(self._left_start, entry_bytes=800)

    def _branch(self, number: int) -> _Branch:
        _, anchor = self._anchors[number]
        left = self._leftward.threads.entry(anchor.left)
        return _Branch(number, left, self._rightward.threads.entry(anchor.right))

    def _start(self, passed: int) -> _Start | None:
        if not passed:
            return None
        numbers = sorted(n for bit, each in self._by_test.items() if bit & passed for n in each)
        branches = [self._branches[number] for number in numbers]
        return _Start(branches, _state(self._rightward, [branch.right for branch in branches]))

    def _left_start(self, matched: tuple[_Start, frozenset[Hashable]]) -> _Start:
        """Only the branches whose right side has matched are read leftward."""
        start, rights = matched
        branches = [branch for branch in start.branches if branch.right in rights]
        return _Start(branches, _state(self._leftward, [branch.left for branch in branches]))

    def matches(self, items: Sequence[Item]) -> Iterator[Match[R]]:
        """At each anchor, the matches of the rules that have the highest priority there."""
        for site in self.sites(items):
            top = max(rule.priority for rule in site.rules)
            yield from (site.match(rule) for rule in site.rules if rule.priority == top)

    def sites(self, items: Sequence[Item]) -> Iterator[Site[R]]:
        """Each item of a sentence at which some rule matches."""
        classes = self._classes_of(items)
        for at, symbol_class in enumerate(classes):
            if (
                symbol_class.start is None
                or (step := symbol_class.start.state[classes[at + 1]]) is DEAD
            ):
                continue
            # Most runs fail at their first or second item.
            if step.state is not None and not step.accepts and step.state[classes[at + 2]] is DEAD:
                continue
            if site := self._site(items, classes, at):
                yield site

    def site_at(self, items: Sequence[Item], at: int) -> Site[R] | None:
        """The rules that match through one item. The time does not grow with the sentence."""
        if self._classes[items[at].symbol].start is None:
            return None
        first = max(0, at - _FURTHEST_READ)
        near = items[first : at + _FURTHEST_READ + 1]
        return self._site(near, self._classes_of(near), at - first)

    def _classes_of(self, items: Sequence[Item]) -> list[SymbolClass]:
        if self._leftward.entries + self._rightward.entries > MOST_ENTRIES:
            self.clear()
        class_of = self._classes
        classes = [class_of[item.symbol] for item in items]
        classes.append(class_of[EDGE])
        return classes

    def _site(self, items: Sequence[Item], classes: list[SymbolClass], at: int) -> Site[R] | None:
        start = classes[at].start
        right = run(start.state, classes, at + 1, 1)
        if not (after := _lengths(right)):
            return None
        leftward = self._left_starts[start, frozenset(after)]
        left = run(leftward.state, classes, at - 1, -1)
        if not (before := _lengths(left)):
            return None
        longest: dict[R, _Extent] = {}
        for branch in leftward.branches:
            if branch.left in before:
                rule, anchor = self._anchors[branch.number]
                back, forth = before[branch.left], after[branch.right]
                known = longest.get(rule)
                if known is None or back + forth > known[2] + known[3]:
                    longest[rule] = anchor, branch, back, forth
        return Site(items, at, longest, left, right)


def _state(automaton: Automaton, entries: Iterable[Thread]) -> State:
    """The state in which each of these threads is its own owner."""
    return automaton.state(tuple([automaton.member(each, each) for each in dict.fromkeys(entries)]))


def _lengths(steps: list[Step]) -> dict[Hashable, int]:
    """The longest match of each owner."""
    lengths = {}
    for length, step in enumerate(steps):
        for owner in step.accepts:
            lengths[owner] = length
    return lengths
