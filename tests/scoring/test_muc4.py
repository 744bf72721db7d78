import pytest

from cascade.extraction.result import Result
from cascade.formats import WRITERS
from cascade.formats.keys.slots import layout_of
from cascade.language.domain import load_domain
from cascade.scoring.muc4 import SlotMetric, official_measures
from cascade.scoring.verdicts import Counts
from cascade.text.story import Story
from merger import Evidence, Fill, Tally, Template, Text


@pytest.fixture(scope="module")
def domain():
    return load_domain("terrorism")


@pytest.fixture(scope="module")
def metric(domain):
    return SlotMetric(domain)


@pytest.fixture
def message(domain, metric, tmp_path):
    def message(*templates):
        text = ""
        for number, given in enumerate(templates, 1):
            fills = {0: "s1", 1: str(number), 4: "ARSON", 10: '"RED DAWN"', **given}
            for slot, label in enumerate(layout_of(domain).labels):
                text += f"{label}  " + fills.get(slot, "-").replace("\n", "\n  ") + "\n"
        (tmp_path / "file").write_text(text)
        return metric.read(tmp_path / "file", is_key=True).stories["s1"]

    return message


@pytest.mark.parametrize(
    ("slot", "key", "response", "expected"),
    [
        (2, "02 FEB 90", "09 FEB 90", Counts(cor=1)),
        (2, "- 02 FEB 90", "02 FEB 90", Counts(inc=1)),
        (2, "- 10 MAY 90 / (1 MAY 90 - 20 MAY 90)", "1 MAY 90-20 MAY 90", Counts(cor=1)),
        (3, "PERU: LIMA (CITY)", "PERU", Counts(par=1)),
        (3, "PERU", "PERU: LIMA (CITY)", Counts(inc=1)),
        (3, "PERU: ICA (CITY) / PERU: LIMA (CITY / PORT)", "PERU: LIMA (PORT)", Counts(cor=1)),
        (7, 'MINE: "TRAP"', 'EXPLOSIVE: "BOX"', Counts(par=1)),
        (7, 'MINE: "TRAP"', 'MINE: "BOX"', Counts(inc=1)),
        (7, 'MINE: "TRAP"', "MINE", Counts(par=1)),
        (7, 'MINE: "TRAP"\nGUN: "GUN"', "MINE", Counts(inc=1, mis=1)),
        (7, "MINE / DYNAMITE", "BOMB", Counts(inc=1)),
        (9, '"RIDERS"', '"SOME OF THE RIDERS"', Counts(cor=1)),
        (9, '"RIDERS"', '"12 RIDERS"', Counts(inc=1)),
        (9, '? "RIDERS"', "-", Counts(non=1)),
        (9, '? "RIDERS"\n"COOK"', '"A"\n"B"\n"C"', Counts(inc=2, spu=1)),
        (24, "15 -", "15-", Counts(cor=1)),
    ],
)
def test_one_slot(metric, message, slot, key, response, expected):
    score = metric.score("s1", message({slot: key}), message({slot: response}))
    assert score.rows[metric.rows[0][slot - 1]] == expected


@pytest.mark.parametrize(
    ("key", "response", "expected"),
    [
        ({}, {10: '"RED STAR"'}, Counts(cor=1)),
        ({}, {10: '"BLUE STAR"'}, Counts(spu=1, mis=1)),
        ({}, {4: "BOMBING"}, Counts(spu=1, mis=1)),
        ({1: "1 (OPTIONAL)"}, {4: "BOMBING"}, Counts(spu=1)),
    ],
)
def test_which_templates_pair(metric, message, key, response, expected):
    assert metric.score("s1", message(key), message(response)).rows["template-id"] == expected


def test_a_story_in_neither_file_has_nothing_to_score(metric):
    rows = metric.score("s1", None, None).rows
    assert rows == {"template-id": Counts(non=1), "TEXT FILTERING": Counts(non=1)}


def test_events_score_as_their_file_does_and_keep_their_fills(domain, metric, message, tmp_path):
    group = Fill(Text("Red Dawn"), (Evidence(3, 11, "claim"),))
    slots = {"inc_type": (Fill("ATTACK"),), "perp_org_id": (Fill(Text("Owls")), group)}
    events = (Template("Other"), Template("INCIDENT", slots))
    with (tmp_path / "response").open("w") as stream:
        WRITERS["muc"]([Result(Story("", "s1"), events=events)], domain, stream)
    key, reread = message({}), metric.read(tmp_path / "response", is_key=False).stories["s1"]
    score = metric.score("s1", key, metric.answer(events))
    assert score.rows == metric.score("s1", key, reread).rows
    assert score.tally == metric.tally(key, metric.answer(events)) == Tally(1.5, 2, 1.5, 3)
    (pairing,) = score.pairings
    assert pairing.event == 1
    assert [v.fill for v in pairing.verdicts if v.outcome == "cor"] == [group]


def test_official_measures_truncate_before_rounding():
    measures = official_measures(Counts(cor=5459, mis=4541, spu=4377))
    assert measures == (54, 56, 44, 54.98, 55.59, 54.39)
    assert official_measures(Counts(mis=3)) == (0, None, None, None, None, None)
