from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from cascade.scoring.assignment import assign


@given(st.lists(st.lists(st.integers(0, 5), min_size=4, max_size=4), min_size=1, max_size=4))
def test_the_assignment_is_the_best(table):
    pairs = assign({r: {c: w for c, w in enumerate(row) if w} for r, row in enumerate(table)})
    best = max(
        sum(row[c] for row, c in zip(table, p, strict=False)) for p in permutations(range(4))
    )
    assert len(set(pairs.values())) == len(pairs)
    assert sum(table[row][column] for row, column in pairs.items()) == best
