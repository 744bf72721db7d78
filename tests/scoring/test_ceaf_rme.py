import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cascade
from cascade.formats import WRITERS
from cascade.scoring.ceaf import Event, entity
from cascade.scoring.metrics import metric_for

ROLES = ("PerpInd", "PerpOrg", "Target", "Victim", "Weapon")
STORY = (
    "Guerrillas of the Farabundo Marti National Liberation Front (FMLN) killed Mayor Ana Ruiz. "
    "Ruiz, a lawyer, had defied the guerrillas."
)


@pytest.fixture(scope="module")
def extractor():
    return cascade.load("terrorism", policy="baseline")


@pytest.fixture(scope="module")
def metric(extractor):
    return metric_for(extractor.domain, "ceaf-rme")


def template(kind="attack", **roles):
    return {"incident_type": kind} | {role: roles.get(role, []) for role in ROLES}


def saved(path, *templates):
    path.write_text(json.dumps({"docid": "1", "templates": templates}))
    return path


def counts(score):
    """Shared, key and response mentions."""
    row = score.rows["ALL TEMPLATES"]
    assert row.tally == score.total
    return row.cor, row.pos, row.act


@pytest.mark.parametrize(
    ("key", "response", "expected"),
    [
        pytest.param(
            [template(Target=[["old mill", "mill"]], Weapon=[["bomb"]])],
            [template(Target=[["The Mill", "plant"]])],
            (1, 3, 2),
            id="mentions count, and the type does not",
        ),
        pytest.param(
            [template(Target=[["old mill", "mill"]])],
            [template(Target=[["old mill"], ["mill"]])],
            (1, 2, 2),
            id="an entity has one partner",
        ),
        pytest.param(
            [template(Target=[["p", "q", "r", "s", "t"], ["u", "v"]])],
            [template(Target=[["p", "q", "r", "u", "v"], ["s", "t"]])],
            (4, 7, 7),
            id="entities are paired for the best total, and not greedily",
        ),
        pytest.param(
            [template(Target=[["mill"]], Weapon=[["bomb"]])],
            [template(Target=[["mill"]]), template(Weapon=[["bomb"]])],
            (1, 2, 2),
            id="a template has one partner",
        ),
        pytest.param(
            [template("arson", Target=[["mill"]])],
            [template(Target=[["mill"]])],
            (0, 1, 1),
            id="types must agree",
        ),
        pytest.param(
            [template("attack / bombing", Target=[["mill"]], Victim=[["paz"]])],
            [template("bombing", Target=[["mill"]], PerpInd=[["paz"]])],
            (1, 2, 2),
            id="either type of a key will do, but roles must agree",
        ),
    ],
)
def test_worked_cases(extractor, tmp_path, key, response, expected):
    files = saved(tmp_path / "key", *key), saved(tmp_path / "response", *response)
    assert counts(cascade.score(extractor.domain, *files, metric="ceaf-rme")) == expected


@pytest.mark.parametrize(
    ("form", "expected"), [(None, (4, 4, 4)), ("jsonl", (4, 4, 4)), ("muc", (3, 4, 3))]
)
def test_results_add_an_acronym_but_no_surname_or_title(extractor, tmp_path, form, expected):
    front = ["farabundo marti national liberation front", "fmln"]
    wanted = template(PerpInd=[["guerrillas"]], PerpOrg=[front], Victim=[["ana ruiz"]])
    response = results = [extractor.extract(cascade.Story(STORY, id="1"))]
    if form:
        response = tmp_path / "response"
        with response.open("w") as stream:
            WRITERS[form](results, extractor.domain, stream)
    key = saved(tmp_path / "key", wanted)
    assert counts(cascade.score(extractor.domain, key, response, metric="ceaf-rme")) == expected


def test_the_alternatives_of_a_muc_key_are_its_mentions(extractor, corpora):
    key = corpora / "muc4/tst1/key-tst1.v7"
    story = cascade.score(extractor.domain, key, [], metric="ceaf-rme").stories["TST1-MUC3-0002"]
    assert story.rows["PerpOrg"].mis == 2


ENTITIES = st.lists(st.sets(st.sampled_from("pqrs"), min_size=1).map(entity), max_size=3)
TYPES = st.sampled_from(["attack", "arson"]).map(lambda kind: [entity([kind])])
FILLED = st.fixed_dictionaries({"type": TYPES} | dict.fromkeys(ROLES, ENTITIES))
EVENTS = st.lists(FILLED.map(lambda roles: Event("1", roles)), max_size=3)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(EVENTS, EVENTS)
def test_swapping_key_and_response_swaps_recall_and_precision(metric, one, other):
    score = metric.score("", one, other)
    assert score.tally == score.rows["ALL TEMPLATES"].tally
    assert score.tally.recall == metric.tally(other, one).precision
    itself = metric.score("", one, one).rows["ALL TEMPLATES"]
    assert itself.mis == itself.spu == 0
