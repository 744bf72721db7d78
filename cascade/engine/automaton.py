"""A lazily built DFA over symbols.

Reading an item costs one dictionary look-up, whatever the number of rules. A state is an ordered
tuple of NFA threads, and a step remembers which thread each one came from, so the captures of a
match are read back from its steps with no search. A step that depends on look-ahead or
look-behind reads at most `REACH` more items.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeAlias

from attrs import define, field

from cascade.engine.pattern import Capture, Look, One, Pattern, Tags, Test, tags_tested
from cascade.engine.symbols import EDGE, Symbol
from cascade.engine.threads import Thread, Threads
from cascade.memo import Memo

REACH = 64
"""How many items a look, or either side of a domain rule, can cover."""
MOST_ENTRIES = 400_000

Edge: TypeAlias = tuple[int, Thread, frozenset[Look], bool]
"""The parent thread, the next one, the looks between, and whether the parent is in a gap."""


@define(eq=False)
class Step:
    """What reading one item does."""

    state: State | None = None
    accepts: dict[Hashable, int] = field(factory=dict)
    """The owners that matched just before the item, best first, each with its last thread."""
    threads: tuple[Thread, ...] = ()
    """The threads that took the item."""
    parents: tuple[int, ...] = ()
    fork: Fork | None = None
    """If set, the real step depends on the neighbouring items."""


DEAD = Step()


class State(dict[Symbol, Step]):
    __slots__ = ("_automaton", "_by_tags", "_ends", "_tested", "_tests")
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, automaton: Automaton, threads: Iterable[Thread]) -> None:
        self._automaton = automaton
        self._by_tags: dict[Tags | None, Step] = {}
        self._tests: dict[Test, list[tuple[int, Edge]]] = {}
        self._ends: list[tuple[int, Edge]] = []
        moves = automaton.threads.moves
        rank = 0
        for parent, last in enumerate(threads):
            assert last.rest is not None
            after_gap = isinstance(last.pattern, One) and last.pattern.gap
            for thread, looks in moves(last.rest):
                rank += 1
                one = thread.pattern
                group = self._tests.setdefault(one.test, []) if isinstance(one, One) else self._ends
                group.append((rank, (parent, thread, looks, after_gap)))
        self._tested: Tags = frozenset().union(*map(tags_tested, self._tests))

    def __missing__(self, symbol: Symbol) -> Step:
        # Symbols that agree on the tags that this state tests share a step.
        tags = None if symbol is EDGE else symbol.tags & self._tested
        if (step := self._by_tags.get(tags)) is None:
            ranked = self._ends.copy()
            if tags is not None:
                for test, edges in self._tests.items():
                    if test.passes(tags):
                        ranked += edges
            ranked.sort()
            step = self._by_tags[tags] = self._automaton.step_or_fork([e for _, e in ranked])
        self._automaton.entries += 1
        self[symbol] = step
        return step


class Fork:
    """Chooses a step by the looks that hold at a boundary between items."""

    def __init__(self, automaton: Automaton, edges: list[Edge]) -> None:
        self._automaton = automaton
        self._edges = edges
        looks = list(dict.fromkeys(look for _, _, looks, _ in edges for look in looks))
        self._ahead = automaton.context([look for look in looks if not look.behind], behind=False)
        self._behind = automaton.context([look for look in looks if look.behind], behind=True)
        self._steps = Memo(self._step)

    def decide(self, symbols: Sequence[Symbol], boundary: int) -> Step:
        seen: list[Step] = []
        # Most looks fail on their first item, and that needs no run.
        if self._ahead is not None and self._ahead[symbols[boundary]] is not DEAD:
            seen = run(self._ahead, symbols, boundary, 1)
        if self._behind is not None and self._behind[symbols[boundary - 1]] is not DEAD:
            seen += run(self._behind, symbols, boundary - 1, -1)
        return self._steps[tuple(seen)]

    def _step(self, seen: tuple[Step, ...]) -> Step:
        self._automaton.entries += 1
        found = {look for step in seen for look in step.accepts}
        edges = [e for e in self._edges if all((look in found) != look.negated for look in e[2])]
        return self._automaton.step(edges)


class Automaton:
    """The states for one direction of reading."""

    def __init__(self, *, backward: bool = False) -> None:
        self.threads = Threads(backward=backward)
        self.entries = 0
        """The size of the tables. Past `MOST_ENTRIES`, the owner starts a new automaton."""
        self._states: dict[tuple[Thread, ...], State] = {}
        self._looks: dict[Look, Thread] = {}
        self._opposite: Automaton | None = None

    def state(self, threads: tuple[Thread, ...]) -> State:
        """The state after `threads` have each taken an item."""
        if (state := self._states.get(threads)) is None:
            state = self._states[threads] = State(self, threads)
            self.entries += len(threads)
        return state

    def entry(self, owner: Hashable, pattern: Pattern) -> Thread:
        """A thread that stands just before a whole pattern."""
        return Thread(owner, rest=self.threads.push(pattern, 0, (), Thread(owner)))

    def step_or_fork(self, edges: list[Edge]) -> Step:
        if any(looks for _, _, looks, _ in edges):
            return Step(fork=Fork(self, edges))
        return self.step(edges)

    def step(self, edges: list[Edge]) -> Step:
        accepts: dict[Hashable, int] = {}
        taken: dict[Thread, int] = {}
        for parent, thread, _, _ in edges:
            if thread.rest is None:
                accepts.setdefault(thread.owner, parent)
        for parent, thread, _, after_gap in edges:
            if thread.rest is not None and not (after_gap and thread.owner in accepts):
                taken.setdefault(thread, parent)
        if not accepts and not taken:
            return DEAD
        threads = tuple(taken)
        return Step(self.state(threads) if taken else None, accepts, threads, tuple(taken.values()))

    def context(self, looks: list[Look], *, behind: bool) -> State | None:
        """The state that matches all these looks at once."""
        if not looks:
            return None
        if behind != self.threads.backward:
            self._opposite = self._opposite or Automaton(backward=behind)
            return self._opposite.context(looks, behind=behind)
        for look in looks:
            if look not in self._looks:
                self._looks[look] = self.entry(look, look.body)
        return self.state(tuple(self._looks[look] for look in looks))


def run(state: State | None, symbols: Sequence[Symbol], index: int, direction: int) -> list[Step]:
    """The steps from `index` on. `symbols` ends with `EDGE`, which is thus also at index -1."""
    steps: list[Step] = []
    stop = index + direction * (REACH + 1)
    while state is not None and index != stop:
        step = state[symbols[index]]
        if step.fork is not None:
            step = step.fork.decide(symbols, index + (direction < 0))
        steps.append(step)
        state = step.state
        index += direction
    return steps


def path(steps: Sequence[Step], owner: Hashable) -> list[Thread]:
    """The thread that took each item, for the match of `owner` that the last step accepts."""
    at = steps[-1].accepts[owner]
    threads = []
    for step in reversed(steps[:-1]):
        threads.append(step.threads[at])
        at = step.parents[at]
    return threads[::-1]


def spans(taken: Iterable[tuple[Capture, ...]]) -> dict[str, list[tuple[int, int]]]:
    """Each capture's ranges of items, from the captures that enclose each item."""
    found: dict[str, list[tuple[int, int]]] = {}
    previous: list[Capture] = []
    for index, captures in enumerate(taken):
        for capture in captures:
            ranges = found.setdefault(capture.name, [])
            if ranges and ranges[-1][1] > index:
                continue
            if (capture.whole or capture) in previous and not capture.each:
                ranges[-1] = (ranges[-1][0], index + 1)
            else:
                ranges.append((index, index + 1))
        previous = [capture.whole or capture for capture in captures]
    return found
