"""Works out which types an expression can have, so that `x.name` leads to the right slot."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress

from cascade.authoring.language_server.mentions import Mention
from cascade.authoring.language_server.outline import Kind, Outline
from cascade.errors import GrammarError
from cascade.extraction.actions.functions import FUNCTIONS, SAME
from cascade.extraction.actions.scope import NOTHING, PHRASE
from cascade.language.namespaces import PREFIX
from cascade.language.nodes import Node, bind, body_of, parameters_of

Types = frozenset[str]
Locals = Mapping[str, Types]
_NONE: Types = frozenset()
_PHRASE: Types = frozenset([PHRASE])


class Inference:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._parameters: dict[Node, Locals] = {}
        self._results: dict[tuple[object, ...], Types] = {}

    def types_at(self, mention: Mention, expression: Node) -> Types:
        """Of an expression that sees the same names as `mention`."""
        return self._types(expression, self._locals_at(mention))

    def _locals_at(self, mention: Mention) -> Locals:
        return self._with_loops(self._parameters_of(mention.statement), mention.loops)

    def _with_loops(self, local: Locals, loops: Iterable[Node]) -> Locals:
        for variable, source in (loop.parts for loop in loops):
            local = {**local, variable.text: self._types(source, local)}
        return local

    def _parameters_of(self, statement: Node) -> Locals:
        """A definition's parameter has every type that some call passes to it."""
        if statement.kind == "view":
            first, second, viewed, _ = statement.parts
            return {(second or first).text: frozenset([viewed.text])}
        if statement.kind not in ("define", "condition_guard"):
            return {}
        if statement not in self._parameters:
            # Stored first, so that a definition in terms of itself comes to an end.
            found = self._parameters[statement] = dict.fromkeys(parameters_of(statement), _NONE)
            for use in self._outline.uses(statement) if found else ():
                calls = (node for node in use.statement.walk() if node.kind == "call")
                given = next((call.parts[1:] for call in calls if call.parts[0] is use.node), ())
                for name, types in self._bound(statement, given, self._locals_at(use)).items():
                    found[name] |= types
        return self._parameters[statement]

    def _bound(self, definition: Node, given: Iterable[Node], local: Locals) -> Locals:
        defaults = parameters_of(definition)
        arguments: dict[str, Node] = {}
        with suppress(GrammarError):
            arguments = bind(definition.parts[0], defaults, given)
        bound: dict[str, Types] = {}
        for name, default in defaults.items():
            if name in arguments:
                bound[name] = self._types(arguments[name], local)
            else:
                bound[name] = self._types(default, bound) if default else _NONE
        return bound

    def _types(self, node: Node, local: Locals) -> Types:
        parts = node.parts
        match node.kind:
            case "NAME" if node.text in local:
                return local[node.text]
            case "NAME" if node.text in self._outline.declared[Kind.DEFINITION]:
                return self._call(node.text, (), local)
            case "NAME":
                return _NONE if node.text == NOTHING else _PHRASE
            case "call":
                return self._call(parts[0].text, parts[1:], local)
            case "filter":
                return _PHRASE
            case "list" | "disjunction":
                return self._any(parts, local)
            case "conjunction":
                return self._types(parts[-1], local)
            case "comparison":
                return self._types(parts[0], local)
            case "conditional":
                return self._any(filter(None, parts[::2]), local)
            case "comprehension":
                return self._types(parts[0], self._with_loops(local, parts[1:]))
            case "attribute":
                sources = self._types(parts[0], local)
                return (sources & _PHRASE) | {
                    holds
                    for source in sources
                    for slot, holds in self._outline.slots(source, of_subtypes=True).items()
                    if slot.name == parts[1].text
                }
        return _NONE

    def _any(self, nodes: Iterable[Node], local: Locals) -> Types:
        return _NONE.union(*(self._types(node, local) for node in nodes))

    def _call(self, name: str, given: tuple[Node, ...], local: Locals) -> Types:
        declared = self._outline.declared
        if name in declared[Kind.TYPE]:
            return frozenset([name])
        if statement := declared[Kind.DEFINITION].get(name) or declared[Kind.GUARD].get(name):
            if statement.kind not in ("define", "condition_guard"):
                return _PHRASE
            bound = self._bound(statement, given, local)
            if (key := (statement, *bound.values())) not in self._results:
                self._results[key] = _NONE
                self._results[key] = self._types(body_of(statement), bound)
            return self._results[key]
        function = FUNCTIONS.get(name.removeprefix(PREFIX))
        if function is None or name in declared[Kind.TABLE]:
            return _NONE
        if function.result == SAME:
            return self._any((argument.parts[1] for argument in given[:1]), local)
        return frozenset([function.result])
