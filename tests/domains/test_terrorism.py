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


@pytest.mark.parametrize("policy", ["baseline", "wrapup"])
@pytest.mark.parametrize(
    "text",
    [
        "An earthquake killed 20 people and damaged a church.",
        "A fire destroyed a warehouse and killed two workers.",
        "A ferry capsized on Monday. Thirty passengers were killed.",
        "A gas explosion destroyed a house and injured three people.",
        "Senator Pedro Quiroga died on Tuesday at the age of 90.",
        "Two hotels were hit by a fall in bookings.",
        "The senator attacked the president over a new tax.",
        "Shareholders approved the takeover of the bank.",
        "A flood destroyed two bridges. The rebels have declared a truce.",
    ],
)
def test_accidents_and_figures_of_speech_give_nothing(text, policy):
    assert fills(text, policy) == fills(text.upper(), policy) == []


@pytest.mark.parametrize(
    ("text", "slot", "expected"),
    [
        ("Lightning killed two farmers. Rebels blew up a bridge.", "phys_tgt_id", ["BRIDGE"]),
        ("A bomb caused a crash that killed ten passengers.", "hum_tgt_desc", ["PASSENGERS"]),
        ("Two shops were damaged. Police blamed terrorists.", "phys_tgt_id", ["SHOPS"]),
        ("It rained. " * 60 + "A bomb damaged a bank.", "phys_tgt_id", ["BANK"]),
        ("Judge Elena Salas was killed yesterday.", "hum_tgt_name", ["ELENA SALAS"]),
    ],
)
def test_deliberate_harm_is_reported_whatever_else_the_story_tells(text, slot, expected):
    [event] = fills(text)
    assert event[slot] == expected


@pytest.mark.parametrize(
    ("text", "slot", "expected"),
    [
        ("Bombs exploded at a bank and a hotel.", "phys_tgt_id", ["BANK", "HOTEL"]),
        ("Judge Elena Salas and her husband were gunned down.", "hum_tgt_name", ["ELENA SALAS"]),
        ("Hooded men burned a bus.", "perp_ind_id", ["HOODED MEN"]),
        ("Today alleged FARC members killed a nun.", "perp_org_id", ["FARC"]),
        ("A bomb damaged the Zorval Hotel.", "phys_tgt_id", ["ZORVAL HOTEL"]),
        ("A bomb partially destroyed a school.", "phys_tgt_effect", ["SOME DAMAGE"]),
        ("A bomb planted at a bank failed to explode.", "inc_stage", ["ATTEMPTED"]),
        ("A suicide bomber blew himself up at a market.", "inc_type", ["BOMBING"]),
        ("Judge Elena Salas was fatally shot.", "hum_tgt_effect", ["DEATH"]),
        ("Rebels stopped ten farmers and executed them.", "hum_tgt_desc", ["FARMERS"]),
        ("A bomb went off at a bank, but no one was injured.", "hum_tgt_effect", ["NO INJURY"]),
        ("A bomb went off at a bank. A bus was damaged.", "phys_tgt_id", ["BANK", "BUS"]),
    ],
)
@pytest.mark.parametrize("case", [str, str.upper])
def test_ordinary_wordings(case, text, slot, expected):
    [event] = fills(case(f"Bogota, 4 Aug 89 -- {text}"))
    assert event[slot] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Rebels did not burn a bus.",
        "If rebels burn a bus, the talks will end.",
        "The rebels denied burning a bus.",
        "The general urged rebels to burn a bus.",
    ],
)
def test_what_did_not_happen_is_not_reported(text):
    assert fills(text) == []


@pytest.mark.parametrize(
    ("text", "slot", "expected"),
    [
        ("Rebels tried to kill the mayor.", "inc_stage", ["ATTEMPTED"]),
        ("Rebels threatened to kill the mayor.", "inc_stage", ["THREATENED"]),
        ("Rebels burned a bus, sources said.", "inc_stage", ["ACCOMPLISHED"]),
        ("The FARC is active here. A bomb damaged a bank.", "perp_org_id", ["FARC"]),
        (
            "Rebels killed two nuns. They are Ana Ruiz and Eva Paz.",
            "hum_tgt_name",
            ["ANA RUIZ", "EVA PAZ"],
        ),
        ("Rebels killed two people. Two farmers were killed.", "hum_tgt_desc", ["FARMERS"]),
    ],
)
def test_attempts_threats_and_what_other_sentences_add(text, slot, expected):
    [event] = fills(f"Bogota, 4 Aug 89 -- {text}")
    assert event[slot] == expected


@pytest.mark.parametrize(
    "text",
    [
        "An explosion at the mill killed four workers and hurt nine, Keld Paper said.",
        "Regulators launched a blistering attack on Orlin Bank over its fees.",
        "Keld Inc plans to attack Brixo Corp's core business.",
        "Senator Ana Ruiz attacked the mayor in Tuesday's debate.",
    ],
)
def test_harm_with_no_sign_of_intent_gives_nothing(text):
    assert fills(text) == []
