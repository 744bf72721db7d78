"""Writes out the `define` statements that an action uses, and bounds the action's size."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from itertools import count
from typing import NamedTuple

from attrs import evolve, frozen

from cascade.engine.memo import Memo
from cascade.extraction.actions import expressions as x
from cascade.extraction.actions.scope import NOTHING, PHRASE, TRUTH
from cascade.language.branches import Branch, Branches, Kind
from cascade.language.conversions import EMPTY, Typed
from cascade.language.nodes import Node, Problems, bind, body_of, parameters_of

MOST_TERMS = 100_000
"""The size of one action with its definitions written out."""
DEEPEST_DEFINITION = 50
SMALLEST_REMEMBERED = 12
"""In terms. A smaller definition is as quick to work out again as to look up."""
SEARCHES = frozenset(["before", "after", "sentence"])
"""These functions read whole sentences, so a definition that uses one is never small."""
REUSE_DISCOUNT = 100
"""A story-wide definition is compiled once, but each use can still multiply the values."""


@frozen
class Names:
    """What the names in an expression can mean."""

    local: Mapping[str, Typed]
    captures: frozenset[str] | None = None
    """`None` outside a rule. A definition sees the captures of the rule that uses it."""
    defining: tuple[str, ...] = ()


class _Body(NamedTuple):
    typed: Typed
    variables: Mapping[str, int]
    """For each parameter that is no constant."""
    reads_captures: bool
    size: int
    reused: int


class Definitions:
    def __init__(
        self, resolve: Callable[[Node, Names, str | None], Typed], branches: Branches
    ) -> None:
        """`resolve` is for any expression, and calls back here for the definitions in it."""
        self.nodes: dict[str, Node] = {}
        self.numbers = count()
        """For variables."""
        self.captures_read = 0
        self.callers_captures: dict[str, set[str]] = {}
        """For each definition or guard, the captures that it reads without their being passed."""
        self._resolve = resolve
        self._branches = branches
        self._used: set[str] = set()
        self._size = self._reused = 0
        self._facts: dict[tuple[str, str | None], tuple[Typed, int]] = {}
        self._bodies: dict[Hashable, _Body] = {}
        self._mentioned = Memo[str, frozenset[str]](self._mentions)

    def start_action(self) -> None:
        self._size = self._reused = 0

    def note_capture(self, capture: str, names: Names) -> None:
        self.captures_read += 1
        if names.defining:
            self.callers_captures.setdefault(names.defining[-1], set()).add(capture)

    def grow(self, node: Node, terms: int) -> None:
        self._size += terms
        if self._size + self._reused // REUSE_DISCOUNT > MOST_TERMS:
            raise node.mistake(f"This expands to more than {MOST_TERMS:,} terms.")

    def check_unused(self, captures: frozenset[str], problems: Problems) -> None:
        """Checks the definitions that no action has reached, as far as can be done without one."""
        for name, node in self.nodes.items():
            if name not in self._used:
                self.start_action()
                local: dict[str, Typed] = {}
                names = Names(local, captures, (name,))
                with problems.noted(node):
                    for parameter, default in parameters_of(node).items():
                        if default:
                            self._resolve(default, names, None)
                        # This type stands for any other.
                        local[parameter] = Typed(EMPTY, NOTHING)
                    self._resolve_body(node, names, None)

    def expand(
        self, name: Node, given: tuple[Node, ...], names: Names, wanted: str | None
    ) -> Typed:
        if name.text in names.defining:
            raise name.mistake(f"'{name.text}' is defined in terms of itself.")
        if len(names.defining) == DEEPEST_DEFINITION:
            raise name.mistake(f"Definitions are nested more than {DEEPEST_DEFINITION} deep.")
        if not given and (known := self._facts.get((name.text, wanted))):
            self._reused += known[1]
            return known[0]
        self._used.add(name.text)
        size = self._size + self._reused
        defaults = parameters_of(self.nodes[name.text])
        bound = bind(name, defaults, given)
        local: dict[str, Typed] = {}
        inner = Names(local, names.captures, (*names.defining, name.text))
        bindings = []
        for parameter, default in defaults.items():
            if parameter in bound:
                value = self._resolve(bound[parameter], names, None)
            elif default is not None:
                value = self._resolve(default, inner, None)
            else:
                raise name.mistake(f"'{name.text}' needs an argument for '{parameter}'.")
            if not isinstance(value.expression, x.Constant | x.Variable | x.It):
                number = next(self.numbers)
                bindings.append((number, value.expression))
                value = Typed(x.Variable(number), value.type)
            local[parameter] = value
        body, variables, reads_captures, terms, _ = self._body(name, local, inner, wanted)
        if isinstance(body.expression, x.Constant) and not bindings:
            return body
        if not defaults and not reads_captures:
            fact = Typed(x.OncePerStory(name.text, body.expression), body.type)
            self._facts[name.text, wanted] = fact, self._size + self._reused - size
            return fact
        passed = tuple((number, local[each].expression) for each, number in variables.items())
        # A fill names the rule that made it, but phrases and truths are the same for every rule.
        is_remembered = (
            (terms >= SMALLEST_REMEMBERED or not SEARCHES.isdisjoint(self._mentioned[name.text]))
            and body.type in (PHRASE, TRUTH)
            and all(local[each].type == PHRASE for each in variables)
            and not (reads_captures or self._branches.observer)
            and not any(isinstance(each.expression, x.It) for each in local.values())
        )
        shared = x.Shared(body.expression, tuple(bindings), not defaults, passed, is_remembered)
        return Typed(shared, body.type)

    def _body(
        self, name: Node, arguments: Mapping[str, Typed], names: Names, wanted: str | None
    ) -> _Body:
        """Resolved once for all the calls whose arguments have the same types and constants."""
        shapes = [
            (type_name, None if isinstance(value, x.Variable) else repr(value))
            for value, type_name in arguments.values()
        ]
        captures = names.captures and names.captures & self._mentioned[name.text]
        key = (name.text, wanted, captures, *shapes)
        if body := self._bodies.get(key):
            self.captures_read += body.reads_captures
            self._reused += body.reused
            self.grow(name, body.size)
            return body
        local, variables = dict(arguments), {}
        for parameter, (value, type_name) in arguments.items():
            if isinstance(value, x.Variable):
                variables[parameter] = next(self.numbers)
                local[parameter] = Typed(x.Variable(variables[parameter]), type_name)
        read, size, reused = self.captures_read, self._size, self._reused
        typed = self._resolve_body(self.nodes[name.text], evolve(names, local=local), wanted)
        self._bodies[key] = _Body(
            typed, variables, self.captures_read > read, self._size - size, self._reused - reused
        )
        return self._bodies[key]

    def _resolve_body(self, statement: Node, names: Names, wanted: str | None) -> Typed:
        body = self._resolve(body_of(statement), names, wanted)
        branch = Branch(Kind.DEFINITION if statement.kind == "define" else Kind.GUARD, statement)
        return Typed(self._branches.probed(names.local, branch, body.expression), body.type)

    def _mentions(self, definition: str) -> frozenset[str]:
        """The names in a definition and in those that it uses: all the captures it could read."""
        found: set[str] = set()
        pending = [definition]
        for name in pending:
            fresh = {node.text for node in self.nodes[name].walk() if node.kind != "STRING"} - found
            found |= fresh
            pending += fresh & self.nodes.keys()
        return frozenset(found)
