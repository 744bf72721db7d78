"""What patterns mean, by listing every way to match. It is slow, and shares no matching code."""

from typing import NamedTuple

from cascade.engine import pattern as p


class Taken(NamedTuple):
    """One item of a match."""

    captures: tuple[p.Capture, ...]
    in_gap: bool


def ways(pattern, items, at, step=1, captures=()):
    """Every match from boundary `at`, best first, each as its items in the order of reading."""

    def then(parts, taken):
        if not parts:
            yield taken
            return
        for more in ways(parts[0], items, at + step * len(taken), step, captures):
            yield from then(parts[1:], taken + more)

    def rounds(body, least, most, taken):
        lazy = isinstance(body, p.One) and body.gap
        if lazy and least <= 0:
            yield taken
        if most != 0:
            for more in ways(body, items, at + step * len(taken), step, captures):
                if more or least > 0 or most:
                    yield from rounds(body, least - 1, most and most - 1, taken + more)
        if least <= 0:
            yield taken

    found = []
    match pattern:
        case p.One(test, gap):
            index = at - (step < 0)
            if 0 <= index < len(items) and test.passes(items[index]):
                found = [(Taken(captures, gap),)]
        case p.Sequence(parts):
            found = then(parts[::step], ())
        case p.Choice(parts):
            found = (way for part in parts for way in ways(part, items, at, step, captures))
        case p.Repeat(body, least, most):
            found = rounds(body, least, most, ())
        case p.Capture(_, body):
            found = ways(body, items, at, step, (*captures, pattern))
        case p.Look(body, behind, negated):
            if bool(ways(body, items, at, -1 if behind else 1)) != negated:
                found = [()]
    return list(dict.fromkeys(found))


def longest(pattern, items, at, step=1):
    """The longest matches, best first. None goes on from a gap past the end of a shorter one."""
    alive = ways(pattern, items, at, step)
    for end in range(1, len(items) + 1):
        if any(len(way) == end for way in alive):
            alive = [way for way in alive if len(way) <= end or not way[end - 1].in_gap]
    most = max(map(len, alive), default=0)
    return [way for way in alive if len(way) == most]


def captured(way):
    """Each name's ranges of items. The outermost capture of a name decides."""
    found = {}
    for index, taken in enumerate(way):
        outermost = {capture.name: capture for capture in reversed(taken.captures)}
        for name, capture in outermost.items():
            ranges = found.setdefault(name, [])
            if index and not capture.each and capture in way[index - 1].captures:
                ranges[-1] = (ranges[-1][0], index + 1)
            else:
                ranges.append((index, index + 1))
    return found


def phrases(rules, items):
    """The rule, start, end and possible captures (best first) of each phrase."""
    at = 0
    while at < len(items):
        options = [(rule, best) for rule in rules if (best := longest(rule.pattern, items, at))]
        if not options:
            at += 1
            continue
        rule, best = max(options, key=lambda option: (len(option[1][0]), option[0].priority))
        yield rule.name, at, at + len(best[0]), list(map(captured, best))
        at += len(best[0])


def through(pattern, items, head):
    """The start and items of each match whose `head` capture is the item at index `head`."""
    return [
        (start, way)
        for start in range(head + 1)
        for way in ways(pattern, items, start)
        if captured(way)[p.HEAD][0][0] == head - start
    ]
