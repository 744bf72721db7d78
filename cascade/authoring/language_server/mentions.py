"""Every name in a statement, with the role that the syntax gives it."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto

from attrs import evolve, frozen

from cascade.errors import Place
from cascade.language.namespaces import PREFIX
from cascade.language.nodes import Node
from cascade.text import tags


class Role(Enum):
    DECLARATION = auto()
    """Of a macro, definition, table, guard, template type, feature, rule or view."""
    NEW_TAG = auto()
    NEW_SLOT = auto()
    NEW_CAPTURE = auto()
    NEW_PARAMETER = auto()
    NEW_VARIABLE = auto()
    TAG = auto()
    PATTERN = auto()
    EXPRESSION = auto()
    GUARD = auto()
    TYPE = auto()
    SLOT_TYPE = auto()
    ANY_SLOT = auto()
    """A slot of whichever type has it, as a role names one."""
    ATTRIBUTE = auto()
    LABEL = auto()
    """What stands before the `=` of an argument: a parameter or a slot."""
    PATH = auto()
    """A step of a path, in a constraint or in what an example gives."""
    PHASE = auto()
    ALIAS_KIND = auto()


DECLARING = frozenset(role for role in Role if role.name.startswith("NEW_")) | {Role.DECLARATION}


@frozen(eq=False)
class Mention:
    node: Node
    role: Role
    statement: Node
    context: Node | None = None
    """The call that it is an argument of, the attribute or path that it is in, or its loop."""
    loops: tuple[Node, ...] = ()
    """Those whose variables it can see, outermost first."""

    @property
    def name(self) -> str:
        """As the compiler knows it, with a prefix if it is a name that the domain shadows."""
        return self.node.text.removeprefix("@")

    @property
    def written(self) -> str:
        return self.name.removeprefix(PREFIX)

    @property
    def place(self) -> Place:
        place = self.node.place
        return evolve(place, column=place.column + 1) if self.node.kind == "MARK" else place


_P, _X, _TAG, _NEW = Role.PATTERN, Role.EXPRESSION, Role.TAG, Role.DECLARATION
_ROLES: dict[str, tuple[Role | None, ...]] = {
    "phase": (Role.PHASE,),
    "open": (_TAG,),
    "class_": (Role.NEW_TAG, _TAG),
    "feature": (_NEW,),
    "set": (_NEW,),
    "member": (Role.NEW_TAG, None, _TAG),
    "table": (_NEW, None),
    "guess": (_TAG,),
    "let": (_NEW, _P),
    "define": (_NEW, _X),
    "guard": (_NEW, _P),
    "condition_guard": (_NEW, _X),
    "guards": (_NEW, Role.GUARD),
    "parameter": (Role.NEW_PARAMETER, _X),
    "pattern_parameter": (Role.NEW_PARAMETER, _P),
    "phrase_rule": (_NEW, None, _TAG, _P),
    "domain_rule": (None, None, _NEW, None, None, _P, _X),
    "role": (_NEW, _P, Role.ANY_SLOT, _X),
    "unless": (Role.GUARD,),
    "tag_list": (_TAG,),
    "alias": (_P, _P, Role.ALIAS_KIND, _TAG),
    "refer": (_TAG,),
    "test": (_P,),
    "template": (None, _NEW, Role.TYPE),
    "slot": (None, Role.NEW_SLOT, None, Role.SLOT_TYPE, _X),
    "merge_key": (Role.NEW_SLOT, Role.SLOT_TYPE),
    "learned_choice": (Role.NEW_SLOT, Role.SLOT_TYPE),
    "capture": (Role.NEW_CAPTURE, _P),
    "mark": (_P, _TAG),
    "example_values": (None,),
}
"""The role of each part of a node. The last role holds for all further parts."""


def mentions_in(statement: Node) -> list[Mention]:
    return list(_inside(Mention(statement, _NEW, statement)))


def _inside(at: Mention) -> Iterator[Mention]:
    if at.node.kind in ("NAME", "CALL", "MARK"):
        yield at
    else:
        for part in _parts(at):
            yield from _inside(part)


def _parts(at: Mention) -> Iterator[Mention]:
    node, parts = at.node, at.node.parts

    def part(inner: Node, role: Role = at.role, context: Node | None = None) -> Mention:
        return Mention(inner, role, at.statement, context, at.loops)

    match node.kind:
        case "words" | "shape":
            first, *others = parts[0].parts
            yield part(first, Role.NEW_TAG)
            yield from (part(each, _TAG) for each in others)
            if node.kind == "words" and parts[1]:
                yield part(parts[1], _TAG)
        case "view":
            first, second, viewed, body = parts
            if second:
                yield part(first, _NEW)
            yield part(second or first, Role.NEW_PARAMETER)
            yield from (part(viewed, Role.TYPE), part(body, _X))
        case "call" | "expansion":
            yield part(parts[0], at.role)
            if node.kind == "call" or parts[0].text not in tags.OPEN_CLASSES:
                for label, value in (argument.parts for argument in parts[1:]):
                    if label:
                        yield part(label, Role.LABEL, node)
                    yield part(value, _X if node.kind == "call" else _P, None if label else node)
        case "example_argument":
            if parts[0]:
                yield part(parts[0], Role.LABEL, at.statement)
            yield part(parts[1], _X)
        case "attribute":
            yield from (part(parts[0]), part(parts[1], Role.ATTRIBUTE, node))
        case "comprehension":
            loops = at.loops
            for loop in parts[1:]:
                yield evolve(part(loop.parts[1]), loops=loops)
                yield part(loop.parts[0], Role.NEW_VARIABLE, loop)
                loops = (*loops, loop)
            yield evolve(part(parts[0]), loops=loops)
        case "expectation":
            has_value = len(parts) > 1 and parts[1] is not None
            if has_value or len(parts[0].parts) > 1:
                yield part(parts[0])
            elif parts[0].kind == "path":
                yield part(parts[0].parts[0], _TAG, node)
        case "path":
            yield from (part(step, Role.PATH, node) for step in parts)
        case _:
            roles = _ROLES.get(node.kind, (at.role,))
            for number, inner in enumerate(parts):
                if inner and (role := roles[min(number, len(roles) - 1)]):
                    yield part(inner, role)
