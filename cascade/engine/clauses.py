"""The domain phase: each rule's longest match through each item that its anchor accepts.

Matches may overlap. The automaton reads outward from the anchor, at most `REACH` items each way,
so the time is linear in the sentence, and a state holds only the rules for that one word.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, Generic, Protocol, TypeVar, cast

from attrs import frozen

from cascade.engine.anchors import Anchor
from cascade.engine.automaton import MOST_ENTRIES, Automaton, State, Step, path, run, spans
from cascade.engine.items import Item, Layout
from cascade.engine.pattern import Tags, Test, tags_tested
from cascade.engine.symbols import EDGE, Symbol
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


class ClausePhase(Generic[R]):
    def __init__(self, rules: Sequence[R]) -> None:
        self.rules = rules
        self._anchors = [(rule, anchor) for rule in rules for anchor in rule.anchors]
        self._by_test: dict[Test, list[int]] = {}
        for number, (_, anchor) in enumerate(self._anchors):
            self._by_test.setdefault(anchor.test, []).append(number)
        self._tested: Tags = frozenset().union(*map(tags_tested, self._by_test))
        self._reset()

    def __reduce__(self) -> tuple[Any, ...]:
        return ClausePhase, (self.rules,)

    def _reset(self) -> None:
        self._leftward = Automaton(backward=True)
        self._rightward = Automaton()
        self._entries = Memo(self._entry)
        self._starts = Memo(self._start)
        self._verdicts = Memo(self._anchors_passed)

    def _entry(self, number: int) -> tuple[Thread, Thread]:
        _, anchor = self._anchors[number]
        left = self._leftward.entry(number, anchor.left)
        return left, self._rightward.entry(number, anchor.right)

    def _start(self, symbol: Symbol) -> tuple[State, State] | None:
        return self._verdicts[symbol.tags & self._tested]

    def _anchors_passed(self, tags: Tags) -> tuple[State, State] | None:
        tests = [test for test in self._by_test if test.passes(tags)]
        if not tests:
            return None
        numbers = sorted(number for test in tests for number in self._by_test[test])
        lefts, rights = zip(*map(self._entries.__getitem__, numbers), strict=True)
        return self._leftward.state(lefts), self._rightward.state(rights)

    def matches(self, items: Sequence[Item]) -> Iterator[Match[R]]:
        if self._leftward.entries + self._rightward.entries > MOST_ENTRIES:
            self._reset()
        symbols = [item.symbol for item in items]
        starts = list(map(self._starts.__getitem__, symbols))
        symbols.append(EDGE)
        for at, start in enumerate(starts):
            if start is None:
                continue
            right = run(start[1], symbols, at + 1, 1)
            if after := _lengths(right):
                left = run(start[0], symbols, at - 1, -1)
                before = _lengths(left)
                for number in self._winners(before, after):
                    steps = left[: before[number] + 1], right[: after[number] + 1]
                    yield self._match(number, items, at, *steps)

    def _winners(self, before: dict[Hashable, int], after: dict[Hashable, int]) -> list[int]:
        """The longest anchor of each rule, among the matching rules of the highest priority."""
        best: dict[str, tuple[int, int, int]] = {}
        for number in sorted(cast(set[int], before.keys() & after.keys())):
            rule, _ = self._anchors[number]
            length = before[number] + after[number]
            if rule.name not in best or length > best[rule.name][0]:
                best[rule.name] = (length, rule.priority, number)
        top = max((priority for _, priority, _ in best.values()), default=0)
        return [number for _, priority, number in best.values() if priority == top]

    def _match(
        self, number: int, items: Sequence[Item], at: int, left: list[Step], right: list[Step]
    ) -> Match[R]:
        rule, anchor = self._anchors[number]
        taken = [thread.captures for thread in reversed(path(left, number))]
        head = len(taken)
        taken.append(anchor.captures)
        taken += [thread.captures for thread in path(right, number)]
        children = items[at - head : at + len(right)]
        layout = Layout(rule.name, head, spans(taken))
        phrase = Item(items[at].symbol, children[0].start, children[-1].end, children, layout)
        return Match(rule, phrase)


def _lengths(steps: list[Step]) -> dict[Hashable, int]:
    """The longest match of each owner."""
    return {owner: length for length, step in enumerate(steps) for owner in step.accepts}
