"""The element of a domain rule that it is matched outward from."""

from __future__ import annotations

from collections.abc import Callable

from attrs import evolve, frozen

from cascade.engine.pattern import (
    EMPTY,
    HEAD,
    Capture,
    Choice,
    One,
    Pattern,
    Repeat,
    Sequence,
    Test,
    repeat,
    sequence,
)


@frozen(eq=False)
class Anchor:
    """One way through a pattern: `left`, then an item that passes `test`, then `right`."""

    left: Pattern
    test: Test
    captures: tuple[Capture, ...]
    right: Pattern


def anchors(pattern: Pattern, names_words: Callable[[Test], bool]) -> list[Anchor]:
    """A pattern split at its `head`, else at the first words that it needs, else at its start."""
    return (
        _split(pattern, (), lambda _, captures: any(c.name == HEAD for c in captures))
        or _split(pattern, (), lambda test, _: names_words(test))
        or _split(pattern, (), lambda *_: True)
    )


def _split(
    pattern: Pattern,
    captures: tuple[Capture, ...],
    wanted: Callable[[Test, tuple[Capture, ...]], bool],
) -> list[Anchor]:
    """Anchors that cover every match of the pattern, or none if a match can avoid them all."""

    def around(before: Pattern, body: Pattern, after: Pattern) -> list[Anchor]:
        for capture in reversed(captures):
            before = before if before is EMPTY else evolve(capture, body=before, whole=capture)
            after = after if after is EMPTY else evolve(capture, body=after, whole=capture)
        return [
            Anchor(sequence([before, a.left]), a.test, a.captures, sequence([a.right, after]))
            for a in _split(body, captures, wanted)
        ]

    match pattern:
        case One(test) if wanted(test, captures):
            return [Anchor(EMPTY, test, captures, EMPTY)]
        case Capture(_, body):
            return _split(body, (*captures, pattern), wanted)
        case Choice(parts):
            found = [_split(part, captures, wanted) for part in parts]
            return [anchor for each in found for anchor in each] if all(found) else []
        case Repeat(body, least, most) if least:
            return around(EMPTY, body, repeat(body, least - 1, most and most - 1))
        case Sequence(parts):
            for at, part in enumerate(parts):
                if split := around(sequence(parts[:at]), part, sequence(parts[at + 1 :])):
                    return split
    return []
