import pickle

import pytest
from attrs import evolve

import cascade
from merger import Baseline, WrapUp, analysis_of
from merger.workspace import Workspace

STORIES = [
    "Guerrillas bombed the Bank of Lima yesterday. The mayor, Ana Ruiz, was killed in the blast.",
    "Two peasants were found dead near Cali today. Police blamed the ELN for the murders.",
    "Three buses were burned by unidentified men in Santa Ana last night.",
]
GRAMMAR = """
import english
template Recall
    product: text
phase domain
rule recall
    clause(subject = NG, verb = verb(recall), object = what:NG) => Recall(product = what)
candidate rule withdrawal
    clause(subject = NG, verb = verb(withdraw), object = what:NG) => Recall(product = what)
"""
pytestmark = pytest.mark.filterwarnings("ignore::cascade.language.models.StaleModelWarning")


class Delegating:
    def __init__(self, inner):
        self.inner = inner

    def merge(self, schema, templates, text):
        self.schema, self.templates, self.text = schema, templates, text
        return self.inner.merge(schema, list(templates), text)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "domain.toml").write_text('format = 2\nname = "recalls"\n')
    (tmp_path / "main.grammar").write_text(GRAMMAR)
    return tmp_path


def test_a_policy_that_only_delegates_to_wrapup_gives_the_same_events():
    direct = cascade.load("terrorism", "wrapup")
    delegating = cascade.load("terrorism", Delegating(direct.policy))
    # A confidence model belongs to a named policy, so the caller's own has none.
    results = [evolve(direct.extract(story), confidences=()) for story in STORIES]
    assert any(result.events and result.rulings for result in results)
    assert [delegating.extract(story) for story in STORIES] == results


@pytest.mark.parametrize(
    "story", ["Acme withdrew lamps.", "Acme recalled cars. It withdrew lamps."]
)
def test_candidates_reach_wrapup_but_not_the_policy_that_calls_it(folder, story):
    outer = Delegating(WrapUp({}))
    assert "lamps" in repr(cascade.load(folder, outer).extract(story).events)
    assert "lamps" not in repr(outer.templates)
    assert "lamps" not in repr(cascade.load(folder, Delegating(Baseline())).extract(story).events)


def test_discourse_cues_come_from_the_grammar(folder):
    policy = Delegating(Baseline())
    cascade.load(folder, policy).extract("Acme recalled cars. Meanwhile, a rival recalled lamps.")
    questions = Workspace(policy.schema, policy.templates, policy.text).questions(0, 1)
    assert {q for q in questions if q.startswith("cue-")} == {"cue-meanwhile", "cue-indefinite"}
    copy = pickle.loads(pickle.dumps(policy.text))
    assert copy == policy.text
    assert not analysis_of(copy).is_discourse_cue("meanwhile")
