"""Which symbols can stand at a mention, and so which of them a name there means."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import get_args

from cascade.authoring.language_server.inference import Inference
from cascade.authoring.language_server.mentions import Mention, Role
from cascade.authoring.language_server.outline import CALLABLE, DECLARES, Kind, Outline, Symbol
from cascade.engine.memo import Memo
from cascade.engine.pattern import HEAD
from cascade.extraction.actions.functions import CLASS, FUNCTIONS
from cascade.extraction.actions.scope import NOTHING, PHRASE
from cascade.extraction.discourse.aliases import Way
from cascade.language.namespaces import PREFIX
from cascade.language.nodes import Node, parameters_of
from cascade.language.patterns import CONSTANTS, FORMS
from cascade.language.sources import PHASES
from cascade.language.templates import NUMBER
from cascade.text import tags
from merger import DATE, TEXT

LEARNED = "learned"
BUILT_IN_TAGS = {*tags.PARENTS, *(value for each in tags.FEATURES.values() for value in each)}
_LABELS = {"gap": ("most", "of"), "followed_by": ("pattern",), "preceded_by": ("pattern",)}
_WITH_PARAMETERS = ("let", "define", "condition_guard")
Scope = Iterable[Symbol]


def _built_in(*names: str) -> list[Symbol]:
    return [Symbol(Kind.BUILT_IN, name) for name in names]


class Scopes:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._inference = Inference(outline)
        self._captures = Memo[Node, list[Symbol]](self._captures_of)
        self._everywhere = Memo[Kind, list[Symbol]](self._all_of_kind)

    def meaning(self, mention: Mention) -> frozenset[Symbol]:
        """Several, where one name reads the captures of several macros or several types' slots."""
        if declared := self._declared_by(mention):
            return frozenset(declared)
        # A built-in or an open class may have been given a prefix only where it is used.
        for name in dict.fromkeys((mention.name, mention.written)):
            for scope in self.visible(mention):
                if found := frozenset(symbol for symbol in scope if symbol.name == name):
                    return found
        return frozenset()

    def _declared_by(self, mention: Mention) -> list[Symbol]:
        name, statement = mention.name, mention.statement
        match mention.role:
            case Role.DECLARATION:
                return [Symbol(DECLARES[statement.kind], name)]
            case Role.NEW_TAG:
                return [Symbol(Kind.TAG, name)]
            case Role.NEW_PARAMETER:
                return [Symbol(Kind.PARAMETER, name, statement)]
            case Role.NEW_VARIABLE:
                return [Symbol(Kind.VARIABLE, name, mention.context)]
            case Role.NEW_SLOT:
                slots = self._outline.slots(statement.parts[1].text)
                return [slot for slot in slots if slot.name == name]
            case Role.NEW_CAPTURE if name == HEAD:
                return _built_in(HEAD)
            case Role.NEW_CAPTURE:
                users = self._outline.users(statement)
                is_part = any(each.kind == "phrase_rule" for each in (statement, *users))
                # A rule's captures of one name are one, whichever macros they are written in.
                owners = [statement, *(each for each in users if each.kind == "domain_rule")]
                part = [Symbol(Kind.PART, name)] if is_part else []
                return [*(Symbol(Kind.CAPTURE, name, owner) for owner in owners), *part]
        return []

    def visible(self, mention: Mention) -> Iterator[Scope]:
        """The groups of symbols that could stand here. An earlier group hides a later one."""
        everywhere, context = self._everywhere, mention.context
        match mention.role:
            case Role.TAG:
                yield from (everywhere[Kind.TAG], _built_in(NOTHING))
                if mention.statement.kind == "open":
                    yield everywhere[Kind.FEATURE]
            case Role.PATTERN:
                yield from self._in_pattern(mention)
            case Role.EXPRESSION:
                yield from self._in_expression(mention)
            case Role.GUARD:
                yield everywhere[Kind.GUARD]
            case Role.TYPE:
                yield everywhere[Kind.TYPE]
            case Role.SLOT_TYPE:
                sets = self._outline.declared[Kind.FEATURE].items()
                yield everywhere[Kind.TYPE]
                yield [Symbol(Kind.FEATURE, name) for name, node in sets if node.kind == "set"]
                yield _built_in(TEXT, DATE, NUMBER)
            case Role.ANY_SLOT:
                yield self._slots(self._outline.declared[Kind.TYPE])
            case Role.ATTRIBUTE if context:
                yield self._attributes(self._inference.types_at(mention, context.parts[0]))
            case Role.LABEL if context:
                yield self.labels(context)
            case Role.PATH if context:
                yield self.steps(mention, context.parts[: context.parts.index(mention.node)])
            case Role.PHASE:
                yield _built_in(*PHASES)
            case Role.ALIAS_KIND:
                yield _built_in(*get_args(Way))

    def _in_pattern(self, mention: Mention) -> Iterator[Scope]:
        if mention.node.kind == "CALL":
            yield from (_built_in(*FORMS), self._everywhere[Kind.MACRO], _built_in(LEARNED))
        elif mention.context and self._is_learned(mention.context):
            yield self._everywhere[Kind.TYPE]
        else:
            yield self._parameters(mention.statement) if mention.statement.kind == "let" else ()
            yield _built_in(*CONSTANTS)
            yield from (self._everywhere[kind] for kind in (Kind.MACRO, Kind.TAG, Kind.FEATURE))

    def _in_expression(self, mention: Mention) -> Iterator[Scope]:
        statement = mention.statement
        if mention.node.kind == "CALL":
            yield from (self._everywhere[kind] for kind in (*CALLABLE, Kind.FUNCTION))
        elif self._is_class_argument(mention):
            yield self._everywhere[Kind.TAG]
        else:
            for loop in reversed(mention.loops):
                yield [Symbol(Kind.VARIABLE, loop.parts[0].text, loop)]
            yield self._parameters(statement)
            if statement.kind not in ("view", "template"):
                yield _built_in(HEAD, "match")
                yield self._captures[statement]
            yield _built_in(NOTHING)
            yield from (self._everywhere[kind] for kind in (Kind.DEFINITION, Kind.GUARD, Kind.TAG))

    def _is_class_argument(self, mention: Mention) -> bool:
        if (call := mention.context) is None:
            return False
        name = call.parts[0].text
        function = FUNCTIONS.get(name.removeprefix(PREFIX))
        if function is None or any(name in self._outline.declared[kind] for kind in CALLABLE):
            return False
        pairs = zip(function.parameters, call.parts[1:], strict=False)
        return any(kind == CLASS and argument.parts[1] is mention.node for kind, argument in pairs)

    def _is_learned(self, pattern: Node) -> bool:
        is_call = pattern.kind == "expansion" and pattern.parts[0].text == LEARNED
        return is_call and LEARNED not in self._outline.declared[Kind.MACRO]

    def labels(self, call: Node) -> list[Symbol]:
        """What the arguments of a call, or of a definition's example, can be named."""
        name, declared = call.parts[0].text, self._outline.declared
        is_pattern = call.kind == "expansion"
        for kind in [Kind.MACRO] if is_pattern else [Kind.DEFINITION, Kind.GUARD]:
            if name in declared[kind]:
                captures = self._captures[call] if call.kind == "define" else []
                parameters = self._parameters(declared[kind][name])
                taken = {each.name for each in parameters}
                return [*parameters, *(each for each in captures if each.name not in taken)]
        return _built_in(*_LABELS.get(name, ())) if is_pattern else self._slots([name])

    def steps(self, mention: Mention, earlier: Iterable[Node]) -> list[Symbol]:
        """What can follow the earlier steps of a path."""
        statement = mention.statement
        if statement.kind == "phrase_rule":
            return self._everywhere[Kind.PART]
        types: Iterable[str] = ()
        if statement.kind == "template":
            types = [statement.parts[1].text]
        elif statement.kind in ("domain_rule", "role"):
            types = self._inference.types_at(mention, statement.parts[-2])
        for step in earlier:
            slots = [slot for each in types for slot in self._outline.slots(each).items()]
            types = [holds for slot, holds in slots if slot.name == step.text]
        return self._slots(types)

    def _slots(self, types: Iterable[str], *, of_subtypes: bool = False) -> list[Symbol]:
        return [s for each in types for s in self._outline.slots(each, of_subtypes=of_subtypes)]

    def _attributes(self, types: frozenset[str]) -> list[Symbol]:
        """Where nothing shows the type, as in a definition with no caller, it could be any."""
        slots = self._slots(types or self._outline.declared[Kind.TYPE], of_subtypes=True)
        if types and PHRASE not in types:
            return slots
        return [*slots, *self._everywhere[Kind.PART], *self._everywhere[Kind.FEATURE]]

    def _parameters(self, statement: Node) -> list[Symbol]:
        names: Iterable[str] = ()
        if statement.kind in _WITH_PARAMETERS:
            names = parameters_of(statement)
        elif statement.kind == "view":
            names = [(statement.parts[1] or statement.parts[0]).text]
        elif statement.kind == "template":
            return _built_in("it")
        return [Symbol(Kind.PARAMETER, name, statement) for name in names]

    def _captures_of(self, statement: Node) -> list[Symbol]:
        """A definition sees the captures of every rule that uses it."""
        if statement.kind != "domain_rule":
            rules = [each for each in self._outline.users(statement) if each.kind == "domain_rule"]
            return [capture for rule in rules for capture in self._captures[rule]]
        if self._is_learned(pattern := statement.parts[5]):
            # The tagger's model fixes these names.
            return _built_in(*(argument.parts[1].text for argument in pattern.parts[2:]))
        names = self._captured_in(self._outline.with_macros(statement))
        return [Symbol(Kind.CAPTURE, name, statement) for name in names]

    def _captured_in(self, statements: Iterable[Node]) -> set[str]:
        mentions = (each for node in statements for each in self._outline.mentions[node])
        return {each.name for each in mentions if each.role is Role.NEW_CAPTURE} - {HEAD}

    def _all_of_kind(self, kind: Kind) -> list[Symbol]:
        if kind is Kind.PART:
            rules = (node for node in self._outline.statements if node.kind == "phrase_rule")
            names = self._captured_in({n for r in rules for n in self._outline.with_macros(r)})
            return [*_built_in(HEAD), *(Symbol(kind, name) for name in names)]
        return [Symbol(kind, name) for name in {*self._outline.declared[kind], *built_in(kind)}]


def built_in(kind: Kind) -> Iterable[str]:
    """The names of a kind that exist with no statement to declare them."""
    names: dict[Kind, Iterable[str]] = {
        Kind.TAG: BUILT_IN_TAGS,
        Kind.FEATURE: tags.FEATURES,
        Kind.FUNCTION: FUNCTIONS,
    }
    return names.get(kind, ())
