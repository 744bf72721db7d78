"""What a grammar's statements declare, and which of them use which.

Unlike the compiler's passes, this takes a grammar with mistakes in its stride.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from cascade.authoring.language_server.mentions import Mention, Role, mentions_in
from cascade.engine.memo import Memo
from cascade.language.namespaces import PREFIX
from cascade.language.node_memo import NodeMemo
from cascade.language.nodes import Node
from cascade.language.sources import Sources


class Kind(StrEnum):
    TAG = "tag"
    FEATURE = "feature"
    MACRO = "macro"
    DEFINITION = "definition"
    GUARD = "guard"
    TABLE = "table"
    TYPE = "template type"
    RULE = "rule"
    VIEW = "view"
    SLOT = "slot"
    PART = "part"
    CAPTURE = "capture"
    PARAMETER = "parameter"
    VARIABLE = "variable"
    BUILT_IN = "built-in"
    FUNCTION = "function"
    KEYWORD = "keyword"


class Symbol(NamedTuple):
    kind: Kind
    name: str
    owner: Node | None = None
    """The statement or the loop that it is local to. A slot's is the first type to declare it."""


DECLARES = {
    **dict.fromkeys(("feature", "set"), Kind.FEATURE),
    "let": Kind.MACRO,
    "define": Kind.DEFINITION,
    **dict.fromkeys(("guard", "condition_guard", "guards"), Kind.GUARD),
    "table": Kind.TABLE,
    "template": Kind.TYPE,
    **dict.fromkeys(("phrase_rule", "domain_rule", "role"), Kind.RULE),
    "view": Kind.VIEW,
}
"""The kind of name that each kind of statement declares, other than tags."""
CALLABLE = (Kind.DEFINITION, Kind.GUARD, Kind.TABLE, Kind.TYPE)
_NAME_AT = {"template": 1, "domain_rule": 2}
_TAG_STATEMENTS = ("class_", "words", "shape", "feature", "set")
_names = NodeMemo[frozenset[str]]()


def name_of(statement: Node) -> Node:
    name: Node = statement.parts[_NAME_AT.get(statement.kind, 0)]
    return name


def names_in(statement: Node) -> frozenset[str]:
    """As they are written."""
    return _names.get(statement, lambda: frozenset(each.written for each in mentions_in(statement)))


def slots_declared(template: Node) -> Iterator[tuple[Node, Node | None]]:
    """The name of each slot, and of what it holds."""
    for member in template.parts[3:]:
        if member.kind == "slot":
            yield member.parts[1], member.parts[3]
        elif member.kind in ("merge_key", "learned_choice"):
            yield member.parts[0], member.parts[-1]


class Outline:
    def __init__(self, sources: Sources) -> None:
        self.statements = [each.node for each in sources.statements]
        self.mentions = Memo[Node, list[Mention]](mentions_in)
        self.declared: dict[Kind, dict[str, Node]] = defaultdict(dict)
        """For each kind of name that the whole grammar can see, its first statement."""
        for node in self.statements:
            if node.kind in DECLARES:
                self.declared[DECLARES[node.kind]].setdefault(name_of(node).text, node)
            if node.kind in _TAG_STATEMENTS:
                for each in self.mentions[node]:
                    if each.role is Role.NEW_TAG:
                        self.declared[Kind.TAG].setdefault(each.name, node)
        self._users = Memo[Node, list[Node]](self._direct_users)

    def naming(self, written: str) -> list[Node]:
        """The statements in which a name is written."""
        return [node for node in self.statements if written in names_in(node)]

    def with_macros(self, statement: Node) -> list[Node]:
        """A statement, and all the macros that its pattern expands."""
        macros, found = self.declared[Kind.MACRO], [statement]
        for node in found:
            for each in self.mentions[node]:
                macro = macros.get(each.name)
                if each.role is Role.PATTERN and macro and macro not in found:
                    found.append(macro)
        return found

    def users(self, statement: Node) -> list[Node]:
        """The statements that use a macro, a definition or a guard, directly or through others."""
        found = [statement]
        for node in found:
            if node.kind in ("let", "define", "condition_guard", "guards"):
                found += [user for user in self._users[node] if user not in found]
        return found[1:]

    def uses(self, statement: Node) -> Iterator[Mention]:
        """The mentions of a macro, a definition or a guard."""
        name = name_of(statement).text
        roles = (Role.PATTERN,) if statement.kind == "let" else (Role.EXPRESSION, Role.GUARD)
        for node in self.naming(name.removeprefix(PREFIX)):
            yield from (m for m in self.mentions[node] if m.name == name and m.role in roles)

    def _direct_users(self, statement: Node) -> list[Node]:
        return list(dict.fromkeys(each.statement for each in self.uses(statement)))

    def lineage(self, template: Node) -> list[Node]:
        """A template type, and then its ancestors."""
        found = [template]
        while parent := found[-1].parts[2]:
            above = self.declared[Kind.TYPE].get(parent.text)
            if above is None or above in found:
                break
            found.append(above)
        return found

    def slots(self, type_name: str, *, of_subtypes: bool = False) -> dict[Symbol, str]:
        """Each slot of a type, with the name of what it holds."""
        types = self.declared[Kind.TYPE]
        if (template := types.get(type_name)) is None:
            return {}
        kin = [each for each in types.values() if template in self.lineage(each)]
        found = {}
        for each in kin if of_subtypes else [template]:
            owners: dict[str, Node] = {}
            for ancestor in reversed(self.lineage(each)):
                for name, holds in slots_declared(ancestor):
                    slot = Symbol(Kind.SLOT, name.text, owners.setdefault(name.text, ancestor))
                    found[slot] = holds.text if holds else ""
        return found
