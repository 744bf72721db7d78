"""A lazily built DFA over classes of symbols.

Reading an item costs one dictionary look-up, whatever the number of rules. A state is an ordered
tuple of NFA threads, and a step remembers which thread each one came from, so the captures of a
match are read back from its steps with no search. A step that depends on look-ahead or
look-behind reads at most `REACH` more items, at two look-ups for each.

States and steps are made when a text first needs them, so a large grammar starts quickly, and pays
instead with a slower first few sentences. `docs/engine.md` follows one sentence through it.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import Any, TypeAlias

from attrs import define

from cascade.engine.circuit import END, Circuit, SymbolClass
from cascade.engine.memo import ENTRY_BYTES
from cascade.engine.pattern import Look, One, Pattern
from cascade.engine.steps import DEAD, REACH, Fork, Step, Table
from cascade.engine.threads import Looks, Thread, Threads

MOST_ENTRIES = 2_000_000
_MEMBER, _STATE, _STEP, _FORK = 14, 12, 6, 10
"""The memory that each of these takes, counted in entries of a table."""


@define(eq=False, weakref_slot=False)
class Member:
    """A thread in a state. Equal members are one object."""

    owner: Hashable
    """A rule or a look."""
    thread: Thread
    in_gap: bool
    tests: int
    """The bits of the thread's moves."""
    successors: dict[Thread, Member]
    """What it has become, by the thread that took an item."""


class State(dict[SymbolClass, Step]):
    """A DFA state. As a dictionary it is its own transition table, which fills itself on a miss."""

    __slots__ = ("_steps", "automaton", "members", "tests")
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, automaton: Automaton, members: tuple[Member, ...]) -> None:
        self.automaton = automaton
        self.members = members
        self._steps: dict[int, Step] = {0: DEAD}
        tests = 0
        for member in members:
            tests |= member.tests
        self.tests = tests

    def __missing__(self, symbol_class: SymbolClass) -> Step:
        step = self.step(symbol_class.passed & self.tests)
        while (fork := step.fork) is not None and fork.offset == 0:
            step = fork[fork.state[symbol_class]]
        self.automaton.entries += 1
        self[symbol_class] = step
        return step

    def step(self, passed: int) -> Step:
        """The step for an item that passes just these tests, or a fork if looks must choose it."""
        if (step := self._steps.get(passed)) is None:
            parents, looks = [], 0
            for parent, member in enumerate(self.members):
                if member.tests & passed:
                    parents.append(parent)
                    if member.thread.looks:
                        for bit, _, needed in member.thread.moves or ():
                            if needed and bit & passed:
                                looks |= needed
            if looks:
                step = _Decision(self, passed, tuple(parents), looks).begin(0, 0)
            else:
                step = self.automaton.step(self.members, parents, passed, 0)
            self._steps[passed] = step
        return step


_Side: TypeAlias = tuple[Looks, State | None]
"""The looks that face one way, and the state that matches them all at once if there are any."""


class Automaton:
    """The states for one direction of reading."""

    def __init__(self, circuit: Circuit, *, backward: bool = False) -> None:
        self.threads = Threads(circuit, backward=backward)
        self.entries = 0
        """The size of the tables. Past `MOST_ENTRIES`, the owner starts a new automaton."""
        self._members: dict[tuple[Hashable, Thread, bool], Member] = {}
        self._states: dict[tuple[Member, ...], State] = {}
        self._sides: dict[Looks, tuple[_Side, _Side, Looks]] = {}
        self._tuples: dict[Any, Any] = {}
        self._opposite: Automaton | None = None

    def start(self, patterns: Iterable[tuple[Hashable, Pattern]]) -> State:
        """The state that matches all these patterns at once, each for its owner."""
        entry = self.threads.entry
        return self.state(tuple([self.member(owner, entry(each)) for owner, each in patterns]))

    def member(self, owner: Hashable, thread: Thread, in_gap: bool = False) -> Member:
        key = owner, thread, in_gap
        if (member := self._members.get(key)) is None:
            if thread.moves is None:
                self.threads.explore(thread)
            member = self._members[key] = Member(owner, thread, in_gap, thread.tests, {})
            self.entries += _MEMBER
        return member

    def state(self, members: tuple[Member, ...]) -> State:
        if (state := self._states.get(members)) is None:
            state = self._states[members] = State(self, members)
            self.entries += _STATE + len(members) // 4
        return state

    def step(
        self, members: tuple[Member, ...], parents: Iterable[int], passed: int, failed: Looks
    ) -> Step:
        """The step along those moves of some members whose tests pass and whose looks hold."""
        accepts: dict[Hashable, int] = {}
        moving = []
        for parent in parents:
            member = members[parent]
            for bit, thread, looks in member.thread.moves or ():
                if bit & passed and not looks & failed:
                    if thread.rest is None:
                        accepts.setdefault(member.owner, parent)
                    else:
                        moving.append((member, thread, parent))
        taken: dict[Member, tuple[Thread, int]] = {}
        for member, thread, parent in moving:
            if not (member.in_gap and member.owner in accepts):
                successor = member.successors.get(thread) or self._successor(member, thread)
                if successor not in taken:
                    taken[successor] = thread, parent
        self.entries += _STEP
        if not taken:
            return Step(None, accepts) if accepts else DEAD
        threads, sources = zip(*taken.values(), strict=True)
        shared = self._tuples.setdefault
        state = self.state(tuple(taken))
        return Step(
            state, accepts or DEAD.accepts, shared(threads, threads), shared(sources, sources)
        )

    def _successor(self, member: Member, thread: Thread) -> Member:
        assert isinstance(thread.pattern, One) and thread.rest
        successor = self.member(member.owner, thread.rest, thread.pattern.gap)
        member.successors[thread] = successor
        return successor

    def sides(self, looks: Looks) -> tuple[_Side, _Side, Looks]:
        """Those of the looks that face ahead, those that face behind, and the negated ones."""
        if (sides := self._sides.get(looks)) is None:
            each = [(bit, look) for bit, look in self.threads.looks.copy().items() if bit & looks]
            ahead, behind = (
                self._side([pair for pair in each if pair[1].behind == side], behind=side)
                for side in (False, True)
            )
            negated = sum(bit for bit, look in each if look.negated)
            sides = self._sides[looks] = ahead, behind, negated
        return sides

    def _side(self, looks: list[tuple[int, Look]], *, behind: bool) -> _Side:
        """The owner of a look's threads is the look's bit."""
        if not looks:
            return 0, None
        reader = self
        if behind != self.threads.backward:
            self._opposite = self._opposite or Automaton(self.threads.circuit, backward=behind)
            reader = self._opposite
        state = reader.start([(bit, look.body) for bit, look in looks])
        return sum(bit for bit, _ in looks), state

    def size(self) -> int:
        """Roughly the bytes that it holds, with the automata that read its looks."""
        return self.entries * ENTRY_BYTES + (self._opposite.size() if self._opposite else 0)


