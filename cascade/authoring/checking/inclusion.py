"""Tests whether one pattern matches wherever another does.

The tests are sound but not complete: `True` is certain, and `False` means only "not proved".
"""

from __future__ import annotations

from cascade.engine import pattern as p
from cascade.engine.anchors import Anchor
from cascade.engine.memo import Memo
from cascade.engine.symbols import Hierarchy


class Inclusion:
    def __init__(self, hierarchy: Hierarchy) -> None:
        # A rule can take a feature's value away and leave a tag that implied it.
        removable = frozenset().union(*hierarchy.rivals.values())
        self._above = Memo[str, p.Tags](lambda tag: hierarchy.implied([tag]) - removable | {tag})
        self._covers = Memo[tuple[p.Pattern, p.Pattern], bool](lambda pair: self._prove(*pair))

    def implies(self, narrow: p.Test, wide: p.Test) -> bool:
        if narrow is wide:
            return True
        if isinstance(wide, p.And):
            return all(self.implies(narrow, test) for test in wide.tests)
        if isinstance(narrow, p.Or):
            return all(self.implies(test, wide) for test in narrow.tests)
        if isinstance(narrow, p.And) and any(self.implies(test, wide) for test in narrow.tests):
            return True
        if isinstance(wide, p.Or):
            return any(self.implies(narrow, test) for test in wide.tests)
        if isinstance(narrow, p.Not) and isinstance(wide, p.Not):
            return self.implies(wide.test, narrow.test)
        if isinstance(narrow, p.OneOf) and isinstance(wide, p.OneOf):
            return all(not wide.tags.isdisjoint(self._above[tag]) for tag in narrow.tags)
        return False

    def covers(self, wide: p.Pattern, narrow: p.Pattern) -> bool:
        """Whether `wide` matches every stretch of items that `narrow` does."""
        return wide is narrow or self._covers[wide, narrow]

    def covers_anchor(self, wide: Anchor, narrow: Anchor) -> bool:
        """In the domain phase a shorter match is enough, if it is through the same item."""
        return (
            self.implies(narrow.test, wide.test)
            and self._starts(_elements(wide.right), _elements(narrow.right))
            and self._starts(_elements(wide.left)[::-1], _elements(narrow.left)[::-1])
        )

    def _starts(self, wide: list[p.Pattern], narrow: list[p.Pattern]) -> bool:
        while wide and isinstance(wide[-1], p.Repeat) and not wide[-1].least:
            wide = wide[:-1]
        return len(wide) <= len(narrow) and all(map(self.covers, wide, narrow))

    def _prove(self, wide: p.Pattern, narrow: p.Pattern) -> bool:
        if isinstance(wide, p.Capture):
            return self.covers(wide.body, narrow)
        if isinstance(narrow, p.Capture):
            return self.covers(wide, narrow.body)
        if isinstance(narrow, p.Choice):
            return all(self.covers(wide, part) for part in narrow.parts)
        match wide, narrow:
            case p.Choice(parts), _:
                return any(self.covers(part, narrow) for part in parts)
            case p.One(test, gap), p.One(other, other_gap):
                # A gap may stop short of where the same test would go on.
                return gap <= other_gap and self.implies(other, test)
            case p.Repeat(body, least, most), p.Repeat(inner, fewest, greatest):
                fits = most is None or (greatest is not None and greatest <= most)
                return fits and least <= fewest and self.covers(body, inner)
            case p.Repeat(body, least, _), _:
                return least <= 1 and self.covers(body, narrow)
            case p.Sequence(), p.Sequence():
                mine, theirs = _elements(wide), _elements(narrow)
                return len(mine) == len(theirs) and all(map(self.covers, mine, theirs))
        return False


def _elements(pattern: p.Pattern) -> list[p.Pattern]:
    if isinstance(pattern, p.Capture):
        return _elements(pattern.body)
    if isinstance(pattern, p.Sequence):
        return [element for part in pattern.parts for element in _elements(part)]
    return [pattern]
