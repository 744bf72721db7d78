"""The pass that lets a domain's own names come before those of general English.

Where both declare a name, general English's is renamed to `english.NAME`, which no grammar can
write. Each side then keeps its own meaning, and the later passes see one set of names. The
exception is a class or feature that general English declares `open`: a domain adds to that.
"""

from __future__ import annotations

from collections.abc import Iterable, Set
from typing import Literal, NamedTuple

from attrs import evolve

from cascade.extraction.actions.functions import FUNCTIONS
from cascade.language.node_memo import NodeMemo
from cascade.language.nodes import Node, parameters_of
from cascade.language.sources import Sources, Statement
from cascade.text import tags

PREFIX = "english."
_BUILT_IN_TAGS = {*tags.PARENTS, *tags.FEATURES, *(v for f in tags.FEATURES.values() for v in f)}
_CALLABLES = ("define", "table", "guard", "condition_guard", "guards")
_texts = NodeMemo[set[str]]()
_Position = Literal["tag", "pattern", "expression", "rule"]


class Declared(NamedTuple):
    tags: set[str]
    """Classes, features, sets and their values."""
    macros: set[str]
    callables: set[str]
    """Definitions, tables, guards and template types."""
    rules: set[str]


def declared(nodes: Iterable[Node]) -> Declared:
    found = Declared(set(), set(), set(), set())
    for node in nodes:
        kind, parts = node.kind, node.parts
        if kind in ("class_", "words", "shape"):
            found.tags.update(
                name.text for name in parts[0].parts[: None if kind == "class_" else 1]
            )
        elif kind in ("feature", "set"):
            found.tags.update([parts[0].text, *(member.parts[0].text for member in parts[1:])])
        elif kind == "let":
            found.macros.add(parts[0].text)
        elif kind in _CALLABLES or kind == "template":
            found.callables.add(parts[kind == "template"].text)
        elif kind in ("phrase_rule", "domain_rule", "role"):
            found.rules.add(parts[2 if kind == "domain_rule" else 0].text)
    return found


def separate_names(sources: Sources) -> Sources:
    own = declared(each.node for each in sources.statements if each.own)
    general = declared(each.node for each in sources.statements if not each.own)
    opened = {name.text for node in sources.nodes("open") for name in node.parts[0].parts}
    shared = opened | _BUILT_IN_TAGS
    types = {node.parts[1].text for node in sources.nodes("template")} & own.callables
    renamed_tags = (general.tags - shared) & (own.tags | types)
    all_tags = general.tags | _BUILT_IN_TAGS
    renamer = _Renamer(
        {
            "tag": renamed_tags,
            "pattern": renamed_tags
            | (general.macros & own.tags)
            | ((general.macros | all_tags) & own.macros),
            "expression": renamed_tags
            | (general.callables & own.tags)
            | ((general.callables | all_tags | FUNCTIONS.keys()) & own.callables),
            "rule": general.rules & own.rules,
        }
    )
    statements = [
        each if each.own else Statement(renamer.statement(each.node), each.phase, own=False)
        for each in sources.statements
    ]
    own_tags = frozenset(own.tags - shared)
    return evolve(sources, statements=statements, renamed_tags=renamed_tags, own_tags=own_tags)


def unqualified(name: Node) -> Node:
    """For a name that was renamed only where it is used: a built-in, or an open class."""
    return evolve(name, text=name.text.removeprefix(PREFIX))


def _texts_in(node: Node) -> set[str]:
    return _texts.get(node, lambda: {each.text.removeprefix("@") for each in node.walk()})


class _Renamer:
    def __init__(self, names: dict[_Position, Set[str]]) -> None:
        self._names = names
        self._any = frozenset().union(*names.values())

    def statement(self, node: Node) -> Node:
        if not self._any or self._any.isdisjoint(_texts_in(node)):
            return node
        kind = node.kind
        if kind in ("let", *_CALLABLES):
            position: _Position = "pattern" if kind == "let" else "expression"
            bound = frozenset(parameters_of(node))
            name = self._name(node.parts[0], position, frozenset())
            inside: _Position = "pattern" if kind == "guard" else position
            rest = [self._inside(part, inside, bound) for part in node.parts[1:]]
            return evolve(node, parts=(name, *rest))
        if kind == "phrase_rule":
            name = self._name(node.parts[0], "rule", frozenset())
            rest = [self._inside(part, "pattern", frozenset()) for part in node.parts[1:]]
            return evolve(node, parts=(name, *rest))
        return self._parts(node, "tag", frozenset())

    def _name(self, name: Node, position: _Position, bound: Set[str]) -> Node:
        text = name.text.removeprefix("@")
        if text not in self._names[position] or text in bound:
            return name
        return evolve(name, text=name.text.replace(text, PREFIX + text))

    def _parts(self, node: Node, position: _Position, bound: Set[str], skip: int = 0) -> Node:
        renamed = [self._inside(part, position, bound) for part in node.parts[skip:]]
        return evolve(node, parts=(*node.parts[:skip], *renamed))

    def _inside(self, node: Node | None, position: _Position, bound: Set[str]) -> Node | None:
        if node is None:
            return None
        match node.kind:
            case "NAME" | "CALL":
                return self._name(node, position, bound)
            case "MARK":
                return self._name(node, "tag", frozenset())
            case "word_list" | "example_values":
                return node
            case "expansion" if node.parts[0].text in tags.OPEN_CLASSES:
                return node
            case "names":
                return self._parts(node, "tag", frozenset())
            case "expectation":
                is_tag = node.parts[1:] in ((), (None,))
                return self._parts(node, "tag", frozenset()) if is_tag else node
            case "test":
                return self._parts(node, "pattern", frozenset())
            case "attribute":
                source = self._inside(node.parts[0], position, bound)
                return evolve(node, parts=(source, node.parts[1]))
            case "comprehension":
                variables = {loop.parts[0].text for loop in node.parts[1:]}
                return self._parts(node, position, {*bound, *variables})
            case "capture" | "argument" | "pattern_argument" | "example_argument":
                # The first part is a label, and refers to nothing that is declared.
                return self._parts(node, position, bound, skip=1)
        return self._parts(node, position, bound)
