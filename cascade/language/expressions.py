"""Resolves the names in an action, and checks its types against the schema."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from itertools import count
from typing import NamedTuple

from attrs import evolve, frozen

from cascade.actions import expressions as x
from cascade.actions.functions import CLASS, COUNT, FILLS, FUNCTIONS, SAME
from cascade.actions.program import Expression
from cascade.actions.scope import NOTHING, PHRASE, TEMPLATES, TRUTH
from cascade.engine.symbols import Verdicts
from cascade.errors import GrammarError
from cascade.language.classes import Classes
from cascade.language.conversions import EMPTY, Conversions, Typed
from cascade.language.nodes import Node, Problems, UnknownName, bind
from cascade.language.patterns import Patterns
from cascade.language.sources import Sources
from cascade.language.templates import Templates
from cascade.language.vocabulary import listed_words
from cascade.memo import Memo
from cascade.text.spelling import phrase_key
from merger import TEXT, Fill, Text

MOST_TERMS = 100_000
"""The size of one action with its definitions written out."""
DEEPEST_DEFINITION = 50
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


class Expressions:
    def __init__(
        self,
        sources: Sources,
        classes: Classes,
        patterns: Patterns,
        templates: Templates,
        parts: set[str],
        problems: Problems,
    ) -> None:
        """`parts` has the names of all the captures that phrase rules make."""
        self._classes = classes
        self._patterns = patterns
        self._templates = templates
        self._parts = parts
        self._problems = problems
        self._used: set[str] = set()
        self._types = Conversions(classes, templates.schema)
        self._numbers = count()
        self._size = self._reused = 0
        self._captures_read = 0
        self._filters = Memo[Node, Verdicts](lambda node: Verdicts(patterns.test(node)))
        self._defined: dict[str, Node] = {}
        self._tables: dict[str, dict[str, tuple[str | Text, ...]]] = {}
        self._facts: dict[tuple[str, str | None], tuple[Typed, int]] = {}
        self._bodies: dict[Hashable, _Body] = {}
        self._mentioned = Memo[str, frozenset[str]](self._mentions)
        for node in sources.nodes("define", "table"):
            with problems.noted(node):
                name = node.parts[0]
                if name.text in self._callables():
                    raise name.mistake(f"'{name.text}' is already defined.")
                if node.kind == "define":
                    self._defined[name.text] = node
                    continue
                table = self._tables[name.text] = {}
                for word, value, _ in listed_words(node.parts[1], sources):
                    key = phrase_key(word)
                    table[key] = (*table.get(key, ()), *map(Text, filter(None, value.split("\t"))))

    def templates(self, node: Node, names: Names) -> Typed:
        """An action or a view, which must give templates."""
        self._size = self._reused = 0
        result = self._resolve(node, names)
        if result.type not in (NOTHING, TEMPLATES, *self._templates.schema.types):
            raise node.mistake(f"This gives a {result.type}, and a template is needed.")
        return result

    def description(self, entity: str) -> Expression:
        self._size = self._reused = 0
        names = Names({"it": Typed(x.It(), PHRASE)})
        return self._build(entity, self._templates.descriptions[entity], names).expression

    def check_unused(self, captures: frozenset[str]) -> None:
        """Checks the definitions that no action has reached, as far as can be done without one."""
        for name, node in self._defined.items():
            if name not in self._used:
                self._size = self._reused = 0
                local: dict[str, Typed] = {}
                names = Names(local, captures, (name,))
                with self._problems.noted(node):
                    for each in node.parts[1].parts if len(node.parts) == 3 else ():
                        if default := each.parts[1]:
                            self._resolve(default, names)
                        # This type stands for any other.
                        local[each.parts[0].text] = Typed(EMPTY, NOTHING)
                    self._resolve(node.parts[-1], names)

    def _callables(self) -> list[str]:
        return [*FUNCTIONS, *self._defined, *self._tables, *self._templates.schema.types]

    def _as(self, node: Node, names: Names, wanted: str) -> Expression:
        try:
            return self._types.convert(self._resolve(node, names, wanted), wanted, node)
        except UnknownName as error:
            # The type is known all the same, so the rest of the action can still be checked.
            self._problems.note(error)
            return EMPTY

    def _alike(
        self, nodes: Iterable[Node], names: Names, wanted: str | None
    ) -> tuple[tuple[Expression, ...], str]:
        """Expressions that stand for one another, brought to one type."""
        found = [(self._resolve(node, names, wanted), node) for node in nodes]
        common = wanted or self._types.common([typed.type for typed, _ in found])
        return tuple(self._types.convert(typed, common, node) for typed, node in found), common

    def _grow(self, node: Node, terms: int) -> None:
        self._size += terms
        if self._size + self._reused // REUSE_DISCOUNT > MOST_TERMS:
            raise node.mistake(f"This expands to more than {MOST_TERMS:,} terms.")

    def _resolve(self, node: Node, names: Names, wanted: str | None = None) -> Typed:
        """`wanted` is the type that the result will be converted to, where that is known."""
        self._grow(node, 1)
        parts = node.parts
        match node.kind:
            case "NAME":
                return self._name(node, names, wanted)
            case "STRING" | "NUMBER":
                return Typed(x.Constant([Fill(Text(node.text))]), TEXT)
            case "list":
                values, common = self._alike(parts, names, wanted)
                return Typed(x.Together(values), common)
            case "disjunction":
                values, common = self._alike(parts, names, wanted)
                return Typed(x.FirstFilled(values), common)
            case "conjunction":
                result = self._resolve(parts[-1], names, wanted)
                for part in reversed(parts[:-1]):
                    both = x.Conditional(self._as(part, names, TRUTH), result.expression, EMPTY)
                    result = Typed(both, result.type)
                return result
            case "denial":
                return Typed(x.negation(self._as(parts[0], names, TRUTH)), TRUTH)
            case "conditional":
                values, common = self._alike(filter(None, parts[::2]), names, wanted)
                then, otherwise = (*values, EMPTY)[:2]
                condition = self._as(parts[1], names, TRUTH)
                return Typed(x.Conditional(condition, then, otherwise), common)
            case "comprehension":
                return self._loops(parts[0], parts[1:], names, wanted)
            case "comparison":
                left = self._resolve(parts[0], names)
                right = self._as(parts[2], names, left.type)
                return Typed(x.Comparison(left.expression, parts[1].text, right), left.type)
            case "filter":
                source = self._as(parts[0], names, PHRASE)
                return Typed(x.Filter(source, self._filters[parts[1]]), PHRASE)
            case "attribute":
                return self._attribute(self._resolve(parts[0], names), parts[1])
        return self._call(parts[0], parts[1:], names, wanted)

    def _name(self, name: Node, names: Names, wanted: str | None) -> Typed:
        if name.text in names.local:
            return names.local[name.text]
        if name.text in (names.captures or ()):
            self._captures_read += 1
            return Typed(x.Captured(name.text), PHRASE)
        if name.text == "match" and names.captures is not None:
            self._captures_read += 1
            return Typed(x.Matched(), PHRASE)
        if name.text == NOTHING:
            return Typed(EMPTY, NOTHING)
        if name.text in self._defined:
            return self._call(name, (), names, wanted)
        features = self._classes.features
        owners = [wanted] if wanted in features else list(features)
        for feature in owners:
            if name.text in features[feature]:
                return Typed(x.Constant([Fill(features[feature][name.text])]), feature)
        values = [value for feature in owners for value in features[feature]]
        what = f"capture or value of {wanted}," if wanted in features else "capture or value"
        raise name.unknown(what, [*names.local, *(names.captures or ()), *self._defined, *values])

    def _loops(
        self, body: Node, loops: tuple[Node, ...], names: Names, wanted: str | None
    ) -> Typed:
        if not loops:
            return self._resolve(body, names, wanted)
        name, over = loops[0].parts
        source = self._resolve(over, names)
        number = next(self._numbers)
        local = {**names.local, name.text: Typed(x.Variable(number), source.type)}
        inner = self._loops(body, loops[1:], evolve(names, local=local), wanted)
        return Typed(x.Each(number, source.expression, inner.expression), inner.type)

    def _attribute(self, source: Typed, name: Node) -> Typed:
        if source.type == NOTHING:
            return source
        if source.type != PHRASE:
            slot = self._templates.slot(source.type, name)
            return Typed(x.SlotOf(source.expression, slot.name), slot.type)
        if name.text in self._parts:
            return Typed(x.Part(source.expression, name.text), PHRASE)
        if name.text not in self._classes.features:
            advice = f" For the function, write {name.text}(...)." if name.text in FUNCTIONS else ""
            raise name.unknown("part or feature", [*self._parts, *self._classes.features], advice)
        return Typed(self._types.convert(source, name.text, name), name.text)

    def _call(self, name: Node, given: tuple[Node, ...], names: Names, wanted: str | None) -> Typed:
        if name.text in self._defined:
            return self._expand(name, given, names, wanted)
        if name.text in FUNCTIONS:
            return self._function(name, given, names)
        if name.text in self._tables:
            if len(given) != 1:
                raise name.mistake("A table takes one argument.")
            key = self._as(given[0].parts[1], names, TEXT)
            return Typed(x.Lookup(key, self._tables[name.text]), TEXT)
        if name.text not in self._templates.schema.types:
            raise name.unknown("template type or function", self._callables())
        if name.text in self._templates.descriptions:
            if len(given) != 1 or given[0].parts[0]:
                raise name.mistake(f"An entity is made from one phrase: {name.text}(who).")
            return Typed(self._as(given[0].parts[1], names, name.text), name.text)
        known = []
        for argument in given:
            label, value = argument.parts
            if label is None:
                raise value.mistake("A fill needs the name of its slot: slot = value.")
            with self._problems.noted(label):
                self._templates.slot(name.text, label)
                known.append(argument)
        built = self._build(name.text, bind(name, self._templates.type(name).slots, known), names)
        if name.text in self._templates.faulty:
            raise GrammarError([])
        return built

    def _build(self, type_name: str, values: Mapping[str, Node], names: Names) -> Typed:
        slots = self._templates.schema.types[type_name].slots.values()
        filled = tuple(
            (slot.name, slot.many, self._as(values[slot.name], names, slot.type))
            for slot in slots
            if slot.name in values
        )
        return Typed(x.Build(type_name, filled), type_name)

    def _expand(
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
        definition = self._defined[name.text]
        listed = definition.parts[1].parts if len(definition.parts) == 3 else ()
        defaults = {each.parts[0].text: each.parts[1] for each in listed}
        bound = bind(name, defaults, given)
        local: dict[str, Typed] = {}
        inner = Names(local, names.captures, (*names.defining, name.text))
        bindings = []
        for parameter, default in defaults.items():
            if parameter in bound:
                value = self._resolve(bound[parameter], names)
            elif default is not None:
                value = self._resolve(default, inner)
            else:
                raise name.mistake(f"'{name.text}' needs an argument for '{parameter}'.")
            if not isinstance(value.expression, x.Constant | x.Variable | x.It):
                number = next(self._numbers)
                bindings.append((number, value.expression))
                value = Typed(x.Variable(number), value.type)
            local[parameter] = value
        body, variables, reads_captures, _, _ = self._body(name, local, inner, wanted)
        if isinstance(body.expression, x.Constant) and not bindings:
            return body
        if not defaults and not reads_captures:
            fact = Typed(x.OncePerStory(name.text, body.expression), body.type)
            self._facts[name.text, wanted] = fact, self._size + self._reused - size
            return fact
        passed = tuple((number, local[each].expression) for each, number in variables.items())
        return Typed(x.Shared(body.expression, tuple(bindings), not defaults, passed), body.type)

    def _body(
        self, name: Node, arguments: Mapping[str, Typed], names: Names, wanted: str | None
    ) -> _Body:
        """Resolved once for all the calls whose arguments have the same types and constants."""
        shapes = [
            (kind, None if isinstance(value, x.Variable) else repr(value))
            for value, kind in arguments.values()
        ]
        captures = names.captures and names.captures & self._mentioned[name.text]
        key = (name.text, wanted, captures, *shapes)
        if body := self._bodies.get(key):
            self._captures_read += body.reads_captures
            self._reused += body.reused
            self._grow(name, body.size)
            return body
        local, variables = dict(arguments), {}
        for parameter, (value, kind) in arguments.items():
            if isinstance(value, x.Variable):
                variables[parameter] = next(self._numbers)
                local[parameter] = Typed(x.Variable(variables[parameter]), kind)
        read, size, reused = self._captures_read, self._size, self._reused
        node = self._defined[name.text].parts[-1]
        typed = self._resolve(node, evolve(names, local=local), wanted)
        self._bodies[key] = _Body(
            typed, variables, self._captures_read > read, self._size - size, self._reused - reused
        )
        return self._bodies[key]

    def _mentions(self, definition: str) -> frozenset[str]:
        """The names in a definition and in those that it uses: all the captures it could read."""
        found: set[str] = set()
        pending = [definition]
        for name in pending:
            fresh = {node.text for node in self._defined[name].walk()} - found
            found |= fresh
            pending += fresh & self._defined.keys()
        return frozenset(found)

    def _function(self, name: Node, given: tuple[Node, ...], names: Names) -> Typed:
        function = FUNCTIONS[name.text]
        most = len(function.parameters)
        if not most - function.optional <= len(given) <= most or any(a.parts[0] for a in given):
            takes = ", ".join(function.parameters).replace(SAME, "values")
            raise name.mistake(f"The form is {name.text}({takes}).")
        arguments = []
        for kind, node in zip(function.parameters, (a.parts[1] for a in given), strict=False):
            if kind in (SAME, FILLS):
                value = self._resolve(node, names)
                if kind == FILLS and value.type == TRUTH:
                    raise node.mistake("This gives a truth, and a value is needed.")
                if kind == FILLS and value.type == PHRASE:
                    value = Typed(self._types.convert(value, TEXT, node), TEXT)
                arguments.append(value)
            elif kind == CLASS:
                arguments.append(Typed(x.Constant([self._classes.tag(node)]), kind))
            elif kind == COUNT:
                if node.kind != "NUMBER":
                    raise node.mistake("A whole number is needed here.")
                arguments.append(Typed(x.Constant([int(node.text)]), kind))
            else:
                arguments.append(Typed(self._as(node, names, kind), kind))
        result = arguments[0].type if function.result == SAME else function.result
        call: Expression = x.call(function, *(a.expression for a in arguments))
        if all(isinstance(a.expression, x.It | x.Matched | x.Captured) for a in arguments):
            call = x.Shared(call, whole=True)
        return Typed(call, result)
