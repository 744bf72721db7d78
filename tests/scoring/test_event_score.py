import json

import pytest

from cascade.errors import InputError
from cascade.scoring.event_score import score_table

SIDES = ["purchaser", "acquired"]
DEAL = {"purchaser": ["Acme Corp", "Acme"], "acquired": ["Bolt"], "stories": ["a", "b"]}
ROW = {"purchaser": "Acme Group Inc.", "acquired": "the Bolt Co"}


@pytest.fixture
def scored(tmp_path):
    def score(events, table, identify=SIDES):
        key = tmp_path / "key.events.jsonl"
        key.write_text("".join(json.dumps(event) + "\n" for event in events))
        if isinstance(table, str):
            (tmp_path / "table").write_text(table)
            table = tmp_path / "table"
        return score_table("acquisitions", key, table, identify)

    return score


def counts(score):
    return len(score.right), len(score.false_alarms), len(score.misses)


def test_an_event_is_required_in_each_story_and_optional_in_a_mention(scored):
    rows = [ROW | {"story_id": story} for story in "acx"]
    assert counts(scored([DEAL | {"mentions": ["c", "d"]}], rows)) == (2, 1, 1)


def test_a_second_linked_row_is_a_false_alarm(scored):
    assert counts(scored([DEAL], [ROW, ROW])) == (1, 1, 0)


def test_sides_change_places_only_if_the_key_allows_it(scored):
    rows = [{"purchaser": "Bolt", "acquired": "Acme"}]
    assert counts(scored([DEAL], rows)) == (0, 1, 1)
    assert counts(scored([DEAL | {"either_way": True}], rows)) == (1, 0, 0)


@pytest.mark.parametrize(
    ("given", "wanted", "right"),
    [
        ("chief executive officer", "CEO", 1),
        ("chief executive officer", "Chief Executive", 1),
        ("chief executive officer", "CFO", 0),
        ("Acme Capital Partners", "Acme Capital", 0),
    ],
)
def test_a_standard_spelling_matches_its_short_forms(scored, given, wanted, right):
    score = scored([{"post": [wanted], "stories": ["a"]}], [{"post": given}], ["post"])
    assert len(score.right) == right


@pytest.mark.parametrize(
    "table",
    [
        "purchaser,acquired,amount,currency,stage\nAcme,Bolt,1005,USD,TALKS\n",
        "\ufeffpurchaser;acquired;amount;currency;stage\r\nAcme;Bolt;1005;USD;TALKS\r\n",
        json.dumps(ROW | {"amount": 1005, "currency": "USD", "stage": "TALKS"}),
    ],
)
def test_a_linked_file_is_also_judged_on_its_other_columns(scored, table):
    score = scored([DEAL | {"amounts": [[1000, "USD"]], "stage": "AGREED"}], table)
    assert (score.total.f, score.agreement) == (100, {"amount": 100, "stage": 0})


def test_a_table_without_an_identifying_column_is_refused(scored):
    with pytest.raises(InputError, match="no column 'acquired'"):
        scored([DEAL], "purchaser\nAcme\n")
