"""Shapes are ruled out by their bounds only where the expression itself would not match."""

import pickle

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from cascade.errors import Place
from cascade.text.packed_entries import PackedEntries, Sense
from cascade.text.shapes import Shape, Shapes

ATOMS = ["a", "B", ".", r"\.", r"\d", r"\w", r"\p{Lu}", r"\P{L}", "[^a]", "[a-]", "[]a]", r"\x61"]
FORMS = [
    "{}(?:{})*",
    "(?:{}|)(?={})",
    "{}{}",
    "{}|{}",
    "(?:{})?{}",
    "({})+{}",
    "(?!{}){}",
    "(?i:{}){}",
    "(?:{}){{2}}{}",
]
EXPRESSIONS = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner),
    max_leaves=4,
)
WORDS = [a + b + c for a in "aAB1" for b in ["", *"abB.é"] for c in ["", *"aB.1"]]


@given(EXPRESSIONS, st.sampled_from(["", "(?i)"]))
def test_a_word_has_a_shape_just_when_the_expression_matches_it(expression, flags):
    compiled = regex.compile(flags + expression)
    shapes = Shapes([(Shape(compiled, Place("test")), "found")])
    assert list(filter(shapes.of, WORDS)) == list(filter(compiled.fullmatch, WORDS))


@pytest.mark.parametrize("expression", [r"(\w*)*\d", "(?:a|a|a|a)+b", r"(a|(?1)a)b", ".*" * 12])
def test_a_shape_that_may_backtrack_without_end_is_timed(expression):
    shape = Shape(regex.compile(expression), Place("test"))
    assert shape.short_word_test == shape.matches


def test_packed_entries_are_the_entries():
    noun, verb = (Sense(frozenset([tag]), True, False) for tag in ("noun", "verb"))
    entries = {"a": ((noun, ""),), "set": ((noun, ""), (verb, "")), "sets up": ((verb, "set up"),)}
    packed = pickle.loads(pickle.dumps(PackedEntries(entries)))
    assert dict(packed) == entries
    assert len(packed) == 3
    assert "sets" not in packed
    assert set(packed.keys_with("verb")) == {"set", "sets up"}
