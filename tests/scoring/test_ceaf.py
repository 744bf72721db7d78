import csv

import pytest

import cascade
from cascade.scoring.ceaf import CeafMetric
from merger import tallied


@pytest.fixture(scope="module")
def metric():
    return CeafMetric(cascade.load("terrorism").domain)


def test_it_equals_the_published_script(metric, corpora):
    folder = corpora / "muc4"
    key = metric.read(folder / "ceaf-ree/keys-tst1.jsonl", is_key=True).stories
    with open(folder / "ceaf-ree/expected.tsv") as table:
        cases = list(csv.DictReader(table, delimiter="\t"))
    assert len(cases) == 3
    for case in cases:
        path = folder / "conformance" / f"{case['response']}.response"
        response = metric.read(path, is_key=False).stories
        total = tallied(metric.tally(key[story], response.get(story)) for story in key)
        for measure in ("precision", "recall", "f"):
            assert f"{getattr(total, measure):.2f}" == case[measure]


def test_a_line_in_another_form_is_an_error(metric, tmp_path):
    (tmp_path / "key").write_text('{"docid": "1", "templates": []}\n{"docid": "2"}\n')
    with pytest.raises(cascade.InputError, match="key:2: Expected GTT's form"):
        metric.read(tmp_path / "key", is_key=True)


def test_a_domain_without_roles_is_refused():
    with pytest.raises(cascade.InputError, match="roles"):
        CeafMetric(cascade.load("succession").domain)
