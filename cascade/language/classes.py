"""The classes, features and closed sets that a grammar declares. All are tags on items."""

from __future__ import annotations

from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter

from cascade.engine.pattern import Tags
from cascade.engine.symbols import Hierarchy
from cascade.errors import GrammarError
from cascade.extraction.actions.scope import BUILT_IN_TYPES
from cascade.language.namespaces import unqualified
from cascade.language.nodes import Node, Problems
from cascade.language.sources import Sources
from cascade.text import tags
from merger import ClosedSet


class Classes:
    def __init__(self, sources: Sources, problems: Problems) -> None:
        self.features: dict[str, dict[str, str]] = {
            name: {value: value for value in values} for name, values in tags.FEATURES.items()
        }
        """Each feature's or set's values, with the spelling that goes into a fill."""
        self.sets: dict[str, ClosedSet] = {}
        self.parents: dict[str, list[str]] = {t: list(up) for t, up in tags.PARENTS.items()}
        self.parents |= {value: [] for values in tags.FEATURES.values() for value in values}
        self._edges: list[tuple[Node, Node]] = []
        for node in sources.nodes("class_", "words", "shape", "feature", "set"):
            try:
                self._declare(node)
            except GrammarError as error:
                problems.note(error)
                problems.excused.update(each.text for each in node.walk())
        for child, parent in self._edges:
            with problems.noted(parent):
                self.parents[child.text].append(self.tag(parent))
        self.hierarchy = self._hierarchy(self._order(problems))

    def tag(self, name: Node) -> str:
        if name.text not in self.parents:
            raise name.unknown("class or feature value", self.parents)
        return name.text

    def tags(self, names: Iterable[Node]) -> Tags:
        return frozenset(map(self.tag, names))

    def _declare(self, node: Node) -> None:
        if node.kind in ("feature", "set"):
            self._declare_values(node)
            return
        names = node.parts[0].parts
        # `words Boss singular = ...` declares its first name; the others must exist.
        for name in names if node.kind == "class_" else names[:1]:
            self.parents.setdefault(name.text, [])
            if node.kind != "shape" and node.parts[1]:
                self._edges += [(name, parent) for parent in node.parts[1].parts]

    def _declare_values(self, node: Node) -> None:
        name, *members = node.parts
        if name.text in BUILT_IN_TYPES:
            raise name.mistake(f"There is already a type named '{name.text}'.")
        values = self.features.setdefault(name.text, {})
        for value, spelling, parent in (member.parts for member in members):
            values[value.text] = (spelling or unqualified(value)).text
            self.parents.setdefault(value.text, [])
            if parent:
                self._edges.append((value, parent))
        if node.kind == "set":
            broader = dict(self.sets[name.text].parents) if name.text in self.sets else {}
            for value, _, parent in (member.parts for member in members):
                broader[values[value.text]] = parent and values.get(parent.text)
            self.sets[name.text] = ClosedSet(name.text, broader)

    def _order(self, problems: Problems) -> list[str]:
        while True:
            try:
                return list(TopologicalSorter(self.parents).static_order())
            except CycleError as error:
                cycle = error.args[1]
                child = next(child for child, _ in self._edges if child.text in cycle)
                problems.note(child.mistake(f"A class is its own ancestor: {' > '.join(cycle)}."))
                for tag in cycle:
                    self.parents[tag] = [up for up in self.parents[tag] if up not in cycle]

    def _hierarchy(self, order: list[str]) -> Hierarchy:
        ancestors: dict[str, Tags] = {}
        below: dict[str, set[str]] = {}
        for tag in order:
            ancestors[tag] = frozenset([tag]).union(*(ancestors[p] for p in self.parents[tag]))
            for ancestor in ancestors[tag]:
                below.setdefault(ancestor, set()).add(tag)
        rivals: dict[str, Tags] = {}
        for values in self.features.values():
            everything = frozenset().union(*(below[value] for value in values))
            for value in values:
                others = everything - below[value] - ancestors[value]
                rivals[value] = rivals.get(value, frozenset()) | others
        return Hierarchy(ancestors, rivals)
