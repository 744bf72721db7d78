"""Follows a condition down through its definitions, to the operands that decided it.

The action is run again in a copy of the grammar that has probes. They report each branch that
runs, which gives a tree, and the branches that made no difference are pruned from it.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from attrs import define, evolve, field

from cascade.authoring.explaining.trace import Trace, brief
from cascade.authoring.explaining.wording import located
from cascade.engine.clauses import Match
from cascade.engine.collector import uncollected
from cascade.engine.items import Item
from cascade.extraction.actions.probes import Observer
from cascade.extraction.actions.program import Action
from cascade.extraction.actions.scope import NOTHING, TRUE, Scope, Values
from cascade.extraction.domain import Domain
from cascade.extraction.grammar import DomainRule
from cascade.files.locations import GRAMMARS
from cascade.language.branches import Branch, Branches, Kind
from cascade.language.compiler import resolve
from cascade.language.domain import grammar_files
from cascade.language.unparser import excerpt
from merger import Evidence

MOST_SHOWN = 4
"""How many values of one expression, or branches at one level, are shown."""
_TESTS = (Kind.THEN, Kind.CONDITION, Kind.AND)


@define
class _Step:
    """One run of a branch, with the branches that ran inside it."""

    branch: Branch
    variables: Mapping[str, Values]
    values: Values = ()
    inner: list[_Step] = field(factory=list)


class _Recorder(Observer):
    def __init__(self) -> None:
        self.levels: list[list[_Step]] = [[]]
        """The steps so far at each depth, down to the branch that is running."""

    def enter(self, branch: Hashable, variables: Mapping[str, Values]) -> bool:
        assert isinstance(branch, Branch)
        step = _Step(branch, variables)
        self.levels[-1].append(step)
        self.levels.append(step.inner)
        return True

    def leave(self, branch: Hashable, values: Values, fallback: Values) -> None:
        self.levels.pop()
        self.levels[-1][-1].values = tuple(values)


class Conditions:
    def __init__(self, domain: Domain, unsaved: Mapping[Path, str]) -> None:
        self._recorder = _Recorder()
        with uncollected():
            self.resolved = resolve(grammar_files(domain.folder, unsaved), Branches(self._recorder))
        learned = (rule for rules in self.resolved.mention_rules.values() for rule in rules)
        self._rules = {rule.name: rule for rule in (*self.resolved.domain_rules, *learned)}

    def of_action(self, trace: Trace, match: Match[DomainRule]) -> Iterator[str]:
        """Why a match's action made nothing."""
        steps = self._run(trace, match, self._rules[match.rule.name].action)
        return _lines(trace, steps, holds=False)

    def of_guard(self, trace: Trace, match: Match[DomainRule], number: int) -> Iterator[str]:
        """Why the rule's guard with this number, counted from zero, held or did not."""
        steps = self._run(trace, match, self._rules[match.rule.name].guards[number].action)
        # The guard itself ends last, after any branches in its arguments.
        for step in steps[-1:]:
            yield from _lines(trace, step.inner, holds=bool(step.values))

    def _run(self, trace: Trace, match: Match[DomainRule], action: Action) -> list[_Step]:
        phrase = match.phrase
        steps: list[_Step] = []
        self._recorder.levels = [steps]
        origin = Evidence(phrase.start, phrase.end, match.rule.name)
        action.evaluate(Scope(evolve(trace.setting, facts={}), origin, phrase))
        return steps


def _deciding(steps: Sequence[_Step], holds: bool) -> Iterator[_Step]:
    """The steps that decided an expression, which gave something if `holds`."""
    for kind, grouped in groupby(steps, lambda step: step.branch.kind):
        run = list(grouped)
        true, false = [s for s in run if s.values], [s for s in run if not s.values]
        if kind is Kind.AND:
            yield from false or true
        elif kind in (Kind.OR, Kind.ALTERNATIVE):
            yield from true or false
        elif kind is Kind.THEN and not holds:
            yield from (s for s in run if not s.values or s.branch.node.text == NOTHING)
        else:
            yield from (step for step in run if not _is_library_call(step))


def _is_library_call(step: _Step) -> bool:
    """A definition of general English that gave values is left out, like a built-in function."""
    is_general = Path(step.branch.node.place.file).is_relative_to(GRAMMARS)
    return is_general and step.branch.kind is Kind.DEFINITION and bool(step.values)


def _lines(trace: Trace, steps: Sequence[_Step], *, holds: bool) -> Iterator[str]:
    # A loop runs the same branches many times, often to the same effect.
    told = list(dict.fromkeys(tuple(_told(trace, step)) for step in _deciding(steps, holds)))
    for lines in told[:MOST_SHOWN]:
        yield from lines
    if len(told) > MOST_SHOWN:
        yield f"(and {len(told) - MOST_SHOWN} more)"


def _told(trace: Trace, step: _Step) -> Iterator[str]:
    branch, inner = step.branch, step.inner
    node = branch.condition or branch.node
    if inner and inner[0].branch.node is node:
        # The condition of an `if` with no `else` has two probes.
        inner = inner[0].inner
    name = node.parts[0] if branch.kind in (Kind.GUARD, Kind.DEFINITION) else node
    if not step.values:
        outcome = "is false" if branch.kind in _TESTS else "gives nothing"
    elif step.values[0] is TRUE[0]:
        outcome = "is true"
    else:
        outcome = f"gives {listed_values(trace, step.values)}"
    # A definition that the step calls shows the same values, as its arguments.
    variables = {} if inner and name is node else step.variables
    given = "; ".join(f"{each} = {listed_values(trace, v)}" for each, v in variables.items())
    where = f", where {given}" if given else ""
    yield f"`{excerpt(name)}` ({located(name.place)}) {outcome}{where}."
    yield from (f"  {line}" for line in _lines(trace, inner, holds=bool(step.values)))


def listed_values(trace: Trace, values: Values) -> str:
    """The first few values of an expression, with phrases as their words in quotes."""
    spelling = trace.document.spelling
    shown = [f'"{spelling(v)}"' if isinstance(v, Item) else brief(v) for v in values[:MOST_SHOWN]]
    return ", ".join(shown + ["..."] * (len(values) > MOST_SHOWN)) or NOTHING
