import csv

import pytest

from cascade.language.domain import load_domain
from cascade.scoring.muc4 import SlotMetric, official_measures
from cascade.scoring.verdicts import Counts, summed

CASES = 17


@pytest.fixture(scope="module")
def metric():
    return SlotMetric(load_domain("terrorism"))


def table(path):
    with path.open() as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


@pytest.mark.parametrize("number", range(CASES))
def test_every_row_equals_the_official_scorers(metric, corpora, number):
    folder = corpora / "muc4"
    case = table(folder / "conformance/cases.tsv")[number]
    keys = metric.read(folder / case["key"], is_key=True).stories
    responses = metric.read(folder / f"conformance/{case['name']}.response", is_key=False).stories
    scores = []
    for story in {**keys, **responses}:
        sides = keys.get(story), responses.get(story)
        scores.append(metric.score(story, *sides))
        assert metric.tally(*sides) == scores[-1].tally

    rows = [row for group in metric.rows for row in group]
    found = {row: summed(score.rows.get(row, Counts()) for score in scores) for row in rows}
    expected = {
        line["row"]: Counts(*(int(line[name.upper()]) for name in Counts._fields))
        for line in table(folder / f"conformance/{case['name']}.expected.tsv")
    }
    assert found == expected
    assert rows == list(expected)
    measures = official_measures(found["ALL TEMPLATES"])
    official = [None if case[name] == "*" else float(case[name]) for name in "RPF"]
    assert [measures.recall, measures.precision, measures.f] == official


def test_every_key_loads(metric, corpora):
    files = list((corpora / "muc4").glob("*/key-*"))
    assert {len(metric.read(file, is_key=True).stories) for file in files} == {100}
