"""Probes, which let a tool watch the parts of an action and switch them off one at a time.

Only a grammar that is compiled for `check --coverage` or `explain` has any, so extraction is no
slower for them.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping

from attrs import frozen

from cascade.extraction.actions.program import Code, Expression
from cascade.extraction.actions.scope import Values


class Observer:
    """What the probes of one grammar report to. This one lets everything run, and keeps nothing."""

    def enter(self, branch: Hashable, variables: Mapping[str, Values]) -> bool:
        """Called before a branch runs. If the answer is false, the branch is switched off."""
        return True

    def leave(self, branch: Hashable, values: Values, fallback: Values) -> None:
        """Called with what the branch gave, and what it would have given if switched off."""


@frozen
class Probe:
    observer: Observer
    branch: Hashable
    body: Expression
    fallback: Values
    """What it gives when switched off: nothing, or truth for a condition that must hold."""
    variables: Mapping[str, Expression]
    """The parameters and loop variables that it reads, by name."""

    def write(self, code: Code, first: bool) -> str:
        branch, fallback = code.constant(self.branch), code.constant(self.fallback)
        result = code.let(fallback)
        pairs = [f"{code.constant(name)}: {code.values(v)}" for name, v in self.variables.items()]
        variables = "{" + ", ".join(pairs) + "}"
        with code.block(f"if {code.call(self.observer.enter, branch, variables)}"):
            code.line(f"{result} = {code.values(self.body, first)}")
            code.line(code.call(self.observer.leave, branch, result, fallback))
        return result
