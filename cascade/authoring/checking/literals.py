"""A lint for literals in a row whose words the tokenizer joins into one token."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from cascade.errors import Problem
from cascade.language.domain_rules import Resolved
from cascade.language.nodes import Node
from cascade.language.parser import quoted

MOST_WORDS = 8


def literal_lints(resolved: Resolved) -> Iterator[Problem]:
    for run in _runs(resolved):
        for first in range(len(run)):
            for stop in range(first + 2, min(first + MOST_WORDS, len(run)) + 1):
                words = [node.text for node in run[first:stop]]
                if resolved.declarations.vocabulary.always_joins(whole := " ".join(words)):
                    apart = " ".join(map(quoted, words))
                    message = f"{quoted(whole)} is listed as one token, which {apart} cannot match."
                    yield Problem(f"{message} Write it as one literal.", run[first].place)


def _runs(resolved: Resolved) -> Iterator[list[Node]]:
    """Each row of adjacent literals in a rule or a macro."""
    for statement in resolved.declarations.sources.nodes(
        "let", "phrase_rule", "domain_rule", "guard"
    ):
        for node in statement.walk():
            if node.kind == "sequence":
                rows = groupby(node.parts, lambda part: part.kind == "STRING")
                yield from (list(row) for is_literal, row in rows if is_literal)
