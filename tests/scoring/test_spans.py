import json

import pytest

import cascade
from cascade.authoring.json_schema import json_schema
from cascade.authoring.scaffold import new_domain
from cascade.language.domain import load_domain
from cascade.regression import Suite
from cascade.report import of_score
from cascade.scoring import report
from cascade.scoring.keyed import read_keyed

TEXT = "It rained. Hackers breached the bank &amp; Acme. Nobody knew."
BANK, ACME = {"start": 28, "end": 36}, {"start": 43, "end": 47, "text": "Acme"}


def breach(**slots):
    return {"type": "cyber:breach", "triggers": [{"start": 19, "end": 27}], "slots": slots}


def write(path, *events):
    path.write_text(json.dumps({"id": "7", "text": TEXT, "events": events}) + "\n")
    return path


@pytest.fixture
def key(tmp_path):
    return write(tmp_path / "key.jsonl", breach(victim=[BANK, ACME], by=[["thieves", "Hackers"]]))


@pytest.fixture
def domain(tmp_path, key):
    return load_domain(new_domain(tmp_path / "breaches", keys=[key]).folder)


def test_a_split_event_loses_only_in_the_headline(domain, key, tmp_path):
    events = breach(victim=[{"start": 32, "end": 36}], by="hackers"), breach(victim=[ACME])
    response = write(tmp_path / "response.jsonl", *events)
    score = cascade.score(domain, key, response)
    assert score.total == (2, 3, 2, 3)
    assert (
        score.tally("ARGUMENT CLASSIFICATION").f == score.tally("TRIGGER CLASSIFICATION").f == 100
    )
    assert "7: Hackers breached the bank &amp; [Acme]." in map(str.strip, report.errors(score, 5))
    of_score(score, domain, response).save(tmp_path / "score.html")
    assert "Nobody knew" in (tmp_path / "score.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("event", "message"),
    [
        (breach(victim=[{"start": 5, "end": 500}]), "not a stretch"),
        (breach(victim=[BANK | {"text": "Acme"}]), "not 'Acme'"),
        (breach(victims=["Acme"]), "Did you mean 'victim'"),
        ({"type": "Flood"}, "no type 'Flood'"),
    ],
)
def test_a_mistake_names_its_line_and_story(domain, tmp_path, event, message):
    with pytest.raises(cascade.InputError, match=message) as raised:
        read_keyed(domain, [], [write(tmp_path / "bad.jsonl", event)])
    assert raised.value.place.line == 1
    assert "'7'" in raised.value.message


def test_a_suite_needs_no_texts(domain, key, tmp_path):
    extractor = cascade.load(domain.folder)
    Suite(extractor, keys=[key], baseline=tmp_path / "baseline").accept()
    assert "Acme" in (tmp_path / "baseline").read_text()


def test_results_are_keys_once_they_have_texts(tmp_path):
    extractor = cascade.load("succession", "baseline")
    result = extractor.extract(cascade.Story("Ann Lee was named president of Acme Corp.", "1"))
    (path := tmp_path / "results.jsonl").write_text(json.dumps(result.to_dict()))
    assert cascade.score(extractor.domain, path, path, texts=[result.story]).total.f == 100
    with pytest.raises(cascade.InputError, match="--texts"):
        cascade.score(extractor.domain, path, path)


def test_the_json_schema_has_the_domains_slots(domain):
    (event,) = json_schema(domain)["properties"]["events"]["items"]["anyOf"]
    assert event["properties"]["slots"]["required"] == ["victim", "by"]
