"""Aligns a pattern with a sentence that it does not match, with the fewest and mildest faults.

It is an edit distance between a pattern and a sentence. The costs make a phrase of the right sort
but the wrong class a nearer miss than a phrase of another sort, or one that is absent.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from cascade.authoring.explaining.written import Written, WrittenRule
from cascade.engine import pattern as p
from cascade.engine.items import Item
from cascade.engine.memo import Memo
from cascade.engine.steps import REACH
from cascade.language.nodes import Node

WRONG_CLASS, WRONG_SORT, IN_THE_WAY, MISSING, CONTEXT = 10, 19, 18, 22, 16
AT_THE_HEAD = 3
"""Added for a fault in the head: a sentence with the rule's own verb is the likelier target."""
CREDIT, MOST_CREDITS = 6, 3
"""A miss that accounts for more of the rule is nearer, even if it costs a little more."""
MOST_IN_THE_WAY = 4
WRONG_ARGUMENT = 8
"""Added for a phrase that suits another argument, as when a subject is tried as the object."""


class Fault(NamedTuple):
    kind: Literal["wrong", "missing", "extra", "context"]
    at: int
    """The item concerned, or the one before which something is lacking."""
    element: Node | None
    length: int = 1


class Attempt(NamedTuple):
    cost: int
    merit: int
    """Minus the number of the author's own tests that passed, so that lower is better."""
    start: int
    faults: tuple[Fault, ...] = ()

    @property
    def distance(self) -> int:
        return self.cost + CREDIT * max(self.merit, -MOST_CREDITS)

    @property
    def rank(self) -> tuple[bool, int, int, int]:
        return self.cost > 0, self.distance, self.merit, self.start


_Frontier: TypeAlias = dict[tuple[int, bool], Attempt]
"""The best attempt for each position reached, with and without the wanted capture."""


class _Verdict(NamedTuple):
    cost: int
    merit: int
    failed: tuple[Node | None, ...]


