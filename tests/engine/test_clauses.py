from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st

from cascade.engine import pattern as p
from cascade.engine.anchors import anchors
from cascade.engine.clauses import ClausePhase
from cascade.engine.steps import REACH
from tests.engine import patterns as g
from tests.engine import reference


class Rule(NamedTuple):
    name: str
    anchors: tuple
    priority: int = 0


def rule(name, pattern, priority=0):
    return Rule(name, tuple(anchors(pattern, lambda test: test is g.B)), priority)


def matches(phase, sentence):
    return [match.phrase for match in phase.matches(g.items(sentence))]


def around(middle, side):
    return st.tuples(side, middle, side).map(p.sequence)


heads = g.ones.map(lambda one: p.capture(p.HEAD, one))
sides = g.patterns(g.ones, 2) | st.just(p.EMPTY)
inner = around(heads, sides)
forms = st.one_of(
    inner, st.builds(p.capture, g.names, inner), st.tuples(inner, inner).map(p.choice)
)
headed = forms | around(forms, sides)


@settings(max_examples=150)
@given(st.lists(st.tuples(headed, g.priorities), min_size=1, max_size=3), g.sentences)
def test_each_head_gives_the_longest_match_of_its_highest_rules(drawn, sentences):
    phase = ClausePhase([rule(str(n), *each) for n, each in enumerate(drawn)])
    for sentence in sentences:
        wanted = {}
        for head in range(len(sentence)):
            options = [reference.through(pattern, sentence, head) for pattern, _ in drawn]
            ranks = {n: drawn[n][1] for n, found in enumerate(options) if found}
            for n in (n for n in ranks if ranks[n] == max(ranks.values())):
                most = max(len(way) for _, way in options[n])
                wanted[head, str(n)] = [
                    (start, start + most, reference.captured(way))
                    for start, way in options[n]
                    if len(way) == most
                ]
        found = matches(phase, sentence)
        assert [(m.start + m.division.head, m.rule) for m in found] == list(wanted)
        for match, valid in zip(found, wanted.values(), strict=True):
            assert (match.start, match.end, match.division.captures) in valid


@settings(max_examples=150)
@given(g.patterns(), heads, g.patterns(), g.sentences)
def test_each_side_is_read_outward_from_the_head(left, head, right, sentences):
    whole = p.Sequence((left, head, right))
    phase = ClausePhase([rule("r", whole)])
    for sentence in sentences:
        wanted = []
        for at in range(len(sentence)):
            before = reference.longest(left, sentence, at, -1)
            after = reference.longest(right, sentence, at + 1)
            for middle in reference.ways(head, sentence, at) if before and after else ():
                ways = [a[::-1] + middle + b for a in before for b in after]
                valid = ways if g.loops_on_nothing(whole) else ways[:1]
                wanted.append((at - len(before[0]), at + 1 + len(after[0]), valid))
        found = matches(phase, sentence)
        assert [(m.start, m.end) for m in found] == [each[:2] for each in wanted]
        for match, (*_, valid) in zip(found, wanted, strict=True):
            assert match.division.captures in map(reference.captured, valid)


@settings(max_examples=150)
@given(st.builds(g.needing_an_item, g.patterns(g.ones), g.ones), g.sentences)
def test_with_no_head_every_match_is_real_and_none_is_missed(pattern, sentences):
    phase = ClausePhase([rule("r", pattern)])
    for sentence in sentences:
        real = [
            (start, start + len(way), reference.captured(way))
            for start in range(len(sentence))
            for way in reference.ways(pattern, sentence, start)
        ]
        found = matches(phase, sentence)
        assert all((m.start, m.end, m.division.captures) in real for m in found)
        for start, end, _ in real:
            inside = [m for m in found if start <= m.start + m.division.head < end]
            assert any(m.end - m.start >= end - start for m in inside)


def test_a_match_reaches_a_fixed_number_of_items_each_way():
    many = p.repeat(p.One(g.A), 0, None)
    phase = ClausePhase([rule("r", p.sequence([many, p.One(g.B), many]))])
    [match] = matches(phase, [frozenset(tag) for tag in "a" * 100 + "b" + "a" * 100])
    assert (match.start, match.end) == (100 - REACH, 101 + REACH)
