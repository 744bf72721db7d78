"""Generated patterns and sentences."""

from hypothesis import strategies as st

from cascade.engine import pattern as p
from cascade.engine.items import Item
from cascade.engine.symbols import Alphabet, Hierarchy

ALPHABET = Alphabet(Hierarchy({}, {}))
A, B, C = (p.OneOf(frozenset(tag)) for tag in "abc")
BOUNDS = [(0, 1), (0, None), (1, None), (2, None), (0, 2), (1, 3), (2, 2)]

tests = st.sampled_from([A, B, p.Not(A), p.ANYTHING, p.Or((B, C)), p.And((A, p.Not(B))), C])
ones = tests.map(p.One)
gaps = st.builds(lambda test, most: p.repeat(p.One(test, True), 0, most), tests, st.integers(1, 3))
names = st.sampled_from("xy")
priorities = st.integers(0, 1)
words = st.sampled_from([frozenset(tags) for tags in ("a", "b", "ab", "c", "ac")])
sentences = st.lists(st.lists(words, min_size=1, max_size=7), min_size=4, max_size=4)


def patterns(leaves=ones | gaps, depth=3):
    if not depth:
        return leaves
    inner = patterns(leaves, depth - 1)
    several = st.lists(inner, min_size=2, max_size=3)
    return st.one_of(
        ones,
        leaves,
        several.map(p.sequence),
        several.map(p.choice),
        st.builds(lambda body, bounds: p.repeat(body, *bounds), inner, st.sampled_from(BOUNDS)),
        st.builds(p.capture, names, inner),
        st.builds(p.Look, inner, st.booleans(), st.booleans()),
    )


def needing_an_item(pattern, one):
    return p.sequence([pattern, one]) if p.can_be_empty(pattern) else pattern


def loops_on_nothing(pattern):
    """Whether an endless repetition can go round on no items, which has no one best division."""
    if isinstance(pattern, p.Repeat) and pattern.most is None and p.can_be_empty(pattern.body):
        return True
    parts = [pattern.body] if hasattr(pattern, "body") else getattr(pattern, "parts", ())
    return any(map(loops_on_nothing, parts))


def items(sentence):
    return [Item(ALPHABET.symbol(tags), at, at + 1) for at, tags in enumerate(sentence)]