class Aligner:
    def __init__(self, rule: WrittenRule, items: Sequence[Item], budget: int, capture: str = ""):
        """No attempt costs more than `budget`. If a `capture` is named, each must make it."""
        self._rule = rule
        self._items = items
        self._budget = budget
        self._capture = capture
        self._conjuncts: Memo[p.Test, list[tuple[p.Test, Node | None]]] = Memo(
            lambda test: list(self._split(test, None))
        )
        self._verdicts = Memo(self._verdict)
        self._looks = Memo(self._look)

    def attempts(self) -> list[tuple[Attempt, int]]:
        """The best attempt that ends at each place, with that place. The nearest come first."""
        starts = {(at, not self._capture): Attempt(0, 0, at) for at in range(len(self._items))}
        ends = self._advance(self._rule.pattern, starts, False)
        found = [(each, end) for (end, made), each in ends.items() if made and end > each.start]
        return sorted(found, key=lambda each: (each[0].rank, -each[1]))

    def _advance(self, pattern: p.Pattern, frontier: _Frontier, head: bool) -> _Frontier:
        result: _Frontier = {}
        if not frontier:
            return result
        match pattern:
            case p.One(test):
                for (at, made), attempt in frontier.items():
                    for end, longer in self._steps(test, at, attempt, head):
                        self._keep(result, (end, made), longer)
            case p.Sequence(parts):
                result = frontier
                for part in parts:
                    result = self._advance(part, result, head)
            case p.Choice(parts):
                for part in parts:
                    self._improve(result, self._advance(part, frontier, head))
            case p.Repeat(body, least, most):
                for _ in range(least):
                    frontier = self._advance(body, frontier, head)
                result, rounds = dict(frontier), least
                while frontier and rounds != most:
                    frontier = self._improve(result, self._advance(body, frontier, head))
                    rounds += 1
            case p.Capture(name, body):
                inner = self._advance(body, frontier, head or name == p.HEAD)
                for (at, made), attempt in inner.items():
                    self._keep(result, (at, made or name == self._capture), attempt)
            case p.Look():
                for key, attempt in frontier.items():
                    if seen := self._looks[pattern, key[0]]:
                        self._keep(result, key, _add(attempt, seen.cost, seen.merit, *seen.faults))
        return result

    def _keep(self, frontier: _Frontier, key: tuple[int, bool], attempt: Attempt) -> bool:
        known = frontier.get(key)
        better = attempt.cost <= self._budget and (known is None or attempt.rank < known.rank)
        if better:
            frontier[key] = attempt
        return better

    def _improve(self, frontier: _Frontier, others: _Frontier) -> _Frontier:
        return {key: each for key, each in others.items() if self._keep(frontier, key, each)}

    def _steps(
        self, test: p.Test, at: int, attempt: Attempt, head: bool
    ) -> Iterator[tuple[int, Attempt]]:
        spare = self._budget - attempt.cost
        if at < len(self._items):
            cost, merit, failed = self._verdicts[test, at]
            if not failed:
                yield at + 1, _add(attempt, 0, merit) if merit else attempt
                return
            if cost <= spare:
                faults = (Fault("wrong", at, node) for node in failed)
                yield at + 1, _add(attempt, cost + head * AT_THE_HEAD, merit, *faults)
        if spare >= IN_THE_WAY and attempt.start < at:
            for length in range(1, min(MOST_IN_THE_WAY + 1, len(self._items) - at)):
                _, merit, failed = self._verdicts[test, at + length]
                if not failed:
                    extra = Fault("extra", at, self._main_element(test), length)
                    yield at + length + 1, _add(attempt, IN_THE_WAY + length - 1, merit, extra)
                    break
        if spare >= MISSING:
            missing = Fault("missing", at, self._main_element(test))
            yield at, _add(attempt, MISSING * (1 + head), 0, missing)

    def _split(self, test: p.Test, node: Node | None) -> Iterator[tuple[p.Test, Node | None]]:
        """The tests that must all pass, each with the element nearest to the rule's own text."""
        if isinstance(test, Written):
            is_nearer = node is None or self._closeness(test.node) > self._closeness(node)
            yield from self._split(test.tests[0], test.node if is_nearer else node)
        elif isinstance(test, p.And) and test.tests:
            for part in test.tests:
                yield from self._split(part, node)
        else:
            yield test, node

    def _closeness(self, node: Node | None) -> int:
        return self._rule.closeness(node) if node else 0

    def _main_element(self, test: p.Test) -> Node | None:
        return max((node for _, node in self._conjuncts[test]), key=self._closeness)

    def _verdict(self, key: tuple[p.Test, int]) -> _Verdict:
        test, at = key
        tags, conjuncts = self._items[at].symbol.tags, self._conjuncts[test]
        failed = [node for part, node in conjuncts if not part.passes(tags)]
        own = {node for part, node in conjuncts if self._closeness(node) and _is_positive(part)}
        blamed = tuple(dict.fromkeys(failed))
        partly = any(_is_positive(part) and part.passes(tags) for part, _ in conjuncts)
        cost = sum(WRONG_CLASS if partly and self._closeness(n) else WRONG_SORT for n in blamed)
        if cost == WRONG_CLASS and any(each.passes(tags) for each in self._rule.arguments):
            cost += WRONG_ARGUMENT
        return _Verdict(cost + len(failed) - len(blamed), -len(own - set(blamed)), blamed)

    def _look(self, key: tuple[p.Look, int]) -> Attempt | None:
        look, at = key
        starts = range(max(0, at - REACH), at + 1) if look.behind else [at]
        ends = self._advance(look.body, {(n, True): Attempt(0, 0, n) for n in starts}, False)
        seen = [each for (end, _), each in ends.items() if end == at or not look.behind]
        best = min(seen, key=lambda each: each[:2], default=None)
        if (best is not None and not best.cost) != look.negated:
            return Attempt(0, 0, at)
        if best and not look.negated:
            return _add(best, 1, 0)
        # A literal of several tokens is compiled with looks that the author never wrote.
        node = self._rule.looks.get(look)
        return Attempt(CONTEXT, 0, at, (Fault("context", at, node),)) if node else None


def _is_positive(test: p.Test) -> bool:
    return test is not p.ANYTHING and not isinstance(test, p.Not)


def _add(attempt: Attempt, cost: int, merit: int, *faults: Fault) -> Attempt:
    return Attempt(
        attempt.cost + cost, attempt.merit + merit, attempt.start, attempt.faults + faults
    )
