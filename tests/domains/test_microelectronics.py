"""What the shipped model has learned, on original sentences."""

import pytest

import cascade
from tests.small_domain import leaves


@pytest.fixture(scope="module")
def extractor():
    return cascade.load("microelectronics")


def test_a_process_is_split_for_each_piece_of_equipment(extractor):
    result = extractor.extract(
        "Norvale Devices Inc. uses i-line lithography to make DRAMs. Its line runs Alto 3 "
        "steppers made by Brightwell Optical Corp. and Vega 9 steppers made by Kestrel Imaging Co."
    )
    found = [leaves(event) for event in result.events]
    assert [each["process.equipment.name"] for each in found] == [["Alto 3"], ["Vega 9"]]
    assert all(each["process.equipment.status"] == ["IN_USE"] for each in found)


def test_lithography_is_inferred_from_a_stepper(extractor):
    result = extractor.extract(
        "Norvale Devices Inc. bought a stepper from Brightwell Optical Corp."
    )
    assert [event.fills("process")[0].value.type for event in result.events] == ["LITHOGRAPHY"]
    assert any(r.accepted and r.question == "infer LITHOGRAPHY.equipment" for r in result.rulings)


@pytest.mark.parametrize("learner", ["id3", "boosted"])
def test_links_are_learned_from_keys(corpora, learner):
    folder = [corpora / "microelectronics/train.jsonl"], [corpora / "microelectronics/train.key"]
    training = cascade.train("microelectronics", "wrapup", *folder, folds=2, learner=learner)
    stages = {str(stage): its for stage, its in training.trained.policy.stages.items()}
    assert "link equipment" in map(str, stages["links, level 2"])
    assert sum(tally.f for tally in training.trained.held_out) > 0
    assert sum(tally.f for tally in training.baseline) == 0


def test_everyday_words_count_only_in_a_story_about_chips():
    extractor = cascade.load("microelectronics", "baseline")
    other = "Zorvan Inc. sold blue chips and gold. It will use a plastic package."
    assert extractor.extract(other).templates == ()
    made = extractor.extract(other.replace("blue chips", "memory chips")).templates
    assert "PACKAGING" in {template.type for template in made}
