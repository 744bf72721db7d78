"""A grammar's actions as Python functions, which run several times faster than a tree of nodes.

Nothing that a grammar says becomes source code. Its strings, tags and tables reach the functions
only as constants, under names that are made here, so a domain still runs no code of its own.
"""

from __future__ import annotations

import marshal
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple, Protocol

from attrs import frozen

from cascade.extraction.actions.scope import Scope, Values

DEEPEST_BLOCK = 12
"""Python allows twenty nested loops. What lies deeper than this goes into a function of its own."""


class Expression(Protocol):
    def write(self, code: Code, first: bool) -> str:
        """Adds the statements that work out the values, and gives a name for them or a `single`.

        With `first`, nothing after the first value will be read, and the rest may be left out.
        """


def single(name: str) -> str:
    """Exactly one value, over which no loop is written."""
    return f"({name},)"


def _only(values: str) -> str | None:
    return values[1:-2] if values.endswith(",)") else None


class Program:
    """All the functions of one grammar. Those that read alike are one."""

    def __init__(self) -> None:
        self._functions: dict[str, str] = {}
        self._names: dict[Hashable, str] = {}
        self._constants: dict[str, object] = {}
        self._closed: dict[int, tuple[Expression, str]] = {}
        self.written: dict[Hashable, tuple[Expression, str, list[int]]] = {}
        """The bodies that many calls share, each with its function and the variables it takes."""

    def closed_function(self, expression: Expression) -> str:
        """The function for an expression that reads no variable, which is written only once."""
        if id(expression) not in self._closed:
            self._closed[id(expression)] = expression, self.action(expression).name
        return self._closed[id(expression)][1]

    def action(self, expression: Expression) -> Action:
        return Action(self, Code(self).function(expression, first=False).name)

    def constant(self, value: object) -> str:
        key = (type(value), value if isinstance(value, Hashable) else id(value))
        name = self._names.setdefault(key, f"c{len(self._names)}")
        self._constants.setdefault(name, value)
        return name

    def function(self, source: str) -> str:
        """The name of the function whose source, from its parameters on, is this."""
        return self._functions.setdefault(source, f"f{len(self._functions)}")

    @cached_property
    def _bytecode(self) -> bytes:
        source = "".join(f"def {name}{source}\n" for source, name in self._functions.items())
        return marshal.dumps(compile(source, "<actions>", "exec"))

    @cached_property
    def namespace(self) -> dict[str, Any]:
        """To be asked for only when every action has been added."""
        namespace = {"__builtins__": {}, **self._constants}
        exec(marshal.loads(self._bytecode), namespace)
        return namespace

    def __getstate__(self) -> dict[str, object]:
        return {"_bytecode": self._bytecode, "_constants": self._constants}


@frozen
class Action:
    program: Program
    name: str

    def evaluate(self, scope: Scope) -> Values:
        function: Callable[[Scope], Values] = self.program.namespace[self.name]
        return function(scope)


class Routine(NamedTuple):
    """A function that has been written, as its caller sees it."""

    name: str
    arguments: list[str]
    """What it needs from its caller, besides the scope."""
    variables: list[int]
    """Their numbers."""

    def call(self) -> str:
        return f"{self.name}({', '.join(['scope', *self.arguments])})"


