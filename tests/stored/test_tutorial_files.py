"""The domain, models, baseline and results that release 0.1.0 wrote still open, and agree."""

import json
import shutil
from pathlib import Path

import pytest

import cascade
from cascade.formats import read_stories
from cascade.formats.result_lines import read_events
from cascade.regression import Suite

pytestmark = pytest.mark.filterwarnings("ignore:.*is stale")


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored") / "files"
    return shutil.copytree(Path(__file__).parent / "release_0_1_0", folder)


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("policy", ["baseline", "tree", "maxent", "cluster", "wrapup"])
def test_each_model_gives_the_events_that_it_gave(stored, policy):
    extractor = cascade.load(stored / "deals", policy)
    results = extractor.extract_all(read_stories(stored / "news.jsonl"))
    expected = [line["events"] for line in lines(stored / "results.jsonl")]
    assert sum(map(len, expected)) > 8
    found = [result.to_dict()["events"] for result in results]
    for source in (s for events in found for event in events for s in event["sources"]):
        del source["anchor"]  # Release 0.1.0 did not record it.
    for slots in (event["slots"] for events in found for event in events):
        for fill in (fill for fills in slots.values() for fill in fills):
            fill.pop("mentions", None)  # Nor did it record these.
    assert found == expected


def test_the_baseline_still_holds(stored):
    files = [stored / "news.jsonl"], [stored / "news.key"], stored / "news.baseline"
    run = Suite(cascade.load(stored / "deals"), *files).run()
    assert run.passed, list(run.lines())
    assert len(run.stories) == 12


def test_results_with_no_version_are_read_whole(stored):
    assert not any("format" in line for line in lines(stored / "results.jsonl"))
    results = cascade.load(stored / "deals").extract_all(read_stories(stored / "news.jsonl"))
    assert dict(read_events(stored / "results.jsonl")) == {r.story.id: r.events for r in results}
    score = cascade.score(stored / "deals", stored / "news.key", stored / "results.jsonl")
    assert score.total.f == 100


def test_results_of_a_later_version_are_refused_with_their_line(stored, tmp_path):
    line = cascade.load(stored / "deals").extract(cascade.Story("It rained.", "1")).to_dict()
    assert line["format"] == 1
    later = tmp_path / "later.jsonl"
    later.write_text(f"{json.dumps(line)}\n{json.dumps(line | {'format': 2})}\n")
    with pytest.raises(cascade.InputError, match=r"later\.jsonl:2: This line has format 2"):
        cascade.score(stored / "deals", stored / "news.key", later)
