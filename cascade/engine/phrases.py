"""An early phase: the longest match at each place becomes a phrase. Linear in the sentence."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, cast

from attrs import frozen

from cascade.engine.automaton import DEAD, MOST_ENTRIES, Automaton, State, Step, path, spans
from cascade.engine.items import Item, Layout
from cascade.engine.pattern import HEAD, MARK, One, Pattern, Tags, tags_tested
from cascade.engine.symbols import EDGE, Alphabet, Symbol
from cascade.memo import Memo

LONG_FAILURE = 8
"""A run that reads this far past its last match is remembered, so that none repeats it."""


@frozen(eq=False)
class PhraseRule:
    name: str
    pattern: Pattern
    tags: Tags | None
    """What the phrase is. `None` drops the matched items from the sentence."""
    priority: int = 0


class PhrasePhase:
    def __init__(self, name: str, rules: Sequence[PhraseRule], alphabet: Alphabet) -> None:
        self.name = name
        self.rules = sorted(rules, key=lambda rule: -rule.priority)
        self._alphabet = alphabet
        self._reset()

    def __reduce__(self) -> tuple[Any, ...]:
        return PhrasePhase, (self.name, self.rules, self._alphabet)

    def _reset(self) -> None:
        self._automaton = automaton = Automaton()
        self._start = automaton.state(tuple(automaton.entry(r, r.pattern) for r in self.rules))
        self._plans = Memo(self._plan, 50_000)
        self._makers = Memo(self._maker)

    def apply(self, items: list[Item], dropped: list[Item] | None = None) -> list[Item]:
        """The items after this phase. What rules drop is added to `dropped`, if given."""
        if self._automaton.entries > MOST_ENTRIES:
            self._reset()
        symbols = [item.symbol for item in items]
        symbols.append(EDGE)
        plans = self._plans
        failed: set[tuple[State | None, int]] = set()
        result: list[Item] = []
        done = 0
        for first, step in enumerate(map(self._start.__getitem__, symbols)):
            if step is DEAD or first < done:
                continue
            steps = []
            index = stop = first
            while True:
                if step.fork is not None:
                    step = step.fork.decide(symbols, index)
                steps.append(step)
                if step.accepts:
                    stop = index
                state = step.state
                if state is None or (failed and (state, index) in failed):
                    break
                index += 1
                step = state[symbols[index]]
            if index > stop:
                if index > stop + LONG_FAILURE:
                    failed.update((steps[i - first].state, i) for i in range(stop, index))
                del steps[stop - first + 1 :]
            if stop > first:
                result += items[done:first]
                done = stop
                layout, make = plans[tuple(steps)]
                children = items[first:stop]
                start, end = children[0].start, children[-1].end
                if make is not None:
                    symbol = make[children[layout.head].symbol]
                    result.append(Item(symbol, start, end, children, layout))
                elif dropped is not None:
                    dropped.append(Item(EDGE, start, end, children, layout))
        return result + items[done:] if done else items

    def _plan(self, steps: tuple[Step, ...]) -> tuple[Layout, Memo[Symbol, Symbol] | None]:
        rule = cast(PhraseRule, next(iter(steps[-1].accepts)))
        if rule.tags is None:
            return Layout(rule.name), None
        threads = path(steps, rule)
        captures = spans(thread.captures for thread in threads)
        tags = rule.tags | {name[1:] for name in captures if name.startswith(MARK)}
        if HEAD not in captures:
            return Layout(rule.name, -1, captures, inherits=False), self._makers[tags, None]
        head = captures[HEAD][0][1] - 1
        tested = tags_tested(cast(One, threads[head].pattern).test, negated_too=False)
        return Layout(rule.name, head, captures), self._makers[tags, tested]

    def _maker(self, key: tuple[Tags, Tags | None]) -> Memo[Symbol, Symbol]:
        tags, tested = key
        if tested is None:
            symbol = self._alphabet.derive(EDGE, tags)
            return Memo(lambda _: symbol)
        return Memo(partial(self._alphabet.derive, given=tags, tested=tested))
