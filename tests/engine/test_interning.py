from hypothesis import given, settings

from cascade.engine import pattern as p
from cascade.engine.interning import Interner
from tests.engine import patterns as g
from tests.engine import reference


def pair():
    return p.sequence([p.One(p.OneOf(frozenset("a"))), p.One(p.Not(g.B))])


def test_patterns_that_read_alike_are_one():
    sharing = Interner()
    assert sharing.of(p.repeat(pair(), 0, 2)) is sharing.of(p.repeat(pair(), 0, 2))
    assert sharing.of(p.repeat(pair(), 0, 2)) is not sharing.of(p.repeat(pair(), 1, 2))


def test_adjacent_captures_that_read_alike_stay_two_values():
    pattern = Interner().of(p.sequence([p.capture("x", pair()), p.capture("x", pair())]))
    (way,) = reference.longest(pattern, [frozenset("a")] * 4, 0)
    assert reference.captured(way) == {"x": [(0, 2), (2, 4)]}


@settings(max_examples=60)
@given(g.patterns(), g.sentences)
def test_a_shared_pattern_has_the_same_best_match(pattern, sentences):
    def best(pattern, sentence):
        ways = reference.longest(pattern, sentence, 0)
        return [(len(way), reference.captured(way)) for way in ways[:1]]

    for sentence in sentences:
        assert best(Interner().of(pattern), sentence) == best(pattern, sentence)
