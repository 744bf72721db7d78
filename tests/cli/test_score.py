import json
import sys

import pytest

from cascade.files.locations import DOMAINS
from tests import command
from tests.in_process import run

KEY = DOMAINS / "terrorism/examples/stories.key"


@pytest.fixture
def response(tmp_path):
    text = KEY.read_text().replace("FINANCIAL", "ENERGY").replace("EX-0005", "EX-0009")
    (tmp_path / "response").write_text(text)
    return tmp_path / "response"


def test_json_and_warnings(response):
    done = run("score", "-d", "terrorism", KEY, response, "--json")
    total = json.loads(done.stdout)["total"]
    assert (done.returncode, total["inc"], total["mis"]) == (0, 1, 0)
    assert total["f"] == pytest.approx(100 * total["cor"] / total["pos"])
    assert "hedges with key syntax" in done.stderr
    assert "only in the key, scored as empty in the other: EX-0005" in done.stderr


def test_side_by_side_and_errors(response):
    out = run("score", "-d", "terrorism", KEY, response, "--story", "EX-0001", "--errors").stdout
    wrong = next(line for line in out.splitlines() if line.startswith("    INC"))
    assert "FINANCIAL" in wrong
    assert '| ENERGY: "BANK"' in wrong
    assert "False alarms by slot\n      1  phys-tgt-type" in out
    assert "TEXT FILTERING" in out


def test_diff(response):
    data = json.loads(run("diff", "-d", "terrorism", KEY, KEY, response, "--json").stdout)
    assert [(c["story"], c["kind"], c["fill"]) for c in data["changes"]] == [
        ("EX-0001", "lost", 'FINANCIAL: "BANK"'),
        ("EX-0001", "new error", 'ENERGY: "BANK"'),
    ]
    assert data["change_in_f"] < 0
    assert "paired" in run("diff", "-d", "terrorism", KEY, KEY, response).stdout


def test_a_file_that_cannot_be_scored(tmp_path):
    (tmp_path / "notes").write_text("Dear reader,\n")
    done = run("score", "-d", "terrorism", KEY, tmp_path / "notes")
    assert done.returncode == 1
    assert "notes:1:" in done.stderr


def test_the_headline_row_agrees_with_the_headline_when_an_entity_is_found_twice(tmp_path):
    roles = {"PerpInd": [], "PerpOrg": [], "Target": [], "Weapon": []}
    for name, victims in [
        ("key", [["ana ruiz", "ruiz"], ["luis paz"]]),
        ("response", [["ana ruiz"], ["ruiz"]]),
    ]:
        template = {"incident_type": "attack", "Victim": victims, **roles}
        (tmp_path / name).write_text(json.dumps({"docid": "1", "templates": [template]}))
    arguments = ("score", "-d", "terrorism", tmp_path / "key", tmp_path / "response")
    data = json.loads(run(*arguments, "--metric", "ceaf-ree", "--json").stdout)
    assert data["rows"]["ALL TEMPLATES"]["f"] == data["total"]["f"] == pytest.approx(80)
    assert "66.7  100.0   80.0" in run(*arguments, "--metric", "ceaf-ree").stdout


def test_results_in_place_of_the_key(tmp_path):
    results = tmp_path / "results.jsonl"
    run("extract", "-d", "terrorism", "-o", results, KEY.parent)
    assert "The key comes first" in run("score", "-d", "terrorism", results, KEY).stderr


def test_errors_has_no_empty_headings():
    out = run("score", "-d", "terrorism", KEY, KEY, "--errors").stdout
    assert "No false alarms." in out
    assert "by rule" not in out


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/stdin")
def test_a_piped_response_is_refused_and_not_scored_in_part():
    done = command.run("score", "-d", "terrorism", KEY, "/dev/stdin", input=KEY.read_text())
    assert (done.returncode, done.stdout) == (1, "")
    assert "cannot be a pipe" in done.stderr