class Code:
    """The body of one function, while it is written."""

    def __init__(self, program: Program, caller: Code | None = None) -> None:
        self.constant = program.constant
        self.closed_function = program.closed_function
        self.variables: dict[int, str] = {}
        self._program = program
        self._caller = caller
        self._parameters: dict[str, str] = {}
        self._taken: list[int] = []
        self._lines: list[str] = []
        self._depth = 1
        self._numbers = count()

    def values(self, expression: Expression, first: bool = False) -> str:
        if self._depth > DEEPEST_BLOCK:
            return self.let(self.function(expression, first).call())
        return expression.write(self, first)

    def function(self, expression: Expression, first: bool) -> Routine:
        inner = Code(self._program, self)
        inner.line(f"return {expression.write(inner, first)}")
        parameters = ", ".join(["scope", *inner._parameters])
        name = self._program.function("\n".join([f"({parameters}):", *inner._lines]))
        return Routine(name, list(inner._parameters.values()), inner._taken)

    def shared(self, body: Expression, first: bool, variables: list[int]) -> Routine:
        """The function for a body that reads only these variables, which is written only once."""
        key = (id(body), first, *[not _only(self.variables[number]) for number in variables])
        if key not in self._program.written:
            function = self.function(body, first)
            self._program.written[key] = body, function.name, function.variables
        _, name, taken = self._program.written[key]
        values = [self.variables[number] for number in taken]
        return Routine(name, [_only(each) or each for each in values], taken)

    def variable(self, number: int) -> str:
        """A variable's values. One that was bound outside this function becomes a parameter."""
        if number not in self.variables:
            assert self._caller is not None
            name, outer = self.name(), self._caller.variable(number)
            self._taken.append(number)
            self._parameters[name] = _only(outer) or outer
            self.variables[number] = single(name) if _only(outer) else name
        return self.variables[number]

    def name(self) -> str:
        return f"v{next(self._numbers)}"

    def line(self, statement: str) -> None:
        self._lines.append(" " * self._depth + statement)

    def let(self, value: str) -> str:
        name = self.name()
        self.line(f"{name} = {value}")
        return name

    def call(self, function: Callable[..., object], *arguments: str) -> str:
        return f"{self.constant(function)}({', '.join(arguments)})"

    def memoized(self, table: str, key: Hashable, value: str) -> str:
        """Emit code that looks `key` up in `table`, and computes `value` only if it is missing."""
        return self._looked_up(table, self.constant(key), value)

    def _looked_up(self, table: str, key: str, value: str) -> str:
        """As `memoized`, where the key is an expression of the emitted code."""
        name = self.let(f"{table}.get({key})")
        self.line(f"if {name} is None: {name} = {table}[{key}] = {value}")
        return name

    def call_once_in_story(self, function: Routine) -> str:
        """Emit a call that is made only once for the same phrases in one story."""
        values = (self.variables[number] for number in function.variables)
        # A tuple of its own for each list, so that their members cannot run together.
        parts = "".join(f"{_only(each) or f'(*{each},)'}, " for each in values)
        key = self.let(f"({self.constant(function.name)}, {parts})")
        return self._looked_up("scope.setting.facts", key, function.call())

    def call_unless_repeated(self, function: Routine) -> str:
        """Emit a call that reuses the last result if its one argument is the same as last time.

        Otherwise asking about a whole list for each of its members would take quadratic time.
        """
        if len(function.variables) > 1 or not _only(self.variables[function.variables[0]]):
            return self.let(function.call())
        [value], key = function.arguments, self.constant(function.name)
        last = self.let(f"scope.memo.get({key})")
        remember = f"{last} = scope.memo[{key}] = {value}, {function.call()}"
        self.line(f"if {last} is None or {last}[0] is not {value}: {remember}")
        return self.let(f"{last}[1]")

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.line(f"{header}:")
        self._depth += 1
        yield
        self._depth -= 1

    @contextmanager
    def loop(self, values: str, first: bool) -> Iterator[Loop]:
        """Statements that run for each of the values, and gather results."""
        only = _only(values)
        result = self.let("()" if only or first else "[]")
        loop = Loop(self, only or self.name(), result, bool(only), first)
        if only:
            yield loop
        else:
            with self.block(f"for {loop.value} in {values}"):
                yield loop


@frozen
class Loop:
    _code: Code
    value: str
    result: str
    _once: bool
    _first: bool

    def give(self, value: str) -> None:
        if self._once:
            self._code.line(f"{self.result} = {single(value)}")
        elif self._first:
            self._code.line(f"{self.result} = {single(value)}; break")
        else:
            self._code.line(f"{self.result}.append({value})")

    def give_all(self, values: str) -> None:
        self._code.line(f"{self.result} {'=' if self._once or self._first else '+='} {values}")
        if self._first and not self._once:
            self._code.line(f"if {self.result}: break")
