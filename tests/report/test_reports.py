import json

import pytest

import cascade
from cascade import report
from tests import small_domain as d

GRAMMAR = 'template Storm name: text\nphase domain\nrule r "storm" x:any => Storm(name = x)'
FILES = {
    "domain.toml": 'format = 1\npolicy = "tree"',
    "a.key": '<TEMPLATE-a-1> :=\n CONTENT: <STORM-a-1>\n<STORM-a-1> :=\n NAME: "Ada"',
}
STORY = cascade.Story("Storm Ada came.", "a")


def test_a_score_needs_no_model_but_a_damaged_one_is_an_error(tmp_path):
    result = cascade.load(d.write(tmp_path, GRAMMAR, FILES), "baseline").extract(STORY)
    response = tmp_path / "a.jsonl"
    response.write_text(json.dumps(result.to_dict()))
    score = cascade.score(tmp_path, tmp_path / "a.key", response)
    assert "over 1 story<" in report.of_score(score, tmp_path, response, [STORY]).html
    d.write(tmp_path, GRAMMAR, FILES | {"models/tree.json": "{"})
    with pytest.raises(cascade.InputError, match=r"tree\.json: This is not a model"):
        report.of_score(score, tmp_path, response, [STORY])
