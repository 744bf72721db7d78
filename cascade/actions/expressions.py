"""Expressions, once their names are resolved and their types checked."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from functools import partial

from attrs import frozen

from cascade.actions.scope import TRUE, Expression, Scope, Values
from cascade.engine.items import Item
from cascade.engine.pattern import Tags, Test
from cascade.engine.symbols import Symbol
from cascade.memo import Memo
from cascade.text.spelling import phrase_key
from merger import Evidence, Fill, Period, Template, Text, distinct

_KEYS = Memo(phrase_key)


@frozen
class Constant:
    values: Values

    def evaluate(self, scope: Scope) -> Values:
        return self.values


@frozen
class Variable:
    number: int

    def evaluate(self, scope: Scope) -> Values:
        return scope.variables[self.number]


@frozen
class Matched:
    """The whole match."""

    def evaluate(self, scope: Scope) -> Values:
        return (scope.match,)


@frozen
class Captured:
    name: str

    def evaluate(self, scope: Scope) -> Values:
        return scope.match.captured(self.name)


@frozen
class Let:
    bindings: tuple[tuple[int, Expression], ...]
    body: Expression

    def evaluate(self, scope: Scope) -> Values:
        for number, value in self.bindings:
            scope.variables[number] = value.evaluate(scope)
        return self.body.evaluate(scope)


@frozen
class OncePerMatch:
    """A definition with no parameters."""

    number: int
    body: Expression

    def evaluate(self, scope: Scope) -> Values:
        if (values := scope.variables.get(self.number)) is None:
            values = scope.variables[self.number] = self.body.evaluate(scope)
        return values


@frozen
class OncePerStory:
    """A definition with no parameters that reads no capture. Its fills go by its own name."""

    number: int
    name: str
    body: Expression

    def evaluate(self, scope: Scope) -> Values:
        setting = scope.setting
        if (values := setting.facts.get(self.number)) is None:
            inner = Scope(setting, Evidence(0, 0, self.name), scope.match, {}, scope.depth)
            values = setting.facts[self.number] = self.body.evaluate(inner)
        return values


@frozen
class Each:
    number: int
    source: Expression
    body: Expression

    def evaluate(self, scope: Scope) -> Values:
        results: list[object] = []
        for value in self.source.evaluate(scope):
            scope.variables[self.number] = (value,)
            results += self.body.evaluate(scope)
        return results


@frozen
class Together:
    parts: tuple[Expression, ...]

    def evaluate(self, scope: Scope) -> Values:
        values: list[object] = []
        for part in self.parts:
            values += part.evaluate(scope)
        return values


@frozen
class FirstFilled:
    options: tuple[Expression, ...]

    def evaluate(self, scope: Scope) -> Values:
        for option in self.options:
            if values := option.evaluate(scope):
                return values
        return ()


@frozen
class Conditional:
    condition: Expression
    then: Expression
    otherwise: Expression

    def evaluate(self, scope: Scope) -> Values:
        return (self.then if self.condition.evaluate(scope) else self.otherwise).evaluate(scope)


@frozen
class Filter:
    source: Expression
    passes: Mapping[Symbol, bool]

    def evaluate(self, scope: Scope) -> Values:
        items, passes = self.source.evaluate(scope), self.passes
        return items and [item for item in items if passes[item.symbol]]


@frozen
class FilterByTag:
    """The commonest filter, which is quicker to work out than to remember."""

    source: Expression
    tags: Tags

    def evaluate(self, scope: Scope) -> Values:
        items, lacks = self.source.evaluate(scope), self.tags.isdisjoint
        return items and [item for item in items if not lacks(item.symbol.tags)]


def verdicts(test: Test) -> Mapping[Symbol, bool]:
    return Memo(partial(_passes, test), 10_000)


def _passes(test: Test, symbol: Symbol) -> bool:
    return test.passes(symbol.tags)


@frozen
class Part:
    source: Expression
    name: str

    def evaluate(self, scope: Scope) -> Values:
        parts: list[Item] = []
        for item in self.source.evaluate(scope):
            parts += item.part(self.name)
        return parts


@frozen
class FeatureOf:
    source: Expression
    values: Mapping[str, str]
    """Tags and their spellings, the narrowest first."""

    def evaluate(self, scope: Scope) -> Values:
        fills = []
        for item in self.source.evaluate(scope):
            tags: Tags = item.symbol.tags
            if tag := next(filter(tags.__contains__, self.values), None):
                fills.append(Fill(self.values[tag], scope.evidence(item)))
        return fills


@frozen
class SlotOf:
    source: Expression
    name: str

    def evaluate(self, scope: Scope) -> Values:
        fills: list[Fill] = []
        for each in self.source.evaluate(scope):
            fills += each.value.slots.get(self.name, ())
        return fills


@frozen
class Lookup:
    source: Expression
    table: Mapping[str, tuple[str | Text, ...]]

    def evaluate(self, scope: Scope) -> Values:
        fills = self.source.evaluate(scope)
        return fills and [
            Fill(value, fill.evidence, fill.tag)
            for fill in fills
            for value in self.table.get(_KEYS[str(fill.value)], ())
        ]


@frozen
class Call:
    function: Callable[..., Values]
    arguments: tuple[Expression, ...]

    def evaluate(self, scope: Scope) -> Values:
        arguments = self.arguments
        if len(arguments) == 1:
            return self.function(scope, arguments[0].evaluate(scope))
        return self.function(scope, *[argument.evaluate(scope) for argument in arguments])


@frozen
class Comparison:
    """The values on the left that stand in the relation to one on the right; for `!=`, to all."""

    left: Expression
    relation: str
    right: Expression

    def evaluate(self, scope: Scope) -> Values:
        left = self.left.evaluate(scope)
        if not left:
            return left
        right = self.right.evaluate(scope)
        if self.relation == "<":
            return [a for a in left if any(_precedes(a, b) for b in right)]
        if self.relation == ">":
            return [a for a in left if any(_precedes(b, a) for b in right)]
        known = {mark for value in right for mark in _marks(scope, value)}
        return [a for a in left if known.isdisjoint(_marks(scope, a)) == (self.relation == "!=")]


def _marks(scope: Scope, thing: Item | Fill) -> frozenset[Hashable]:
    """Two values are equal if they have a mark in common."""
    if isinstance(thing, Item):
        return frozenset([scope.setting.anaphora.referent(thing).core])
    value = thing.value
    if isinstance(value, Template):
        if value.identity:
            return value.identity
        fills = frozenset((path, _marks(scope, fill)) for path, fill in value.walk())
        return frozenset([(value.type, fills)])
    return frozenset([value.key if isinstance(value, Text) else str(value).casefold()])


def _precedes(a: Item | Fill, b: Item | Fill) -> bool:
    if isinstance(a, Item) or isinstance(b, Item):
        return isinstance(a, Item) and isinstance(b, Item) and a.end <= b.start
    if isinstance(a.value, Period) and isinstance(b.value, Period):
        return bool(a.value.last and b.value.first and a.value.last < b.value.first)
    try:
        return float(str(a.value)) < float(str(b.value))
    except ValueError:
        return False


@frozen
class Build:
    """A template. One with no fills is not made."""

    type: str
    slots: tuple[tuple[str, bool, Expression], ...]
    """Each slot's name, whether it takes many fills, and its value."""

    def evaluate(self, scope: Scope) -> Values:
        origin = (scope.origin,)
        slots = {}
        for name, many, expression in self.slots:
            if values := expression.evaluate(scope):
                fills = [
                    fill if fill.evidence else Fill(fill.value, origin, fill.tag)
                    for fill in (values if many else values[:1])
                ]
                slots[name] = distinct(scope.setting.schema, fills)
        return (Fill(Template(self.type, slots), origin),) if slots else ()


def negation(scope: Scope, values: Values) -> Values:
    return () if values else TRUE


def as_text(scope: Scope, fills: Values) -> Values:
    return [Fill(Text(str(fill.value)), fill.evidence, fill.tag) for fill in fills]
