"""Resolves the names in an action, and checks its types against the schema."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from functools import partial
from typing import NamedTuple

from attrs import evolve

from cascade.engine.memo import Memo
from cascade.engine.symbols import Verdicts
from cascade.errors import GrammarError
from cascade.extraction.actions import expressions as x
from cascade.extraction.actions.functions import CLASS, COUNT, FILLS, FUNCTIONS, SAME
from cascade.extraction.actions.guards import guarded_words
from cascade.extraction.actions.program import Expression
from cascade.extraction.actions.scope import NOTHING, PHRASE, TEMPLATES, TRUTH
from cascade.language.branches import Branch, Branches, Kind
from cascade.language.classes import Classes
from cascade.language.conversions import EMPTY, Conversions, Typed
from cascade.language.definitions import Definitions, Names
from cascade.language.namespaces import unqualified
from cascade.language.nodes import Node, UnknownName, alternatives_of, bind
from cascade.language.patterns import Patterns
from cascade.language.sources import Sources
from cascade.language.tables import Table, read_table
from cascade.language.templates import Templates
from merger import TEXT, YES_OR_NO, Fill, Slot, SlotKind, Text


class Parts(NamedTuple):
    """The names that `phrase.name` can read."""

    captured: Set[str]
    """By the rules that build phrases."""
    annotated: Set[str]
    """By the rules of the annotate phase."""


class Expressions:
    def __init__(
        self,
        sources: Sources,
        classes: Classes,
        patterns: Patterns,
        templates: Templates,
        parts: Parts,
        branches: Branches,
    ) -> None:
        self._classes = classes
        self._templates = templates
        self._parts = parts
        self._problems = sources.problems
        self._branches = branches
        self._types = Conversions(classes, templates.schema)
        self._filters = Memo[Node, Verdicts](lambda node: Verdicts(patterns.test(node)))
        self._tables: dict[str, Table] = {}
        self._declared = set(templates.schema.types)
        self._pattern_guards: dict[str, Node] = {}
        self.definitions = Definitions(self._resolve, branches)
        for node in sources.nodes("define", "table", "guard", "condition_guard", "guards"):
            with self._problems.noted(node):
                self._declare(node, sources)

    def _declare(self, node: Node, sources: Sources) -> None:
        name = node.parts[0]
        if name.text in self._declared:
            raise name.mistake(f"'{name.text}' is already defined.")
        self._declared.add(name.text)
        if node.kind in ("define", "condition_guard"):
            self.definitions.nodes[name.text] = node
        elif node.kind == "guard":
            self._pattern_guards[name.text] = node
            self._branches.add(Branch(Kind.GUARD, node))
        elif node.kind == "table":
            # It is declared even if its entries have a mistake.
            self._tables[name.text] = {}
            self._tables[name.text] = read_table(node.parts[1], sources)

    def value(self, node: Node, names: Names) -> Typed:
        """A whole action, of any type."""
        self.definitions.start_action()
        return self._resolve(node, names)

    def condition(self, node: Node, names: Names) -> Expression:
        """A whole action, of which it matters only whether it gives anything."""
        self.definitions.start_action()
        return self._resolve(node, names, TRUTH).expression

    def templates(self, node: Node, names: Names) -> Typed:
        """An action or a view, which must give templates."""
        result = self.value(node, names)
        if result.type not in (NOTHING, TEMPLATES, *self._templates.schema.types):
            raise node.mistake(f"This gives a {result.type}, and a template is needed.")
        return result

    def description(self, entity: str) -> Expression:
        self.definitions.start_action()
        names = Names({"it": Typed(x.It(), PHRASE)})
        return self._build(entity, self._templates.descriptions[entity], names).expression

    def _callables(self) -> list[str]:
        return [*FUNCTIONS, *self._declared]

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

    def _resolve(self, node: Node, names: Names, wanted: str | None = None) -> Typed:
        """`wanted` is the type that the result will be converted to, where that is known."""
        self.definitions.grow(node, 1)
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
                return self._disjunction(parts, names, wanted)
            case "conjunction":
                return self._conjunction(parts, names, wanted)
            case "denial":
                return Typed(x.negation(self._as(parts[0], names, TRUTH)), TRUTH)
            case "conditional":
                return self._conditional(node, names, wanted)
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

    def _disjunction(self, operands: tuple[Node, ...], names: Names, wanted: str | None) -> Typed:
        values, common = self._alike(operands, names, wanted)
        branches = (Branch(Kind.OR, operand) for operand in operands)
        probed = partial(self._branches.probed, names.local)
        return Typed(x.FirstFilled(tuple(map(probed, branches, values))), common)

    def _conjunction(self, operands: tuple[Node, ...], names: Names, wanted: str | None) -> Typed:
        probed = partial(self._branches.probed, names.local)
        result, type_name = self._resolve(operands[-1], names, wanted)
        # The last operand is the value of the whole, unless only its truth is asked for.
        is_test = TRUTH in (wanted, type_name)
        result = probed(Branch(Kind.AND, operands[-1]), result, must_hold=is_test)
        for operand in reversed(operands[:-1]):
            test = self._as(operand, names, TRUTH)
            test = probed(Branch(Kind.AND, operand), test, must_hold=True)
            result = x.Conditional(test, result, EMPTY)
        return Typed(result, type_name)

    def _conditional(self, node: Node, names: Names, wanted: str | None) -> Typed:
        probed = partial(self._branches.probed, names.local)
        then, condition, otherwise = node.parts
        arms, common = self._alike(filter(None, (then, otherwise)), names, wanted)
        test = self._as(condition, names, TRUTH)
        if otherwise and (otherwise.kind, otherwise.text) != ("NAME", NOTHING):
            fallback = probed(Branch(Kind.ELSE, otherwise), arms[1])
        else:
            fallback = arms[1] if otherwise else EMPTY
            test = probed(Branch(Kind.CONDITION, condition), test, must_hold=True)
        test = probed(Branch(Kind.THEN, then, condition), test)
        return Typed(x.Conditional(test, arms[0], fallback), common)

    def _pattern_guard(self, guard: Node, phrases: Expression) -> Expression:
        name, probed = guard.parts[0].text, partial(self._branches.probed, {})
        if self._branches.observer is None:
            return x.Call(guarded_words, (phrases, x.Constant([name])))
        # Each alternative is asked about by itself, so that it can have a probe.
        number = next(self.definitions.numbers)
        options = []
        for node in (alternatives := alternatives_of(guard)):
            words = x.Call(guarded_words, (x.Variable(number), x.Constant([name, node.place])))
            branch = Branch(Kind.ALTERNATIVE, node)
            options.append(probed(branch, words) if len(alternatives) > 1 else words)
        whole = probed(Branch(Kind.GUARD, guard), x.FirstFilled(tuple(options)))
        return x.Each(number, phrases, whole)

    def _name(self, name: Node, names: Names, wanted: str | None) -> Typed:
        if name.text in names.local:
            return names.local[name.text]
        if name.text in (names.captures or ()):
            self.definitions.note_capture(name.text, names)
            return Typed(x.Captured(name.text), PHRASE)
        if name.text == "match" and names.captures is not None:
            self.definitions.note_capture(name.text, names)
            return Typed(x.Matched(), PHRASE)
        if name.text == NOTHING:
            return Typed(EMPTY, NOTHING)
        if name.text in self.definitions.nodes:
            return self._call(name, (), names, wanted)
        features = self._classes.features
        if name.text not in self._classes.parents:
            name = unqualified(name)
        owners = [wanted] if wanted in features else list(features)
        for feature in owners:
            if name.text in features[feature]:
                return Typed(x.Constant([Fill(features[feature][name.text])]), feature)
        values = [value for feature in owners for value in features[feature]]
        what = f"capture or value of {wanted}," if wanted in features else "capture or value"
        known = [*names.local, *(names.captures or ()), *self.definitions.nodes, *values]
        raise name.unknown(what, known)

    def _loops(
        self, body: Node, loops: tuple[Node, ...], names: Names, wanted: str | None
    ) -> Typed:
        if not loops:
            return self._resolve(body, names, wanted)
        name, over = loops[0].parts
        source = self._resolve(over, names)
        number = next(self.definitions.numbers)
        local = {**names.local, name.text: Typed(x.Variable(number), source.type)}
        inner = self._loops(body, loops[1:], evolve(names, local=local), wanted)
        return Typed(x.Each(number, source.expression, inner.expression), inner.type)

    def _attribute(self, source: Typed, name: Node) -> Typed:
        if source.type == NOTHING:
            return source
        if source.type != PHRASE:
            slot = self._templates.readable_slot(source.type, name)
            held = TRUTH if slot.type == YES_OR_NO else slot.type
            return Typed(x.SlotOf(source.expression, slot.name), held)
        is_feature = name.text in self._classes.features
        if name.text in self._parts.annotated and not is_feature:
            return Typed(x.AnnotatedPart(source.expression, name.text), PHRASE)
        if name.text in self._parts.captured:
            return Typed(x.Part(source.expression, name.text), PHRASE)
        if not is_feature:
            advice = f" For the function, write {name.text}(...)." if name.text in FUNCTIONS else ""
            known = [*self._parts.captured, *self._parts.annotated, *self._classes.features]
            raise name.unknown("part or feature", known, advice)
        return Typed(self._types.convert(source, name.text, name), name.text)

    def _call(self, name: Node, given: tuple[Node, ...], names: Names, wanted: str | None) -> Typed:
        if name.text in self.definitions.nodes:
            return self.definitions.expand(name, given, names, wanted)
        if name.text in self._pattern_guards:
            if len(given) != 1 or given[0].parts[0]:
                raise name.mistake(f"This guard looks at one phrase: {name.text}(head).")
            phrase = self._as(given[0].parts[1], names, PHRASE)
            return Typed(self._pattern_guard(self._pattern_guards[name.text], phrase), PHRASE)
        if name.text not in self._declared and unqualified(name).text in FUNCTIONS:
            return self._function(unqualified(name), given, names)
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
                if self._templates.slot(name.text, label).kind is SlotKind.CHOICE:
                    raise label.mistake(
                        f"'{label.text}' is a choice: only a learned policy fills it."
                    )
                known.append(argument)
        built = self._build(name.text, bind(name, self._templates.type(name).slots, known), names)
        if name.text in self._templates.faulty:
            raise GrammarError([])
        return built

    def _build(self, type_name: str, values: Mapping[str, Node], names: Names) -> Typed:
        slots = self._templates.schema.types[type_name].slots.values()
        filled = tuple(
            (slot.name, slot.many, self._fill(slot, values[slot.name], names))
            for slot in slots
            if slot.name in values
        )
        return Typed(x.Build(type_name, filled), type_name)

    def _fill(self, slot: Slot, node: Node, names: Names) -> Expression:
        if not slot.numeric:
            return self._as(node, names, slot.type)
        value = self._resolve(node, names)
        if value.type == PHRASE:
            return x.call(FUNCTIONS["number"], value.expression)
        return self._types.convert(value, TEXT, node)

    def _function(self, name: Node, given: tuple[Node, ...], names: Names) -> Typed:
        function = FUNCTIONS[name.text]
        most = len(function.parameters)
        if not most - function.optional <= len(given) <= most or any(a.parts[0] for a in given):
            takes = ", ".join(function.parameters).replace(SAME, "values")
            raise name.mistake(f"The form is {name.text}({takes}).")
        arguments = []
        for wanted, node in zip(function.parameters, (a.parts[1] for a in given), strict=False):
            if wanted in (SAME, FILLS):
                value = self._resolve(node, names)
                if wanted == FILLS and value.type == TRUTH:
                    raise node.mistake("This gives a truth, and a value is needed.")
                if wanted == FILLS and value.type == PHRASE:
                    value = Typed(self._types.convert(value, TEXT, node), TEXT)
                arguments.append(value)
            elif wanted == CLASS:
                arguments.append(Typed(x.Constant([self._classes.tag(node)]), wanted))
            elif wanted == COUNT:
                if node.kind != "NUMBER":
                    raise node.mistake("A whole number is needed here.")
                arguments.append(Typed(x.Constant([int(node.text)]), wanted))
            else:
                arguments.append(Typed(self._as(node, names, wanted), wanted))
        result = arguments[0].type if function.result == SAME else function.result
        call: Expression = x.call(function, *(a.expression for a in arguments))
        if all(isinstance(a.expression, x.It | x.Matched | x.Captured) for a in arguments):
            call = x.Shared(call, whole=True)
        return Typed(call, result)
