"""An early phase: the longest match at each place becomes a phrase. Linear in the sentence."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, TypeAlias, cast

from attrs import frozen

from cascade.engine.automaton import MOST_ENTRIES, Automaton
from cascade.engine.circuit import Circuit, SymbolClass
from cascade.engine.items import Division, Item
from cascade.engine.memo import BUDGET, Memo
from cascade.engine.pattern import HEAD, MARK, One, Pattern, Tags, tags_wanted
from cascade.engine.steps import DEAD, Step, Table, path, spans
from cascade.engine.symbols import EDGE, Alphabet, Symbol
from cascade.engine.threads import Thread

LONG_FAILURE = 8
"""A run that reads this far past its last match is remembered, so that none repeats it."""

_Plan: TypeAlias = tuple[Division, Memo[Symbol, Symbol], bool]
"""How a match is divided, the symbol that it gets for each head, and whether it is dropped."""


@frozen(eq=False)
class PhraseRule:
    name: str
    pattern: Pattern
    tags: Tags
    """What the phrase is."""
    priority: int = 0
    drops: bool = False
    """The phrase is taken out of the sentence."""
    keeps: Tags = frozenset()
    """The tags that a phrase with no head has from its item, if it has only one."""
    keeps_from: str = ""
    """The one part of speech whose readings pass those tags on."""


class PhrasePhase:
    def __init__(
        self,
        name: str,
        rules: Sequence[PhraseRule],
        alphabet: Alphabet,
        circuit: Circuit | None = None,
    ) -> None:
        self.name = name
        self.rules = sorted(rules, key=lambda rule: -rule.priority)
        self._alphabet = alphabet
        self._circuit = circuit or Circuit(rule.pattern for rule in rules)
        self.clear()
        BUDGET.add(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return PhrasePhase, (self.name, self.rules, self._alphabet, self._circuit)

    def size(self) -> int:
        return self._automaton.size()

    def clear(self) -> None:
        self._automaton = Automaton(self._circuit)
        self._start = self._automaton.start((rule, rule.pattern) for rule in self.rules)
        self._classes = self._circuit.classes(self._first_step)
        self._plans = Memo(self._plan, 50_000, 140)
        self._divisions = Memo(self._division, 50_000, 700)
        self._makers = Memo(self._maker)

    def _first_step(self, symbol_class: SymbolClass) -> Step | None:
        step = self._start[symbol_class]
        return None if step is DEAD else step

    def apply(self, items: list[Item], dropped: list[Item] | None = None) -> list[Item]:
        """The items after this phase. What rules drop is added to `dropped`, if given."""
        return apply_all([self], [items], dropped)[0]

    def _rewrite(
        self, items: list[Item], symbols: list[Symbol], dropped: list[Item] | None
    ) -> tuple[list[Item], list[Symbol]]:
        if self._automaton.entries > MOST_ENTRIES:
            self.clear()
        classes = list(map(self._classes.__getitem__, symbols))
        failed: set[tuple[Table | None, int]] = set()
        new_items: list[Item] = []
        new_symbols: list[Symbol] = []
        done = 0
        for first, symbol_class in enumerate(classes):
            if (step := symbol_class.start) is None or first < done:
                continue
            while (fork := step.fork) is not None:
                step = fork[fork.state[classes[first + fork.offset]]]
            # Every match has at least one item, and most runs fail at their first or second item.
            if step is DEAD or (second := step.state[classes[first + 1]]) is DEAD:
                continue
            steps, step = [step], second
            index, stop = first + 1, first
            while True:
                while (fork := step.fork) is not None:
                    step = fork[fork.state[classes[index + fork.offset]]]
                steps.append(step)
                if step.accepts:
                    stop = index
                state = step.state
                if state is None or (failed and (state, index) in failed):
                    break
                index += 1
                step = state[classes[index]]
            if index > stop:
                if index > stop + LONG_FAILURE:
                    failed.update(_visited(steps[stop - first : -1], stop))
                if stop == first:
                    continue
                del steps[stop - first + 1 :]
            if first > done:
                new_items += items[done:first]
                new_symbols += symbols[done:first]
            done = stop
            division, make, drops = self._plans[tuple(steps)]
            children = items[first:stop]
            symbol = make[children[division.head].symbol]
            phrase = Item(symbol, children[0].start, children[-1].end, children, division)
            if not drops:
                new_items.append(phrase)
                new_symbols.append(symbol)
            elif dropped is not None:
                dropped.append(phrase)
        return (
            (new_items + items[done:], new_symbols + symbols[done:]) if done else (items, symbols)
        )

    def _plan(self, steps: tuple[Step, ...]) -> _Plan:
        rule = cast(PhraseRule, next(iter(steps[-1].accepts)))
        return self._divisions[rule, tuple(path(steps, rule))]

    def _division(self, match: tuple[PhraseRule, tuple[Thread, ...]]) -> _Plan:
        rule, threads = match
        captures = spans([thread.captures for thread in threads])
        tags = rule.tags | {name[1:] for name in captures if name.startswith(MARK)}
        if HEAD in captures:
            head = captures[HEAD][0][1] - 1
            tested = tags_wanted(cast(One, threads[head].pattern).test)
            return Division(rule.name, head, captures), self._makers[tags, tested], rule.drops
        division = Division(rule.name, -1, captures, inherits=False)
        if rule.keeps and len(threads) == 1:
            return division, Memo(partial(self._with_kept_tags, rule, tags)), rule.drops
        return division, self._makers[tags, None], rule.drops

    def _maker(self, key: tuple[Tags, Tags | None]) -> Memo[Symbol, Symbol]:
        tags, tested = key
        if tested is None:
            symbol = self._alphabet.derive(EDGE, tags)
            return Memo(lambda _: symbol)
        return Memo(partial(self._alphabet.derive, given=tags, tested=tested))

    def _with_kept_tags(self, rule: PhraseRule, given: Tags, item: Symbol) -> Symbol:
        had = item.common.union(*(each for each in item.readings if rule.keeps_from in each))
        return self._alphabet.symbol(self._alphabet.derive(EDGE, given).common | had & rule.keeps)


def _visited(steps: list[Step], first: int) -> list[tuple[Table | None, int]]:
    return [(step.state, index) for index, step in enumerate(steps, first)]


def apply_all(
    phases: Sequence[PhrasePhase],
    sentences: Iterable[list[Item]],
    dropped: list[Item] | None = None,
) -> list[list[Item]]:
    """Each sentence after all the phases.

    They are read as one, with an edge after each, which no match or look can cross. That saves
    calls, and a phase's tables stay in the processor's cache from one sentence to the next.
    """
    if not phases:
        return list(sentences)
    items: list[Item] = []
    edges = []
    for sentence in sentences:
        edges.append(Item(EDGE, 0, 0))
        items += sentence
        items.append(edges[-1])
    symbols = [item.symbol for item in items]
    for phase in phases:
        items, symbols = phase._rewrite(items, symbols, dropped)
    apart, start = [], 0
    for edge in edges:
        stop = items.index(edge, start)
        apart.append(items[start:stop])
        start = stop + 1
    return apart
