"""Resolves the examples of rules, guards and definitions."""

from __future__ import annotations

import datetime
from collections.abc import Iterator, Set

from attrs import evolve

from cascade.engine.pattern import HEAD
from cascade.extraction.actions.program import Program
from cascade.extraction.grammar import Example
from cascade.language.declarations import Declarations
from cascade.language.definitions import Names
from cascade.language.expressions import Expressions
from cascade.language.nodes import Node, parameters_of


def rule_examples(
    declarations: Declarations, rule: Node, examples: Node, made: str | None, captures: Set[str]
) -> Iterator[Example]:
    """`made` is the type of template that the rule makes, or `None` if it makes none."""
    for node in examples.parts:
        expectations = node.parts[2] if node.kind == "example" else None
        gives: tuple[tuple[str, str | None], ...] = ()
        for each in expectations.parts if expectations else ():
            with declarations.sources.problems.noted(each):
                gives += (_expectation(declarations, each, made, captures),)
        yield evolve(_example(rule, node), gives=gives)


def guard_examples(guard: Node) -> Iterator[Example]:
    for node in guard.parts[-1].parts:
        expectations = node.parts[2] if node.kind == "example" else None
        words = [each.parts[0] for each in expectations.parts] if expectations else []
        if wrong := next((each for each in words if each.kind != "STRING"), None):
            raise wrong.mistake("A guard's example gives only the words that set it off, quoted.")
        gives = tuple(("", each.text) for each in words)
        yield evolve(_example(guard.parts[0], node), kind="guard", gives=gives)


def definition_examples(
    definition: Node, expressions: Expressions, program: Program
) -> Iterator[Example]:
    """Each example is compiled as a call, whose quoted arguments are captures of a match."""
    name, parameters = definition.parts[0], list(parameters_of(definition))
    for node in definition.parts[-1].parts:
        listed, *expected = node.parts[2:]
        phrases: dict[str, str] = {}
        arguments: list[Node] = []
        for argument in listed.parts if listed else ():
            label, value = argument.parts
            if label and label.text not in parameters and value.kind == "STRING":
                phrases[label.text] = value.text
                continue
            if value.kind == "STRING":
                phrases[capture := f"argument {len(arguments)}"] = value.text
                value = Node("NAME", value.place, capture)
            arguments.append(Node("argument", value.place, parts=(label, value)))
        call = Node("call", node.place, parts=(evolve(name, place=node.place), *arguments))
        typed = expressions.value(call, Names({}, frozenset([HEAD, *phrases])))
        values = expected[0].parts if expected and expected[0] else ()
        yield evolve(
            _example(name, node),
            kind="definition",
            gives=tuple(("", value.text) for value in values),
            call=program.action(typed.expression),
            arguments=tuple(phrases.items()),
        )


def _example(owner: Node, node: Node) -> Example:
    text, dated = node.parts[:2]
    matches = not node.kind.endswith("counterexample")
    return Example(owner.text, text.text, text.place, matches, dated and _date(dated.parts[0]))


def _expectation(
    declarations: Declarations, node: Node, made: str | None, captures: Set[str]
) -> tuple[str, str | None]:
    path, value = node.parts[0], node.parts[1] if len(node.parts) > 1 else None
    if path.kind == "STRING":
        return "", path.text
    if value is None:
        return declarations.classes.tag(path.parts[0]), None
    if made is None and path.parts[0].text not in captures:
        raise path.parts[0].unknown("capture", captures)
    if made and made in declarations.templates.schema.types:
        declarations.templates.path(made, path)
    return ".".join(name.text for name in path.parts), value.text


def _date(node: Node) -> datetime.date:
    try:
        return datetime.date.fromisoformat(node.text)
    except ValueError:
        raise node.mistake('A date is written as in "1990-01-31".') from None
