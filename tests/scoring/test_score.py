import gzip
import json
import re
import unicodedata

import pytest

import cascade
from cascade.files.locations import DOMAINS
from cascade.formats import WRITERS, read_stories

KEY = DOMAINS / "terrorism/examples/stories.key"


@pytest.mark.parametrize("domain", ["succession", "terrorism"])
def test_every_form_of_a_response_scores_the_same(tmp_path, domain):
    extractor = cascade.load(domain)
    examples = DOMAINS / domain / "examples"
    results = list(extractor.extract_all(read_stories(examples)))
    expected = cascade.score(domain, examples, results)
    for form in ("muc", "jsonl"):
        with open(tmp_path / form, "w", encoding="utf-8") as stream:
            WRITERS[form](results, extractor.domain, stream)
        assert cascade.score(domain, examples, tmp_path / form).rows == expected.rows
        (packed := tmp_path / "out.gz").write_bytes(gzip.compress((tmp_path / form).read_bytes()))
        assert cascade.score(domain, examples, packed).rows == expected.rows
    assert cascade.score(domain, examples, tmp_path / "jsonl").by_rule() == expected.by_rule()


def test_a_repeated_story_names_its_file(tmp_path):
    (tmp_path / "twice").write_text('{"id": "EX-0001", "events": []}\n' * 2)
    with pytest.raises(cascade.InputError, match=r"twice: .* two stories"):
        cascade.score("terrorism", KEY, tmp_path / "twice")


def test_a_result_whose_offset_is_no_number_is_refused(tmp_path):
    fill = {"kind": "set", "value": "ARSON", "evidence": [{"start": None, "end": 1, "rule": "r"}]}
    event = {"type": "INCIDENT", "slots": {"inc_type": [fill]}}
    (tmp_path / "out").write_text(json.dumps({"id": "EX-0001", "events": [event]}))
    with pytest.raises(cascade.InputError, match="out:1: This is not a line"):
        cascade.score("terrorism", KEY, tmp_path / "out")


SAVED = {
    "cr.key": lambda text: text.replace("\n", "\r").encode(),
    "windows.key": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "packed.key.gz": lambda text: gzip.compress(text.encode()),
    "decomposed.key": lambda text: unicodedata.normalize("NFD", text).encode(),
    "curly.key": lambda text: re.sub('"(.*?)"', r"“\1”", text).replace("'", "’").encode(),
}


@pytest.mark.parametrize("name", SAVED)
@pytest.mark.parametrize(
    ("domain", "metric"), [("succession", "muc"), ("terrorism", "muc"), ("terrorism", "ceaf-ree")]
)
def test_how_a_key_was_saved_changes_nothing(tmp_path, domain, metric, name):
    text = (DOMAINS / domain / "examples/stories.key").read_text("utf-8")
    text = re.sub(r'"(\w+) ', r'"\1 ' + "D'ÉON ", text)
    (clean := tmp_path / "clean").write_text(text, encoding="utf-8")
    (keys := tmp_path / "keys").mkdir()
    (keys / name).write_bytes(SAVED[name](text))
    expected = cascade.score(domain, clean, clean, metric).rows
    assert cascade.score(domain, keys, clean, metric).rows == expected


@pytest.mark.parametrize("domain", ["succession", "terrorism"])
def test_an_empty_key_is_refused(tmp_path, domain):
    (tmp_path / "key").touch()
    with pytest.raises(cascade.InputError, match="key:1"):
        cascade.score(domain, tmp_path / "key", [])
