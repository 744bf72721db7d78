"""The parts of actions that can be switched off, and the probes that the compiler puts on them."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum

from attrs import frozen

from cascade.extraction.actions.probes import Observer, Probe
from cascade.extraction.actions.program import Expression
from cascade.extraction.actions.scope import TRUE
from cascade.language.conversions import Typed
from cascade.language.nodes import Node


class Kind(Enum):
    """Each value is what a message calls such a branch."""

    GUARD = "guard"
    DEFINITION = "definition"
    ALTERNATIVE = "guard's alternative"
    OR = "operand of 'or'"
    AND = "operand of 'and'"
    THEN = "'if' arm"
    ELSE = "'else' arm"
    CONDITION = "condition"


@frozen(cache_hash=True)
class Branch:
    kind: Kind
    node: Node
    """The whole statement, for a guard or a definition."""
    condition: Node | None = None
    """Of an `if` arm. The probe is on this, so that switching the arm off takes the other one."""


class Branches:
    """Puts probes on the branches of a grammar as it is compiled, if there is an observer."""

    def __init__(self, observer: Observer | None = None) -> None:
        self.observer = observer
        self.found: dict[Branch, None] = {}
        """Each branch once, however many calls it was compiled for."""

    def add(self, branch: Branch) -> None:
        """Counts a branch even if nothing calls it."""
        self.found[branch] = None

    def probed(
        self,
        local: Mapping[str, Typed],
        branch: Branch,
        body: Expression,
        *,
        must_hold: bool = False,
    ) -> Expression:
        """Switched off, a branch gives nothing, except that one which must hold is true.

        `local` is the variables that are in scope there.
        """
        if self.observer is None:
            return body
        self.add(branch)
        mentioned = {node.text for node in (branch.condition or branch.node).walk()}
        variables = {name: each.expression for name, each in local.items() if name in mentioned}
        return Probe(self.observer, branch, body, TRUE if must_hold else (), variables)
