"""A lazily built DFA over classes of symbols.

Reading an item costs one dictionary look-up, whatever the number of rules. A state is an ordered
tuple of NFA threads, and a step remembers which thread each one came from, so the captures of a
match are read back from its steps with no search. A step that depends on look-ahead or
look-behind reads at most `REACH` more items, at two look-ups for each.

States and steps are made when a text first needs them, so a large grammar starts quickly, and pays
instead with a slower first few sentences. `docs/engine.md` follows one sentence through it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import TypeAlias, cast

from cascade.engine.circuit import END, Circuit, SymbolClass
from cascade.engine.pattern import Look, One, Pattern
from cascade.engine.steps import DEAD, REACH, Step, forking
from cascade.engine.threads import Looks, Move, Thread, Threads

MOST_ENTRIES = 400_000

Member: TypeAlias = tuple[Hashable, Thread, bool]
"""A thread in a state: its owner (a rule or look), the thread, and whether it is in a gap."""
Edge: TypeAlias = tuple[int, Member, Move]
"""A member's place in its state, the member, and one of its moves."""


class State(dict[SymbolClass, Step]):
    """A DFA state. As a dictionary it is its own transition table, which fills itself on a miss."""

    __slots__ = ("_automaton", "_members", "_steps", "tests")
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, automaton: Automaton, members: tuple[Member, ...]) -> None:
        self._automaton = automaton
        self._members = members
        self._steps: dict[int, Step] = {}
        self.tests = 0
        for _, thread, _ in members:
            if thread.moves is None:
                automaton.threads.explore(thread)
            self.tests |= thread.tests

    def __missing__(self, symbol_class: SymbolClass) -> Step:
        step = self.step(symbol_class.passed & self.tests)
        while (fork := step.fork) is not None and fork.offset == 0:
            step = fork[fork.state[symbol_class]]
        self._automaton.entries += 1
        self[symbol_class] = step
        return step

    def step(self, passed: int) -> Step:
        """The step for an item that passes just these of the state's tests."""
        if (step := self._steps.get(passed)) is None:
            edges = [
                (parent, member, move)
                for parent, member in enumerate(self._members)
                if member[1].tests & passed
                for move in member[1].moves or ()
                if move[0] & passed
            ]
            step = self._steps[passed] = self._automaton.step_or_fork(edges) if edges else DEAD
        return step


class Automaton:
    """The states for one direction of reading."""

    def __init__(self, circuit: Circuit, *, backward: bool = False) -> None:
        self.threads = Threads(circuit, backward=backward)
        self.entries = 0
        """The size of the tables. Past `MOST_ENTRIES`, the owner starts a new automaton."""
        self._states: dict[tuple[Member, ...], State] = {}
        self._opposite: Automaton | None = None

    def start(self, patterns: Iterable[tuple[Hashable, Pattern]]) -> State:
        """The state that matches all these patterns at once, each for its owner."""
        return self.state(tuple([(o, self.threads.entry(each), False) for o, each in patterns]))

    def state(self, members: tuple[Member, ...]) -> State:
        if (state := self._states.get(members)) is None:
            state = self._states[members] = State(self, members)
            self.entries += len(members)
        return state

    def step_or_fork(self, edges: list[Edge]) -> Step:
        """The step along some edges, or a fork if look-around must first choose among them."""
        if looks := [look for _, _, move in edges for look in move[2]]:
            return _Decision(self, edges, dict.fromkeys(looks)).first()
        return self.step(edges)

    def step(self, edges: list[Edge]) -> Step:
        """The step along some edges, which are in order of preference."""
        if not edges:
            return DEAD
        accepts: dict[Hashable, int] = {}
        for parent, member, move in edges:
            if move[0] == END:
                accepts.setdefault(member[0], parent)
        taken: dict[Member, tuple[Thread, int]] = {}
        for parent, (owner, _, after_gap), (_, thread, _) in edges:
            if thread.rest is not None and not (after_gap and owner in accepts):
                gap = cast(One, thread.pattern).gap
                taken.setdefault((owner, thread.rest, gap), (thread, parent))
        if not taken:
            return Step(None, accepts)
        threads, parents = zip(*taken.values(), strict=True)
        return Step(self.state(tuple(taken)), accepts or DEAD.accepts, threads, parents)

    def context(self, looks: list[Look]) -> State:
        """The state that matches these looks at once. All look ahead, or all look behind."""
        if looks[0].behind != self.threads.backward:
            self._opposite = self._opposite or Automaton(
                self.threads.circuit, backward=looks[0].behind
            )
            return self._opposite.context(looks)
        return self.start([(look, look.body) for look in looks])


class _Decision:
    """Builds the forks that test look-around between two items: first ahead, then behind."""

    def __init__(self, automaton: Automaton, edges: list[Edge], looks: Iterable[Look]) -> None:
        self._automaton = automaton
        self._edges = edges
        self._sides = [[look for look in looks if look.behind == side] for side in (False, True)]
        self._made: dict[tuple[int, State | None, int, Looks], Step] = {}

    def first(self) -> Step:
        return self._begin(0, frozenset())

    def _begin(self, side: int, found: Looks) -> Step:
        if side == len(self._sides):
            return self._automaton.step(
                [e for e in self._edges if all((k in found) != k.negated for k in e[2][2])]
            )
        if not self._sides[side]:
            return self._begin(side + 1, found)
        return self._read(side, self._automaton.context(self._sides[side]), 0, found)

    def _read(self, side: int, state: State, distance: int, found: Looks) -> Step:
        # Looks start from the boundary between the item being read and the one read before it.
        offset = self._automaton.threads.backward + (~distance if side else distance)
        choose = partial(_once_decided, partial(self._go_on, side, distance + 1, found), offset)
        # A state that takes no item does the same whatever comes next.
        return choose(state.step(END)) if state.tests == END else forking(state, offset, choose)

    def _go_on(self, side: int, distance: int, found: Looks, seen: Step) -> Step:
        self._automaton.entries += 1
        found = found.union(cast(Iterable[Look], seen.accepts))
        state = cast(State | None, seen.state)
        if state is None or distance > REACH or found.issuperset(self._sides[side]):
            state, distance = None, 0
        key = (side, state, distance, found)
        if key not in self._made:
            self._made[key] = (
                self._begin(side + 1, found)
                if state is None
                else self._read(side, state, distance, found)
            )
        return self._made[key]


def _once_decided(then: Callable[[Step], Step], offset: int, step: Step) -> Step:
    """Apply `then` to a step that is taken at `offset`, once it is known which step that is.

    If one look-around contains another, the step is itself a fork. The result is then a fork too,
    which reads the inner look's items before it applies `then`.
    """
    fork = step.fork
    if fork is None:
        return then(step)
    return forking(
        fork.state, offset + fork.offset, lambda seen: _once_decided(then, offset, fork[seen])
    )
