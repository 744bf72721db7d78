from hypothesis import given
from hypothesis import strategies as st

from cascade.engine import pattern as p
from cascade.engine.circuit import END, Circuit
from cascade.engine.symbols import EDGE
from tests.engine import patterns as g

tags = st.frozensets(st.sampled_from("abcde"), max_size=3)


def around(inner):
    several = st.lists(inner, max_size=3).map(tuple)
    return inner.map(p.Not) | several.map(p.And) | several.map(p.Or)


tests = st.lists(st.recursive(tags.map(p.OneOf), around, max_leaves=12), min_size=1, max_size=4)


@given(tests, st.lists(tags, min_size=4, max_size=4))
def test_a_class_has_the_bits_of_just_the_tests_that_it_passes(tests, words):
    circuit = Circuit(map(p.One, tests))
    classes = circuit.classes(lambda _: None)
    assert classes[EDGE].passed == END
    for word in words:
        wanted = sum({circuit.bits[test] for test in tests if test.passes(word)})
        assert classes[g.ALPHABET.symbol(word)].passed == wanted | END
