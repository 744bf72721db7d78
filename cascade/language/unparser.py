"""An expression or a pattern as one line of source text, for messages."""

from __future__ import annotations

from cascade.language.namespaces import PREFIX
from cascade.language.nodes import Node
from cascade.language.parser import quoted

LONGEST_EXCERPT = 100
_JOINTS = {
    "disjunction": " or ",
    "conjunction": " and ",
    "comparison": " ",
    "comprehension": " ",
    "fallback": " or ",
    "choice": " | ",
    "sequence": " ",
    "capture": ":",
    "attribute": ".",
    "filter": "",
    "repeat": "",
    "mark": "",
}
_LOOSEST_FIRST = [
    ("comprehension", "fallback"),
    ("conditional", "choice"),
    ("disjunction", "sequence"),
    ("conjunction", "capture"),
    ("denial", "repeat", "mark"),
    ("comparison", "negation"),
    ("attribute", "filter", "narrowed"),
]
_TIGHTNESS = {kind: rank for rank, kinds in enumerate(_LOOSEST_FIRST) for kind in kinds}
_SUFFIXES = ("attribute", "filter", "narrowed", "repeat", "mark")


def excerpt(node: Node) -> str:
    """As `unparsed`, but cut short if it is long."""
    text = unparsed(node)
    return text if len(text) <= LONGEST_EXCERPT else text[: LONGEST_EXCERPT - 3] + "..."


def unparsed(node: Node) -> str:
    """The layout is standard, with no comments and only the brackets that are needed."""
    parts = node.parts
    if node.kind in _JOINTS:
        return _JOINTS[node.kind].join(_operand(part, node) for part in parts)
    match node.kind:
        case "STRING":
            return quoted(node.text).replace("\n", "\\n")
        case "REGEX":
            return f"/{node.text}/"
        case "denial":
            return f"not {_operand(parts[0], node)}"
        case "negation":
            return f"!{_operand(parts[0], node)}"
        case "conditional":
            otherwise = f" else {unparsed(parts[2])}" if parts[2] else ""
            return f"{_operand(parts[0], node)} if {_operand(parts[1], node)}{otherwise}"
        case "loop":
            return f"for {parts[0].text} in {unparsed(parts[1])}"
        case "list" | "test":
            return f"[{_listed(parts)}]"
        case "narrowed":
            return f"{_operand(parts[0], node)}[{_listed(parts[1:])}]"
        case "call" | "expansion":
            return f"{unparsed(parts[0])}({_listed(parts[1:])})"
        case "argument" | "pattern_argument":
            return " = ".join(unparsed(part) for part in parts if part)
    return node.text.replace(PREFIX, "")


def _listed(nodes: tuple[Node, ...]) -> str:
    return ", ".join(map(unparsed, nodes))


def _operand(node: Node, parent: Node) -> str:
    inner, outer = _TIGHTNESS.get(node.kind, len(_LOOSEST_FIRST)), _TIGHTNESS[parent.kind]
    is_bare = inner > outer or (inner == outer and node.kind in _SUFFIXES)
    return unparsed(node) if is_bare else f"({unparsed(node)})"
