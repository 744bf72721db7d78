"""Expressions, once their names are resolved and their types checked. Each writes its own code."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from attrs import frozen

from cascade.engine.pattern import And, Not, OneOf, Test
from cascade.engine.symbols import Verdicts
from cascade.extraction.actions import functions
from cascade.extraction.actions import values as v
from cascade.extraction.actions.program import Code, Expression, single
from cascade.extraction.actions.scope import TRUE, Scope, Values
from merger import Fill, Text

MOST_INLINED = 24


@frozen
class Constant:
    values: Values

    def write(self, code: Code, first: bool) -> str:
        return code.constant(tuple(self.values))


@frozen
class Variable:
    number: int

    def write(self, code: Code, first: bool) -> str:
        return code.variable(self.number)


@frozen
class It:
    """What is being described or viewed."""

    def write(self, code: Code, first: bool) -> str:
        return single("scope.it")


@frozen
class Matched:
    """The whole match."""

    def write(self, code: Code, first: bool) -> str:
        return single("scope.match")


@frozen
class Captured:
    name: str

    def write(self, code: Code, first: bool) -> str:
        name = code.constant(self.name)
        return code.memoized("scope.memo", (Captured, self.name), f"scope.match.captured({name})")


@frozen
class Shared:
    """Code that many actions have in common. If it reads no variable, it runs once in a scope."""

    body: Expression
    bindings: tuple[tuple[int, Expression], ...] = ()
    whole: bool = False
    """All its values are worked out even for a reader of the first, since others will follow."""
    passed: tuple[tuple[int, Expression], ...] = ()
    """The only variables that the body reads. They are bound last."""
    is_remembered: bool = False
    """It depends only on the story and on some phrases, so it runs once for those in a story."""

    def write(self, code: Code, first: bool) -> str:
        for number, value in (*self.bindings, *self.passed):
            code.variables[number] = code.values(value)
        function = code.shared(self.body, first and not self.whole, [n for n, _ in self.passed])
        if function.arguments and self.is_remembered:
            return code.call_once_in_story(function)
        if function.arguments:
            return code.call_unless_repeated(function)
        return code.memoized("scope.memo", function.name, function.call())


@frozen
class OncePerStory:
    """A definition with no parameters that reads no capture. Its fills go by its own name."""

    name: str
    body: Expression

    def write(self, code: Code, first: bool) -> str:
        function = code.closed_function(self.body)
        scope = code.call(Scope.of_fact, "scope", code.constant(self.name))
        return code.memoized(
            "scope.setting.facts", f"{self.name} {function}", f"{function}({scope})"
        )


@frozen
class Each:
    number: int
    source: Expression
    body: Expression

    def write(self, code: Code, first: bool) -> str:
        with code.loop(code.values(self.source), first) as loop:
            code.variables[self.number] = single(loop.value)
            loop.give_all(code.values(self.body, first))
        return loop.result


@frozen
class Together:
    parts: tuple[Expression, ...]

    def write(self, code: Code, first: bool) -> str:
        if first and self.parts:
            return FirstFilled(self.parts).write(code, first)
        return code.let(f"[{', '.join(f'*{code.values(part)}' for part in self.parts)}]")


@frozen
class FirstFilled:
    options: tuple[Expression, ...]

    def write(self, code: Code, first: bool) -> str:
        result = code.let(code.values(self.options[0], first))
        for option in self.options[1:]:
            with code.block(f"if not {result}"):
                code.line(f"{result} = {code.values(option, first)}")
        return result


@frozen
class Conditional:
    condition: Expression
    then: Expression
    otherwise: Expression

    def write(self, code: Code, first: bool) -> str:
        result = code.name()
        with code.block(f"if {code.values(self.condition, first=True)}"):
            code.line(f"{result} = {code.values(self.then, first)}")
        with code.block("else"):
            code.line(f"{result} = {code.values(self.otherwise, first)}")
        return result


def negation(condition: Expression) -> Expression:
    return Conditional(condition, Constant(()), Constant(TRUE))


@frozen
class Filter:
    source: Expression
    verdicts: Verdicts

    def write(self, code: Code, first: bool) -> str:
        with code.loop(code.values(self.source), first) as loop:
            test, symbol = self.verdicts.test, f"{loop.value}.symbol"
            if _is_small(test):
                passes = _passes(code, test, f"{symbol}.tags")
            else:
                passes = f"{code.constant(self.verdicts)}[{symbol}]"
            with code.block(f"if {passes}"):
                loop.give(loop.value)
        return loop.result


def _is_small(test: Test) -> bool:
    """Whether a test is quicker to work out than to remember."""
    parts = [test]
    for part in parts:
        if not isinstance(part, OneOf):
            parts += [part.test] if isinstance(part, Not) else part.tests
        if len(parts) > MOST_INLINED:
            return False
    return True


def _passes(code: Code, test: Test, tags: str) -> str:
    match test:
        case OneOf(wanted) if len(wanted) == 1:
            return f"{code.constant(*wanted)} in {tags}"
        case OneOf(wanted):
            return f"not {code.constant(wanted)}.isdisjoint({tags})"
        case Not(inner):
            return f"not {_passes(code, inner, tags)}"
    parts = [_passes(code, part, tags) for part in test.tests]
    joint, if_none = (" and ", "True") if isinstance(test, And) else (" or ", "False")
    return f"({joint.join(parts) or if_none})"


@frozen
class Part:
    source: Expression
    name: str

    def write(self, code: Code, first: bool) -> str:
        with code.loop(code.values(self.source), first) as loop:
            loop.give_all(f"{loop.value}.part({code.constant(self.name)})")
        return loop.result


@frozen
class AnnotatedPart:
    """A part that the annotate phase may give. One that a phrase has of its own comes first."""

    source: Expression
    name: str

    def write(self, code: Code, first: bool) -> str:
        name = code.constant(self.name)
        with code.loop(code.values(self.source), first) as loop:
            annotated = f"scope.document.annotated_part({loop.value}, {name})"
            loop.give_all(f"({loop.value}.part({name}) or {annotated})")
        return loop.result


@frozen
class SlotOf:
    source: Expression
    name: str

    def write(self, code: Code, first: bool) -> str:
        with code.loop(code.values(self.source), first) as loop:
            loop.give_all(f"{loop.value}.value.slots.get({code.constant(self.name)}, ())")
        return loop.result


@frozen
class Lookup:
    source: Expression
    table: Mapping[str, tuple[str | Text, ...]]

    def write(self, code: Code, first: bool) -> str:
        fills = code.values(self.source)
        return code.let(f"{fills} and {code.call(v.looked_up, fills, code.constant(self.table))}")


@frozen
class Call:
    function: Callable[..., Values]
    arguments: tuple[Expression, ...]
    maps: bool = False
    strict: bool = True
    """Both as in `Function`."""

    def write(self, code: Code, first: bool) -> str:
        if self.function is functions.first:
            values = code.values(self.arguments[0], first=True)
            return values if first else code.let(f"{values}[:1]")
        if not self.strict:
            return code.let(code.call(self.function, "scope", *map(code.values, self.arguments)))
        result = code.let(code.values(self.arguments[0], first and self.maps))
        with code.block(f"if {result}"):
            others = map(code.values, self.arguments[1:])
            code.line(f"{result} = {code.call(self.function, 'scope', result, *others)}")
        return result


def call(function: functions.Function, *arguments: Expression) -> Call:
    return Call(function.run, arguments, function.maps, function.strict)


@frozen
class Comparison:
    """The values on the left that stand in the relation to one on the right; for `!=`, to all."""

    left: Expression
    relation: str
    right: Expression

    def write(self, code: Code, first: bool) -> str:
        if self.relation in v.ORDERS:
            return Call(v.ORDERS[self.relation], (self.left, self.right)).write(code, first)
        result = code.let(code.values(self.left))
        with code.block(f"if {result}"):
            if (constants := _constants(self.right)) is None:
                known = code.let(code.call(v.all_marks, "scope", code.values(self.right)))
            else:
                known = code.constant(frozenset(v.mark(fill.value) for fill in constants))
            with code.loop(result, first) as loop:
                differs = f"{known}.isdisjoint({code.call(v.marks, 'scope', loop.value)})"
                with code.block(f"if {differs}" if self.relation == "!=" else f"if not {differs}"):
                    loop.give(loop.value)
            code.line(f"{result} = {loop.result}")
        return result


def _constants(expression: Expression) -> list[Fill] | None:
    parts = expression.parts if isinstance(expression, Together) else (expression,)
    constants = [part for part in parts if isinstance(part, Constant)]
    return [f for each in constants for f in each.values] if len(constants) == len(parts) else None


@frozen
class Build:
    """A template. One with no fills is not made."""

    type: str
    slots: tuple[tuple[str, bool, Expression], ...]
    """Each slot's name, whether it takes many fills, and its value."""

    def write(self, code: Code, first: bool) -> str:
        slots = code.let("{}")
        for name, many, expression in self.slots:
            values = code.values(expression, first=not many)
            fills = code.call(v.all_fills if many else v.first_fill, "scope", values)
            code.line(f"if {values}: {slots}[{code.constant(name)}] = {fills}")
        return code.let(code.call(v.template, "scope", code.constant(self.type), slots))
