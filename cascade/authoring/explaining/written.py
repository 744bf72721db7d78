"""A rule's pattern with each test linked to its source, so that a failed test can be quoted."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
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
from cascade.language.unparser import excerpt
from cascade.language.vocabulary import Vocabulary


@frozen(eq=False)
class Written(p.Or):
    """A test with its source. It is an `Or` of one, so that `both` does not dissolve it."""

    node: Node


class _SourceKeepingPatterns(Patterns):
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
    """One rule, resolved again from the domain's files so that its tests keep their source."""

    def __init__(self, folder: Path, name: str, unsaved: Mapping[Path, str]) -> None:
        sources = separate_names(read_sources(grammar_files(folder, unsaved)))
        problems = sources.problems
        patterns = _SourceKeepingPatterns(sources, problems)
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
        """The captures that are written in the rule itself, and not in a macro that it uses."""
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
        return f"`{excerpt(self._argument(node) or node)}`"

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
