"""The four domains of release 0.1.0 open with their models, and still meet their baselines."""

import pytest

import cascade
from cascade.regression import Suite
from cascade.scoring.keyed import read_keyed

pytestmark = pytest.mark.filterwarnings("ignore:.*is stale")

DOMAINS = ["acquisitions", "microelectronics", "succession", "terrorism"]
# A rule no longer acts on what is denied, demanded or supposed, unless it asks to. The changelog
# gives the step. These are the stories whose fills that changes: "Terms were not disclosed."
CHANGED_BY_FACTUALITY = {"acquisitions": ["paint"]}
# General English now makes the phrases that these rules made, and so they no longer fire.
NOW_GENERAL = {"acquisitions": ["loose_company_name", "foreign_money"]}


@pytest.mark.parametrize("name", DOMAINS)
def test_only_factuality_changes_the_examples_and_the_baseline(first_release, name):
    run = Suite(cascade.load(first_release / "domains" / name)).run()
    assert run.examples > 20 and len(run.stories) > 2
    others = [
        each.message.split("'")[1] for each in run.failures if "factuality" not in each.message
    ]
    assert others == NOW_GENERAL.get(name, [])
    assert len(run.failures) <= 4
    assert run.worse + run.changed == CHANGED_BY_FACTUALITY.get(name, [])


@pytest.mark.parametrize("name", DOMAINS)
def test_every_model_opens_and_gives_events(first_release, name):
    folder = first_release / "domains" / name
    for policy in [model.stem for model in folder.glob("models/*.json")] or ["baseline"]:
        extractor = cascade.load(folder, policy)
        keyed = read_keyed(extractor.domain, [folder / "examples"], [folder / "examples"])
        results = extractor.extract_all(keyed.stories)
        assert any(result.events for result in results), policy
