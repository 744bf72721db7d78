"""Patterns, with their names and macros resolved. Nodes are shared, so they hash by identity."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias

from attrs import frozen

Tags: TypeAlias = frozenset[str]


@frozen(eq=False)
class OneOf:
    """The item has one of these tags."""

    tags: Tags

    def passes(self, tags: Tags) -> bool:
        return not self.tags.isdisjoint(tags)


@frozen(eq=False)
class Not:
    test: Test

    def passes(self, tags: Tags) -> bool:
        return not self.test.passes(tags)


@frozen(eq=False)
class And:
    tests: tuple[Test, ...]

    def passes(self, tags: Tags) -> bool:
        # A plain loop: a generator here doubles the time that an automaton takes to warm up.
        for test in self.tests:  # noqa: SIM110
            if not test.passes(tags):
                return False
        return True


@frozen(eq=False)
class Or:
    tests: tuple[Test, ...]

    def passes(self, tags: Tags) -> bool:
        for test in self.tests:  # noqa: SIM110
            if test.passes(tags):
                return True
        return False


Test: TypeAlias = OneOf | Not | And | Or
ANYTHING = And(())


@lru_cache(maxsize=1 << 16)
def tags_wanted(test: Test) -> Tags:
    """The tags that a test names, other than under a negation."""
    if isinstance(test, OneOf):
        return test.tags
    if isinstance(test, Not):
        return frozenset()
    return frozenset().union(*map(tags_wanted, test.tests))


def both(tests: Iterable[Test]) -> Test:
    """The intersection of tests. Nested ones are flattened, and negations are joined in one."""
    flat = [part for test in tests for part in (test.tests if isinstance(test, And) else [test])]
    parts: list[Test] = [test for test in flat if not isinstance(test, Not)]
    parts.sort(key=lambda test: isinstance(test, Or))
    if absent := [test.test for test in flat if isinstance(test, Not)]:
        parts.append(Not(either(absent)))
    return parts[0] if len(parts) == 1 else And(tuple(parts))


def either(tests: Iterable[Test]) -> Test:
    """The union of tests, with plain tags pooled so that a long list costs one look-up."""
    tests = [part for test in tests for part in (test.tests if isinstance(test, Or) else [test])]
    plain = frozenset().union(*(test.tags for test in tests if isinstance(test, OneOf)))
    parts: list[Test] = [test for test in tests if not isinstance(test, OneOf)]
    if plain or not parts:
        parts.insert(0, OneOf(plain))
    return parts[0] if len(parts) == 1 else Or(tuple(parts))


@frozen(eq=False)
class One:
    """One item that passes a test."""

    test: Test
    gap: bool = False
    """A gap stops growing as soon as its rule has matched."""


@frozen(eq=False)
class Sequence:
    parts: tuple[Pattern, ...]


@frozen(eq=False)
class Choice:
    parts: tuple[Pattern, ...]


@frozen(eq=False)
class Repeat:
    body: Pattern
    least: int
    most: int | None


@frozen(eq=False)
class Capture:
    name: str
    """A name that starts with `MARK` is a tag to put on the phrase."""
    body: Pattern
    each: bool = False
    """Every item is a value of its own. Otherwise adjacent items make one value."""
    whole: Capture | None = None
    """The capture that this is a piece of, in a pattern that was split at its anchor."""


@frozen(eq=False)
class Look:
    body: Pattern
    behind: bool
    negated: bool


Pattern: TypeAlias = One | Sequence | Choice | Repeat | Capture | Look
EMPTY = Sequence(())
NEVER = Choice(())
HEAD = "head"
MARK = "@"


def sequence(parts: Iterable[Pattern]) -> Pattern:
    kept = tuple(part for part in parts if part is not EMPTY)
    if any(p is NEVER or (isinstance(p, Look) and p.body is NEVER and not p.negated) for p in kept):
        return NEVER
    return EMPTY if not kept else kept[0] if len(kept) == 1 else Sequence(kept)


def choice(parts: Iterable[Pattern]) -> Pattern:
    kept = tuple(part for part in parts if part is not NEVER)
    if len(kept) <= 1:
        return kept[0] if kept else NEVER
    if all(isinstance(part, One) and not part.gap for part in kept):
        return One(either(part.test for part in kept if isinstance(part, One)))
    return Choice(kept)


def repeat(body: Pattern, least: int, most: int | None) -> Pattern:
    if body is NEVER:
        return NEVER if least else EMPTY
    return EMPTY if body is EMPTY or most == 0 else Repeat(body, least, most)


def capture(name: str, body: Pattern) -> Pattern:
    return body if body is NEVER else Capture(name, body, each=is_single(body))


def is_single(pattern: Pattern) -> bool:
    """Whether every match is exactly one item."""
    if isinstance(pattern, Capture):
        return pattern.each
    if isinstance(pattern, Choice):
        return all(map(is_single, pattern.parts))
    if isinstance(pattern, Sequence):
        consuming = [part for part in pattern.parts if not isinstance(part, Look)]
        return len(consuming) == 1 and is_single(consuming[0])
    return isinstance(pattern, One)


def marked(pattern: Pattern, seen: set[Pattern] | None = None) -> Iterator[Capture]:
    """The parts of a pattern that put a tag on the phrase."""
    seen = set() if seen is None else seen
    if pattern not in seen:
        seen.add(pattern)
        if isinstance(pattern, Capture) and pattern.name.startswith(MARK):
            yield pattern
        if isinstance(pattern, Sequence | Choice):
            for part in pattern.parts:
                yield from marked(part, seen)
        elif isinstance(pattern, Repeat | Capture):
            yield from marked(pattern.body, seen)


def can_be_empty(pattern: Pattern) -> bool:
    match pattern:
        case Sequence(parts):
            return all(map(can_be_empty, parts))
        case Choice(parts):
            return any(map(can_be_empty, parts))
        case Repeat(body, least, _):
            return least == 0 or can_be_empty(body)
        case Capture(_, body):
            return can_be_empty(body)
    return isinstance(pattern, Look)
