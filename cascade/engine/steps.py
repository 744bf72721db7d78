"""Steps, which are the DFA's transitions, and how a match is read back from a run of them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeAlias

from attrs import define

from cascade.engine.circuit import SymbolClass
from cascade.engine.pattern import Capture
from cascade.engine.threads import Thread

REACH = 64
"""How many items a look, or either side of a domain rule, can cover."""

Table: TypeAlias = "Mapping[SymbolClass, Step]"


@define(eq=False, weakref_slot=False)
class Step:
    """What happens when a state reads one item."""

    state: Table | None
    """The next state, or `None` if no thread goes on."""
    accepts: Mapping[Hashable, int]
    """The owners that matched just before the item, best first, each with its last thread."""
    threads: tuple[Thread, ...] = ()
    """The threads that took the item."""
    parents: tuple[int, ...] = ()
    """For each of those threads, the index of the one it came from in the previous state."""
    fork: Fork | None = None
    """If set, the real step depends on the neighbouring items."""


DEAD = Step(None, {})


class Fork(dict[Step, Step]):
    """Chooses a step, or a further fork, by what a look's state does with one neighbouring item."""

    __slots__ = ("offset", "state")

    state: Table
    offset: int
    """Where that item is, counted from the one that is being read."""


def run(
    state: Table | None, classes: Sequence[SymbolClass], index: int, direction: int
) -> list[Step]:
    """The steps from `index` on.

    `classes` must end with the class of `EDGE`. Index -1 then finds it too, so a run stops at
    either end of the sentence with no test of bounds.
    """
    steps: list[Step] = []
    stop = index + direction * (REACH + 1)
    while state is not None and index != stop:
        step = state[classes[index]]
        while (fork := step.fork) is not None:
            step = fork[fork.state[classes[index + fork.offset]]]
        steps.append(step)
        state = step.state
        index += direction
    return steps


def path(steps: Sequence[Step], owner: Hashable) -> list[Thread]:
    """The thread that took each item, for the match of `owner` that the last step accepts."""
    at = steps[-1].accepts[owner]
    threads = []
    for step in steps[-2::-1]:
        threads.append(step.threads[at])
        at = step.parents[at]
    return threads[::-1]


def spans(taken: Iterable[tuple[Capture, ...]]) -> dict[str, list[tuple[int, int]]]:
    """Each capture's ranges of items, from the captures that enclose each item."""
    found: dict[str, list[tuple[int, int]]] = {}
    previous: list[Capture] = []
    for index, captures in enumerate(taken):
        current = []
        for capture in captures:
            current.append(whole := capture.whole or capture)
            ranges = found.setdefault(capture.name, [])
            if ranges and ranges[-1][1] > index:
                continue
            if whole in previous and not capture.each:
                ranges[-1] = (ranges[-1][0], index + 1)
            else:
                ranges.append((index, index + 1))
        previous = current
    return found
