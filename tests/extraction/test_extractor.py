from pathlib import Path
from types import SimpleNamespace

import pandas
import pytest

import cascade
from cascade.errors import StoryError
from cascade.formats import read_stories
from cascade.text.story import MOST_CHARACTERS
from tests import small_domain

GUERRILLAS = "Guerrillas bombed the embassy yesterday."


@pytest.fixture(scope="module")
def extractor():
    return cascade.load("terrorism")


def stories():
    texts = {"a": GUERRILLAS, "b": " " * (MOST_CHARACTERS + 1), "c": GUERRILLAS}
    return [cascade.Story(text, id) for id, text in texts.items()]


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


def test_a_missing_text_keeps_its_place(extractor):
    results = extractor.extract_all(pandas.Series([float("nan"), GUERRILLAS]))
    assert [bool(result.templates) for result in results] == [False, True]


@pytest.mark.parametrize(
    "given", [GUERRILLAS, Path("a.txt"), {"a": GUERRILLAS}, pandas.DataFrame({"text": ["x"]})]
)
def test_what_is_not_several_stories_is_refused_at_once(extractor, given):
    with pytest.raises(cascade.InputError, match="Expected several stories"):
        extractor.extract_all(given)


def test_a_policy_may_return_a_list_of_templates_but_no_other(extractor):
    def extracted(answer):
        policy = SimpleNamespace(merge=lambda schema, templates, text: answer(templates))
        return cascade.Extractor(extractor.domain, policy).extract(GUERRILLAS)

    assert extracted(list).events
    with pytest.raises(cascade.InputError, match="must return a Merged"):
        extracted(lambda templates: None)