class _Decision:
    """Builds the forks that test look-around between two items: first ahead, then behind."""

    __slots__ = ("_made", "_parents", "_passed", "_sides", "_state")

    def __init__(self, state: State, passed: int, parents: tuple[int, ...], looks: Looks) -> None:
        self._state = state
        self._passed = passed
        self._parents = parents
        self._sides: tuple[Any, ...] = state.automaton.sides(looks)
        self._made: dict[Hashable, Step] = {}

    def begin(self, side: int, found: Looks) -> Step:
        """Reads the looks of one side. After the second side, it gives the real step."""
        if side == 2:
            failed = ~(found ^ self._sides[2])
            state = self._state
            return state.automaton.step(state.members, self._parents, self._passed, failed)
        start = self._sides[side][1]
        return self.begin(side + 1, found) if start is None else self._read(side, start, 0, found)

    def _read(self, side: int, state: State, distance: int, found: Looks) -> Step:
        # Looks start from the boundary between the item being read and the one read before it.
        offset = self._state.automaton.threads.backward + (~distance if side else distance)
        progress = self, side, distance + 1, found, offset
        # A state that takes no item does the same whatever comes next.
        if state.tests == END:
            return _once_decided(progress, state.step(END))
        return _LookFork.step(state, offset, progress)

    def go_on(self, side: int, distance: int, found: Looks, seen: Step) -> Step:
        """What follows when the looks of one side have taken a step."""
        self._state.automaton.entries += 1
        found |= sum(seen.accepts)  # type: ignore[arg-type]
        state: Any = seen.state
        is_done = state is None or distance > REACH or not self._sides[side][0] & ~found
        key = found << 1 | side if is_done else (side, state, distance, found)
        if (step := self._made.get(key)) is None:
            if is_done:
                step = self.begin(side + 1, found)
            else:
                step = self._read(side, state, distance, found)
                self._state.automaton.entries += _FORK
            self._made[key] = step
        return step


_Progress: TypeAlias = tuple[_Decision, int, int, Looks, int]
"""A decision, its side, the distance read, the looks found, and the offset of the next item."""


class _LookFork(Fork):
    """A fork that fills itself on a miss."""

    __slots__ = ("_inner", "_progress")

    _progress: _Progress
    _inner: Fork | None
    """The fork of a look inside the one being read, which must be settled first."""

    @staticmethod
    def step(state: Table, offset: int, progress: _Progress, inner: Fork | None = None) -> Step:
        fork = _LookFork()
        fork.state, fork.offset, fork._progress, fork._inner = state, offset, progress, inner
        return Step(None, DEAD.accepts, fork=fork)

    def __missing__(self, seen: Step) -> Step:
        taken = seen if self._inner is None else self._inner[seen]
        step = self[seen] = _once_decided(self._progress, taken)
        return step


def _once_decided(progress: _Progress, step: Step) -> Step:
    """Goes on with a decision after a step of its looks, once it is known which step that is.

    If one look-around contains another, the step is itself a fork. The result is then a fork too,
    which reads the inner look's items first.
    """
    decision, side, distance, found, offset = progress
    fork = step.fork
    if fork is None:
        return decision.go_on(side, distance, found, step)
    return _LookFork.step(fork.state, offset + fork.offset, progress, fork)
