"""Interns patterns and tests: equal ones become one object, so that rules can share threads."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, TypeVar

from cascade.engine import pattern as p

Shared = TypeVar("Shared", bound=p.Pattern | p.Test)


class Interner:
    def __init__(self) -> None:
        self._shared: dict[p.Pattern | p.Test, Any] = {}
        self._by_content: dict[Hashable, p.Pattern | p.Test] = {
            (p.Sequence, ()): p.EMPTY,
            (p.Choice, ()): p.NEVER,
        }

    def of(self, node: Shared) -> Shared:
        if node not in self._shared:
            content: tuple[Any, ...] = (type(node), *self._fields(node))
            # Adjacent items form one value only if the same capture object took them, so two
            # captures that merely look alike must stay distinct.
            key: Hashable = node if isinstance(node, p.Capture) and not node.each else content
            if key not in self._by_content:
                self._by_content[key] = content[0](*content[1:])
            self._shared[node] = self._by_content[key]
        shared: Shared = self._shared[node]
        return shared

    def _fields(self, node: p.Pattern | p.Test) -> tuple[Any, ...]:
        match node:
            case p.OneOf(tags):
                return (tags,)
            case p.Not(test):
                return (self.of(test),)
            case p.One(test, gap):
                return self.of(test), gap
            case p.Repeat(body, least, most):
                return self.of(body), least, most
            case p.Capture(name, body, each, whole):
                return name, self.of(body), each, whole and self.of(whole)
            case p.Look(body, behind, negated):
                return self.of(body), behind, negated
            case p.And(parts) | p.Or(parts) | p.Sequence(parts) | p.Choice(parts):
                return (tuple(map(self.of, parts)),)
