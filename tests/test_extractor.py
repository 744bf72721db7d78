from pathlib import Path

import pytest

import cascade
from cascade.errors import StoryError
from cascade.formats import read_stories
from tests import small_domain

GUERRILLAS = "Guerrillas bombed the embassy yesterday."


@pytest.fixture(scope="module")
def extractor():
    return cascade.load("terrorism")


def stories():
    dates = {"a": None, "b": "not a date", "c": None}
    return [cascade.Story(GUERRILLAS, id, date=date) for id, date in dates.items()]


@pytest.mark.parametrize("workers", [1, 2])
def test_a_failure_is_raised_in_its_turn(extractor, workers):
    results = extractor.extract_all(stories(), workers)
    assert next(results).story.id == "a"
    with pytest.raises(StoryError, match="Story 'b' failed"):
        next(results)


@pytest.mark.parametrize("workers", [1, 2])
def test_failures_can_be_collected(extractor, workers):
    failures = []
    results = extractor.extract_all(stories(), workers, on_failure=failures.append)
    assert [result.story.id for result in results] == ["a", "c"]
    assert [failure.id for failure in failures] == ["b"]


def test_results_from_workers_are_whole(extractor):
    examples = list(read_stories(Path(extractor.domain.folder, "examples")))
    alone, shared = (list(extractor.extract_all(examples, workers)) for workers in (1, 2))
    assert shared == alone
    reasons = [[r.reasons for each in results for r in each.rulings] for results in (alone, shared)]
    assert reasons[0] == reasons[1] != []


def test_a_misspelt_policy_names_the_manifest(tmp_path):
    files = {"domain.toml": 'format = 1\npolicy = "baselin"'}
    with pytest.raises(cascade.InputError, match=r"domain\.toml: Unknown policy 'baselin'"):
        small_domain.load(tmp_path, "template T v: text", files)
