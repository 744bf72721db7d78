"""Items: the tokens and phrases that a sentence is made of after each phase."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import TypeAlias

from attrs import define, field, frozen

from cascade.engine.pattern import HEAD
from cascade.engine.symbols import Symbol

Spans: TypeAlias = Mapping[str, Sequence[tuple[int, int]]]
START = attrgetter("start")


@frozen
class Division:
    """How a rule divided its match, by index into the matched items."""

    rule: str = ""
    head: int = -1
    captures: Spans = field(factory=dict)
    inherits: bool = True
    """Whether the phrase is a kind of its head. A name is not a kind of its last word."""


# Not frozen: a frozen class takes twice as long to make, and there is one of these for each token.
@define(eq=False, weakref_slot=False)
class Item:
    symbol: Symbol
    start: int
    end: int
    """Offsets into the original text."""
    children: Sequence[Item] = ()
    division: Division = Division()

    @property
    def rule(self) -> str:
        return self.division.rule

    @property
    def core(self) -> Item:
        """The innermost head: a token, or a phrase with no head of its own, such as a name."""
        item = self
        while item.children and item.division.inherits:
            item = item.children[item.division.head]
        return item

    def captured(self, name: str) -> list[Item]:
        """What this item's own rule captured under `name`. The head is always there."""
        if spans := self.division.captures.get(name):
            found = []
            for first, stop in spans:
                found.append(joined(self.children[first:stop]))
            return found
        return [self.children[self.division.head]] if name == HEAD and self.children else []

    def part(self, name: str) -> list[Item]:
        """What was captured under `name`, by the outermost rule down to the core that did so."""
        item = self
        while name not in item.division.captures:
            if not (item.children and item.division.inherits):
                return []
            item = item.children[item.division.head]
        return item.captured(name)

    def tokens(self) -> list[Item]:
        found: list[Item] = []
        self.add_tokens(found)
        return found

    def add_tokens(self, found: list[Item]) -> None:
        for child in self.children or (self,):
            if child.children:
                child.add_tokens(found)
            else:
                found.append(child)

    def phrases(self) -> list[Item]:
        """This item and those inside it, leaving out the heads, which stand for their parents."""
        found = [self]
        self.add_inner(found)
        return found

    def add_inner(self, found: list[Item]) -> None:
        if self.children and self.division.inherits:
            head = self.children[self.division.head]
            for child in self.children:
                if child is not head:
                    found.append(child)
                if child.children:
                    child.add_inner(found)


def joined(items: Sequence[Item]) -> Item:
    """Adjacent items as one, headed by the last."""
    last = items[-1]
    return last if len(items) == 1 else Item(last.symbol, items[0].start, last.end, items)
