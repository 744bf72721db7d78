import time
from pathlib import Path

import pytest

import cascade
from cascade.authoring.scaffold import new_domain
from cascade.errors import InputError
from cascade.text.story import Story
from cascade.workbench.labelling.retraining import STORIES_FOR_A_TAGGER
from cascade.workbench.labelling.routes import Labelling
from cascade.workbench.session import Session

ANNOTATED = Path(__file__).parents[3] / "docs/tutorial/annotated.jsonl"
RAIN = Story("It rained.", "rain")


@pytest.fixture
def keyed(tmp_path, keys):
    keys.write_bytes(ANNOTATED.read_bytes())
    folder = new_domain(tmp_path / "keyed", keys=[keys]).folder
    unsure = Story("Dana Voss withdrew from Portland over a long lunch.", "unsure")
    session = Session(folder, [RAIN, unsure], [keys])
    return session, Labelling(session)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def outcome(labelling):
    while labelling.retraining.status["state"] == "running":
        time.sleep(0.05)
    return labelling.retraining.status


def test_with_no_model_likely_stories_come_first(start):
    closing = Story("The mill is closing.", "closing")
    recall = Story("Acme Corp. withdrew kettles.", "recall")
    labelling = start(RAIN, recall, closing, Story("So.", "known"))
    assert labelling.next([])["id"] == "closing"
    labelling.save("known", [{"type": "Recall"}], None)
    while labelling.weigh():
        pass
    assert "A rule finds" in labelling.next([])["reason"]
    assert labelling.next(["recall"])["id"] == "closing"
    assert labelling.next([], "RAINED")["id"] == "rain"
    labelling.save("rain", [], None)
    assert labelling.next(["recall", "closing"]) is None


def test_a_labelled_trigger_leads_to_more_stories_like_it(start):
    labelling = start(Story("Acme shut it.", "a"), RAIN, Story("It is shutting.", "b"))
    labelling.save("a", [{"type": "Closure", "triggers": [{"start": 5, "end": 9}]}], None)
    assert labelling.next([])["id"] == "b"
    with pytest.raises(InputError, match="4 to go"):
        labelling.retrain()


def test_the_threshold_shown_is_the_taggers():
    from cascade.learning.tagger.learned_phase import FEWEST_STORIES

    assert STORIES_FOR_A_TAGGER == FEWEST_STORIES


def test_retraining_installs_models_and_leaves_the_rules(keyed, keys):
    session, labelling = keyed
    before = files(session.folder)
    labelling.retrain()
    status = outcome(labelling)
    assert status["before"] == 0 and status["after"] > 50
    after = files(session.folder)
    assert after["schema.grammar"] == before["schema.grammar"]
    assert all(name.endswith(".json") for name in after.keys() - before.keys())
    assert session.extractor.domain.tagger
    assert cascade.load(session.folder).domain.policy == status["policy"]
    while labelling.weigh():
        pass
    offer = labelling.next([])
    assert offer["id"] == "unsure" and "learned phase gives a chance" in offer["reason"]

    keys.write_bytes(b"".join(keys.read_bytes().splitlines(keepends=True)[:-2]))
    assert "2 stories that are not in the key" in labelling.retrain()["question"]


def test_a_run_that_is_cancelled_or_fails_replaces_nothing(keyed, keys):
    session, labelling = keyed
    before = files(session.folder)
    labelling.retrain()
    labelling.retraining.cancel()
    assert outcome(labelling) == {"state": "cancelled"}
    keys.write_text(keys.read_text().replace('"Closure"', '"Fire"'))
    labelling.retrain()
    error = outcome(labelling)["error"]
    assert error.startswith(str(keys)) and "no type 'Fire'" in error
    assert files(session.folder) == before
