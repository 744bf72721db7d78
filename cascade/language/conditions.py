"""Resolves guards, and the conditions of a domain rule: `unless`, `even if` and `only if`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import evolve

from cascade.engine import pattern as p
from cascade.engine.anchors import Anchor
from cascade.engine.symbols import Hierarchy, Verdicts
from cascade.extraction.actions.guards import Guard
from cascade.extraction.actions.program import Program
from cascade.extraction.actions.scope import GuardPattern
from cascade.language.declarations import Declarations
from cascade.language.definitions import Names
from cascade.language.expressions import Expressions
from cascade.language.nodes import Node, alternatives_of, parameters_of
from cascade.language.patterns import ANY
from cascade.text import tags

GUARDS = ("guard", "condition_guard")
"""The kinds of statement: one with a pattern, and one with an expression."""


class Guards:
    def __init__(
        self, declarations: Declarations, expressions: Expressions, program: Program
    ) -> None:
        self._expressions = expressions
        self._program = program
        sources = declarations.sources
        self._nodes = {node.parts[0].text: node for node in sources.nodes(*GUARDS, "guards")}
        self.patterns: list[GuardPattern] = []
        for node in sources.nodes("guard"):
            with sources.problems.noted(node):
                self.patterns += _alternatives(declarations, node)
        for node in sources.nodes("guards"):
            with sources.problems.noted(node):
                list(self._calls(node.parts[1], (node.parts[0].text,)))

    def of_rule(self, conditions: Node, names: Names) -> list[Guard]:
        lists = [each.parts[0] for each in conditions.parts if each.kind == "unless"]
        return [
            Guard(
                guard.parts[0].text,
                guard.parts[-3].text,
                guard.parts[0].place,
                self._program.action(self._expressions.condition(call, names)),
            )
            for uses in lists
            for guard, call in self._calls(uses, ())
        ]

    def _calls(self, uses: Node, inside: Sequence[str]) -> Iterator[tuple[Node, Node]]:
        """Each guard's statement and a call of it, with the lists of guards written out."""
        for use in uses.parts:
            name = use.parts[0] if use.kind == "call" else use
            if name.text not in self._nodes:
                raise name.unknown("guard", self._nodes)
            guard = self._nodes[name.text]
            if guard.kind == "guards":
                if use.kind == "call":
                    raise name.mistake(
                        f"'{name.text}' is a list of guards, and takes no arguments."
                    )
                if name.text in inside:
                    raise name.mistake(f"'{name.text}' is defined in terms of itself.")
                yield from self._calls(guard.parts[1], (*inside, name.text))
            elif use.kind == "NAME" and (guard.kind == "guard" or parameters_of(guard)):
                anchor = Node("argument", use.place, parts=(None, evolve(use, text=p.HEAD)))
                yield guard, Node("call", use.place, parts=(name, anchor))
            else:
                yield guard, use if use.kind == "call" else Node("call", use.place, parts=(name,))


def _alternatives(declarations: Declarations, guard: Node) -> Iterator[GuardPattern]:
    name = guard.parts[0]
    for node in alternatives_of(guard):
        pattern = _with_context(declarations.patterns.resolve(node)[0])
        if p.can_be_empty(pattern):
            raise node.mistake("This can match nothing at all, so it would stop every match.")
        anchors = declarations.anchors(name, declarations.sharing.of(pattern))
        yield GuardPattern(name.text, anchors, node.place)


def _with_context(pattern: p.Pattern) -> p.Pattern:
    """A guard's pattern, with the context that it asks for as part of the match.

    The match then holds all the words that set the guard off. Looks alone are about the guarded
    phrase, and so is a test on one item among them.
    """
    if isinstance(pattern, p.Choice):
        return p.choice(map(_with_context, pattern.parts))
    parts = list(_flattened(pattern))
    items = [at for at, part in enumerate(parts) if not isinstance(part, p.Look)]
    if not items:
        looks = [part for part in parts if isinstance(part, p.Look)]
        behind = [look for look in looks if look.behind]
        parts = [*behind, ANY, *(look for look in looks if not look.behind)]
        items = [len(behind)]
    if len(items) == 1 and p.is_single(parts[items[0]]):
        parts[items[0]] = p.capture(p.HEAD, parts[items[0]])
    elif not _has_head(pattern):
        return pattern
    before, middle, after = (
        parts[: items[0]],
        parts[items[0] : items[-1] + 1],
        parts[items[-1] + 1 :],
    )
    # The look that becomes words goes outside the others, which stay at their boundary.
    return p.sequence(
        [*reversed(_opened(before, behind=True)), *middle, *_opened(after, behind=False)]
    )


def _flattened(pattern: p.Pattern) -> Iterator[p.Pattern]:
    if isinstance(pattern, p.Sequence):
        for part in pattern.parts:
            yield from _flattened(part)
    else:
        yield pattern


def _has_head(pattern: p.Pattern) -> bool:
    return any(isinstance(part, p.Capture) and part.name == p.HEAD for part in _flattened(pattern))


def _opened(looks: list[p.Pattern], *, behind: bool) -> list[p.Pattern]:
    """The looks at one boundary, with the first that asks for words there as those words, last."""
    for look in looks:
        if isinstance(look, p.Look) and look.behind == behind and not look.negated:
            return [*(other for other in looks if other is not look), look.body]
    return looks


def factualities(hierarchy: Hierarchy) -> frozenset[str]:
    """Every value of general English's feature `factuality`, with any that a domain adds."""
    nonfactual = {tag for tag, above in hierarchy.ancestors.items() if tags.NONFACTUAL in above}
    return hierarchy.rivals.get(tags.NONFACTUAL, frozenset()) | nonfactual


def factuality_test(
    declarations: Declarations, conditions: Node, anchors: Sequence[Anchor], *, blocks: bool
) -> Verdicts | None:
    """Which anchors a domain rule acts on, or `None` if it acts on all."""
    classes = declarations.classes
    listed = {
        kind: classes.tags(
            name for each in conditions.parts if each.kind == kind for name in each.parts[0].parts
        )
        for kind in ("even_if", "only_if")
    }
    if listed["only_if"]:
        return Verdicts(p.OneOf(listed["only_if"] | listed["even_if"]))
    nonfactual = declarations.general_tag(tags.NONFACTUAL)
    if blocks or nonfactual in declarations.sources.own_tags or nonfactual not in classes.parents:
        return None
    # A rule whose anchor tests for "negated" or "denied" could otherwise never act.
    tested = frozenset().union(*(p.tags_wanted(anchor.test) for anchor in anchors))
    asked = {tag for tag in tested if nonfactual in classes.hierarchy.implied([tag])}
    asked |= tested & tags.ASKS_FOR_NONFACTUAL
    factual = p.Not(p.OneOf(frozenset([nonfactual])))
    return Verdicts(p.either([factual, p.OneOf(listed["even_if"] | asked)]))
