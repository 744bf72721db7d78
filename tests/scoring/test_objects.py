from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cascade
from cascade.scoring.assignment import assign
from cascade.scoring.metric import ALL_TEMPLATES
from cascade.scoring.objects import ObjectMetric
from cascade.scoring.verdicts import Counts

KEY = """<TEMPLATE-1-1> :=
    CONTENT: <SUCCESSION_EVENT-1-1>
             <SUCCESSION_EVENT-1-2>
<SUCCESSION_EVENT-1-1> :=
    SUCCESSION_ORG: <ORGANIZATION-1-1>
    POST: "chief executive officer"
        / "CEO"
    VACANCY_REASON: /REASSIGNMENT
<SUCCESSION_EVENT-1-2> :=
    POST: "treasurer"
    OBJ_STATUS: OPTIONAL
<ORGANIZATION-1-1> :=
    ORG_NAME: "Acme Corp."
"""
RESPONSE = """<TEMPLATE-1-1> :=
    CONTENT: <SUCCESSION_EVENT-1-7>
<SUCCESSION_EVENT-1-7> :=
    SUCCESSION_ORG: <ORGANIZATION-1-4>
    POST: "ceo"
<ORGANIZATION-1-4> :=
    ORG_NAME: "The  ACME"
"""


@pytest.mark.parametrize(
    ("response", "counts"),
    [
        (RESPONSE, Counts(cor=3)),
        (RESPONSE.replace("ceo", "chairman"), Counts(cor=2, inc=1)),
        (RESPONSE.replace('    POST: "ceo"\n', ""), Counts(cor=2, mis=1)),
        (RESPONSE.replace('"ceo"', '"ceo"\n          "boss"'), Counts(cor=3, spu=1)),
        (RESPONSE.replace('"ceo"', '"boss"\n        / "ceo"'), Counts(cor=2, inc=1)),
        ("<TEMPLATE-1-1> :=\n", Counts(mis=3)),
    ],
)
def test_counts(tmp_path, response, counts):
    metric = ObjectMetric(cascade.load("succession").domain)
    (tmp_path / "key").write_text(KEY)
    (tmp_path / "response").write_text(response)
    key = metric.read(tmp_path / "key", is_key=True).stories["1"]
    given = metric.read(tmp_path / "response", is_key=False)
    score = metric.score("1", key, given.stories["1"])
    assert score.rows[ALL_TEMPLATES]._replace(non=0) == counts
    assert metric.tally(key, given.stories["1"]) == score.tally
    assert bool(given.warnings) == ("/" in response)


@given(st.lists(st.lists(st.integers(0, 5), min_size=4, max_size=4), min_size=1, max_size=4))
def test_the_assignment_is_the_best(table):
    pairs = assign({r: {c: w for c, w in enumerate(row) if w} for r, row in enumerate(table)})
    best = max(
        sum(row[c] for row, c in zip(table, p, strict=False)) for p in permutations(range(4))
    )
    assert len(set(pairs.values())) == len(pairs)
    assert sum(table[row][column] for row, column in pairs.items()) == best
