import pytest
from attrs import evolve

import cascade
from cascade.language.domain import load_domain
from cascade.scoring.metric import ALL_TEMPLATES
from cascade.scoring.objects import ObjectMetric
from cascade.scoring.verdicts import Counts
from merger import Template

KEY = """<TEMPLATE-1-1> :=
    CONTENT: <SUCCESSION_EVENT-1-1>
             <SUCCESSION_EVENT-1-2>
<SUCCESSION_EVENT-1-1> :=
    SUCCESSION_ORG: <ORGANIZATION-1-1>
    POST: "chief executive officer"
        / "CEO"
    VACANCY_REASON: /REASSIGNMENT
<SUCCESSION_EVENT-1-2> :=
    POST: "treasurer"
    OBJ_STATUS: OPTIONAL
<ORGANIZATION-1-1> :=
    ORG_NAME: "Acme Corp."
"""
RESPONSE = """<TEMPLATE-1-1> :=
    CONTENT: <SUCCESSION_EVENT-1-7>
<SUCCESSION_EVENT-1-7> :=
    SUCCESSION_ORG: <ORGANIZATION-1-4>
    POST: "ceo"
<ORGANIZATION-1-4> :=
    ORG_NAME: "The  ACME"
"""


@pytest.mark.parametrize(
    ("response", "counts"),
    [
        (RESPONSE, Counts(cor=3)),
        (RESPONSE.replace("ceo", "chairman"), Counts(cor=2, inc=1)),
        (RESPONSE.replace('    POST: "ceo"\n', ""), Counts(cor=2, mis=1)),
        (RESPONSE.replace('"ceo"', '"ceo"\n          "boss"'), Counts(cor=3, spu=1)),
        (RESPONSE.replace('"ceo"', '"boss"\n        / "ceo"'), Counts(cor=2, inc=1)),
        ("<TEMPLATE-1-1> :=\n", Counts(mis=3)),
    ],
)
def test_counts(tmp_path, response, counts):
    metric = ObjectMetric(cascade.load("succession").domain)
    (tmp_path / "key").write_text(KEY)
    (tmp_path / "response").write_text(response)
    key = metric.read(tmp_path / "key", is_key=True).stories["1"]
    given = metric.read(tmp_path / "response", is_key=False)
    score = metric.score("1", key, given.stories["1"])
    assert score.rows[ALL_TEMPLATES]._replace(non=0) == counts
    assert metric.tally(key, given.stories["1"]) == score.tally
    assert bool(given.warnings) == ("/" in response)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ({"form": "slots"}, 'form = "objects"'),
        ({"score": []}, "Did you mean 'scored'"),
        ({"articles": "the"}, "'articles' must be a list"),
        ({"scored": ["POST"]}, "Did you mean 'SUCCESSION_EVENT.POST'"),
    ],
)
def test_mistakes_in_the_manifest(table, words):
    with pytest.raises(cascade.InputError, match=f"domain.toml: .*{words}"):
        ObjectMetric(evolve(load_domain("succession"), muc=table))


@pytest.mark.parametrize(
    ("key", "warning"),
    [
        (RESPONSE.replace("POST", "POSTS"), "lacks SUCCESSION_EVENT.POSTS, so it is not scored"),
        (RESPONSE.replace("ORGANIZATION", "FIRM"), "lacks these types: FIRM."),
        ('<DEAL-1-1> :=\n    BUYER: "Acme"\n', "DEAL. Is this another domain's"),
    ],
)
def test_what_the_schema_lacks_is_warned_of(tmp_path, key, warning):
    (tmp_path / "key").write_text(key)
    [problem] = cascade.score("succession", tmp_path / "key", []).warnings
    assert warning in problem.message


@pytest.mark.parametrize(
    ("kind", "lacking"), [("ACQUISITION", "type ACQUISITION"), ("PERSON", "slot PERSON.")]
)
def test_another_schemas_results_are_refused(tmp_path, kind, lacking):
    (tmp_path / "key").write_text(KEY)
    result = cascade.load("acquisitions", "baseline").extract("Acme Corp acquired Bolt Inc.")
    result = evolve(result, events=(Template(kind, result.events[0].slots),))
    with pytest.raises(cascade.InputError, match=lacking):
        cascade.score("succession", tmp_path / "key", [result])
