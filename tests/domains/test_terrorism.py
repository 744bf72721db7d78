import datetime

import pytest

import cascade
from tests.small_domain import leaves

STORIES = [
    "Bogota, 4 Aug 89 -- Unidentified gunmen yesterday shot and killed Judge Elena Quiroba Salas "
    "in Medellin.",
    "Lima, 4 Aug 89 -- A car bomb exploded outside the French Embassy in Lima today, wounding two "
    "guards. The Shining Path claimed responsibility.",
    "Bogota, 4 Aug 89 -- ELN guerrillas kidnapped three Italian engineers on 2 August.",
]


def fills(text, policy="baseline"):
    story = cascade.Story(text, date=datetime.date(1989, 8, 4))
    events = cascade.load("terrorism", policy).extract(story).events
    return [{k: [x.upper() for x in v] for k, v in leaves(event).items()} for event in events]


@pytest.mark.parametrize("text", STORIES)
def test_mixed_case_gives_what_capitals_do(text):
    assert fills(text) == fills(text.upper()) != []


@pytest.mark.parametrize("policy", ["baseline", "tree", "maxent", "cluster", "wrapup"])
def test_every_policy_reports_a_plain_killing_and_no_clash(policy):
    [event] = fills(STORIES[0], policy)
    assert event["inc_date"] == ["1989-08-03"]
    assert event["inc_loc"] == ["COLOMBIA: MEDELLIN (CITY)"]
    assert event["hum_tgt_name"] == ["ELENA QUIROBA SALAS"]
    assert event["hum_tgt_type"] == ["LEGAL OR JUDICIAL"]
    assert fills("Lima, 4 Aug 89 -- Troops killed four rebels in a clash today.", policy) == []
