"""Patterns whose tests remember how their author wrote them."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from attrs import evolve, frozen

from cascade.engine import pattern as p
from cascade.files.locations import GRAMMARS
from cascade.language.classes import Classes
from cascade.language.domain import grammar_files
from cascade.language.namespaces import separate_names
from cascade.language.nodes import Node, Problems, name_and_pattern
from cascade.language.patterns import Arguments, Patterns
from cascade.language.sources import Sources, read_sources
from cascade.language.vocabulary import Vocabulary

_JOINTS = {"sequence": " ", "choice": " | ", "fallback": " or "}


@frozen(eq=False)
class Written(p.Or):
    """A single test with its source. As a union, it is not flattened by an intersection."""

    node: Node


class _Remembering(Patterns):
    def __init__(self, sources: Sources, problems: Problems) -> None:
        self.looks: dict[p.Look, Node] = {}
        self.tests: dict[Node, p.Test] = {}
        classes = Classes(sources, problems)
        super().__init__(sources, classes, Vocabulary(sources, classes, problems), problems)

    def _resolve(self, node: Node, arguments: Arguments) -> p.Pattern:
        pattern = super()._resolve(node, arguments)
        if isinstance(pattern, p.One):
            self.tests[node] = pattern.test
            return evolve(pattern, test=Written((pattern.test,), node))
        if isinstance(pattern, p.Look):
            pattern = evolve(pattern)
            self.looks[pattern] = node
        elif isinstance(pattern, p.Sequence) and node.kind == "STRING":
            *first, last = pattern.parts
            assert isinstance(last, p.One)
            return p.Sequence((*first, p.One(Written((last.test,), node))))
        return pattern

    def _grow(self, node: Node, elements: int) -> None:
        """The grammar has compiled, so it is within the limit."""


class WrittenRule:
    def __init__(self, folder: Path, name: str) -> None:
        sources = separate_names(read_sources(grammar_files(folder)))
        problems = sources.problems
        patterns = _Remembering(sources, problems)
        problems.stop_if_any()
        rules = map(name_and_pattern, sources.nodes("phrase_rule", "domain_rule"))
        body = next(pattern for its_name, pattern in rules if its_name.text == name)
        self.pattern, _ = patterns.resolve(body)
        self.looks = patterns.looks
        self._tests = patterns.tests
        self._file = body.place.file
        self._nodes = dict(_with_arguments(body, None))
        self.captures = list(
            dict.fromkeys(node.parts[0].text for node in self._nodes if node.kind == "capture")
        )
        """Those that the rule itself spells out."""
        self.arguments = [
            test for node, test in patterns.tests.items() if self._argument(node) is not None
        ]
        """The tests that the rule gives to a schema."""

    def closeness(self, node: Node) -> int:
        """2 for a part of the rule, 1 for one of the author's macros, 0 for general English."""
        if node in self._nodes:
            return 2
        file = node.place.file
        return int(file == self._file or not file.startswith(str(GRAMMARS)))

    def is_within(self, node: Node | None, capture: str) -> bool:
        """Whether an element is, or is part of, what the rule captures under a name."""
        return any(
            node in set(each.walk())
            for each in self._nodes
            if each.kind == "capture" and each.parts[0].text == capture
        )

    def words_in(self, node: Node) -> p.OneOf | None:
        """The tags that an element of the rule accepts, if it only lists some."""
        tests = [
            self._tests.get(each) for each in (node.parts if node.kind == "choice" else [node])
        ]
        plain = [test.tags for test in tests if isinstance(test, p.OneOf)]
        if node not in self._nodes or len(plain) < len(tests):
            return None
        return p.OneOf(frozenset().union(*plain))

    def quoted(self, node: Node) -> str:
        """An element, with the name of the argument that it is."""
        text = source(self._argument(node) or node)
        return f"`{text if len(text) <= 100 else text[:97] + '...'}`"

    def _argument(self, node: Node) -> Node | None:
        if (argument := self._nodes.get(node)) is None:
            return None
        value = argument.parts[1]
        is_whole = node is value or (value.kind == "capture" and node is value.parts[1])
        return argument if is_whole else None


def _with_arguments(node: Node, argument: Node | None) -> Iterator[tuple[Node, Node | None]]:
    yield node, argument
    for part in filter(None, node.parts):
        yield from _with_arguments(part, node if node.kind == "pattern_argument" else argument)


def source(node: Node) -> str:
    """A pattern's syntax tree as text."""

    def tight(part: Node) -> str:
        return f"({source(part)})" if part.kind in _JOINTS else source(part)

    parts = node.parts
    match node.kind:
        case "STRING":
            return f'"{node.text}"'
        case "REGEX":
            return f"/{node.text}/"
        case "sequence" | "choice" | "fallback":
            return _JOINTS[node.kind].join(map(tight if node.kind == "sequence" else source, parts))
        case "capture":
            return f"{parts[0].text}:{tight(parts[1])}"
        case "repeat" | "mark":
            return tight(parts[0]) + str(parts[1].text)
        case "negation":
            return f"!{tight(parts[0])}"
        case "narrowed":
            return f"{tight(parts[0])}[{', '.join(map(source, parts[1:]))}]"
        case "expansion":
            return f"{parts[0].text}({', '.join(map(source, parts[1:]))})"
        case "pattern_argument":
            return (f"{parts[0].text} = " if parts[0] else "") + source(parts[1])
    return node.text
