"""Which rows become one event, and what its row says."""

import json
import shutil
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cascade

DOMAINS = Path(__file__).parents[2] / "domains"


@cache
def extractor(name):
    return cascade.load(name, view="flat")


def numbered(rows):
    return [{"story_id": f"s{n}", "story_date": "2024-03-01"} | row for n, row in enumerate(rows)]


def deal(purchaser, acquired, day="03-01", **slots):
    return {"purchaser": purchaser, "acquired": acquired, "story_date": f"2024-{day}", **slots}


def change(person, org="Acme Corp", status="IN", post="president"):
    return {"person": person, "org": org, "status": status, "post": post}


def deals(*rows, **options):
    return list(cascade.link(extractor("acquisitions"), numbered(rows), **options))


def changes(*rows, **options):
    return list(cascade.link(extractor("succession"), numbered(rows), **options))


def column(rows, name):
    return [row[name] for row in rows]


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("Norvale", "Norvale Plc"),
        ("NORVALE", "Norvale, Inc."),
        ("Norvale", "Norvale Foods GmbH & Co. KG"),
        ("Nor-Vale", "Norvale Corp"),
        ("NFG", "Norvale Foods Group"),
        ("Norvale", "Walter Norvale Co"),
        ("Norva", "Norvagroup"),
        ("Societe Norvale", "Société Norvale SA"),
    ],
)
def test_two_names_of_a_company_are_joined_under_the_fuller(short, full):
    rows = deals(deal(short, "Bolt"), deal(short, "Bolt"), deal(full, "Bolt"))
    assert column(rows, "purchaser") == [full]
    assert rows[0]["story_ids"] == ["s0", "s1", "s2"]


@pytest.mark.parametrize("longer", ["Japan's Norvale Corp", "Pump maker Norvale"])
def test_a_preamble_does_not_make_a_name_fuller(longer):
    assert column(deals(deal("Norvale", "Bolt"), deal(longer, "Bolt")), "purchaser") == ["Norvale"]


def test_companies_that_share_a_word_stay_apart():
    assert len(deals(deal("Norvale Foods", "Bolt"), deal("Norvale Steel", "Bolt"))) == 2


def test_a_ticker_joins_names_that_are_unlike():
    rows = deals(
        deal("Big Blue Machines", "Bolt", purchaser_ticker="NRV.N"),
        deal("Norvale", "Bolt", purchaser_ticker="NRV.N"),
        deal("Norvale", "Bolt"),
        deal("NRV.N", "Bolt"),
    )
    assert [(row["purchaser"], row["purchaser_ticker"]) for row in rows] == [("Norvale", "NRV.N")]


def test_different_tickers_keep_similar_names_apart():
    parent = deal("Norvale", "Bolt", purchaser_ticker="NRV.N")
    assert len(deals(parent, deal("Norvale Japan", "Bolt", purchaser_ticker="4321.T"))) == 2


@pytest.mark.parametrize("short", ["Okafor", "Mr. Okafor", "Chris Okafor", "Christine Okafor"])
def test_a_short_name_joins_its_full_name(short):
    rows = changes(change(short), change("Christine A. Okafor"))
    assert column(rows, "person") == ["Christine A. Okafor"]


def test_a_surname_that_fits_two_people_joins_neither():
    assert len(changes(change("Okafor"), change("Ann Okafor"), change("Ben Okafor"))) == 3


def test_a_surname_is_not_made_ambiguous_by_another_companys_people():
    rows = changes(change("Okafor"), change("Ann Okafor"), change("Ben Okafor", org="Bolt Inc"))
    assert len(rows) == 2


def test_father_and_son_stay_apart():
    assert len(changes(change("Ben Okafor Jr."), change("Ben Okafor Sr."))) == 2


def test_every_identifying_slot_must_unify():
    others = change("Ann Lee", status="OUT"), change("Ann Lee", post="chairman")
    assert len(changes(change("Ann Lee"), *others)) == 3


def test_a_row_with_an_empty_slot_joins_the_one_event_that_it_fits():
    assert column(changes(change("Ann Lee", org=None), change("Ann Lee")), "org") == ["Acme Corp"]
    assert len(deals(deal("Norvale", None), deal("Norvale", "Bolt"), deal("Norvale", "Cog"))) == 3


def test_rows_that_name_nobody_stay_apart():
    assert len(changes(change(None, None), change(None, None))) == 2


def test_a_description_joins_only_with_more_evidence():
    named = deal("Norvale", "Bolt", amount=5e6, currency="USD")
    assert len(deals(named, deal("Norvale", "pump business"))) == 2
    assert len(deals(named, deal("Norvale", "pump business", amount=5e6, currency="USD"))) == 1


def test_two_descriptions_with_one_seller_join_unless_one_story_has_both():
    parts = [deal("Norvale", part, seller="Bolt") for part in ("drugs unit", "medicines business")]
    assert len(deals(*parts)) == 1
    assert len(deals(*(part | {"story_id": "one"} for part in parts))) == 2


def test_a_rare_slip_does_not_make_a_companys_short_name_ambiguous():
    usual = [deal("Norvale Foods", "Bolt")] * 4
    rows = deals(*usual, deal("Norvale", "Bolt"), deal("Norvale Fodos", "Bolt"))
    assert sorted(map(len, column(rows, "story_ids"))) == [1, 5]


@pytest.mark.parametrize(
    ("stages", "latest"),
    [
        ("OFFERED AGREED TALKS", "AGREED"),
        ("AGREED ENDED", "ENDED"),
        ("AGREED ENDED OFFERED TALKS", "OFFERED"),
    ],
)
def test_a_deal_goes_back_only_after_it_has_ended(stages, latest):
    rows = (deal("A", "B", f"03-0{n}", stage=each) for n, each in enumerate(stages.split(), 1))
    assert column(deals(*rows), "stage") == [latest]


def test_a_long_gap_starts_another_event():
    old = deal("Norvale", "Bolt") | {"story_date": "2020-01-01"}
    rows = deals(deal("Norvale", "Bolt"), old, deal("Norvale Foods", "Bolt", "05-01"))
    dates = [(row["first_date"], row["last_date"]) for row in rows]
    assert dates == [("2020-01-01", "2020-01-01"), ("2024-03-01", "2024-05-01")]


def test_the_stage_is_the_latest_and_the_sum_is_the_best_supported():
    [row] = deals(
        deal("Norvale", "Bolt", "04-01", stage="AGREED", amount=9, sentence="It agreed."),
        deal("Norvale", "Bolt", "03-01", stage="TALKS", amount=7, currency="EUR", sentence="Talk."),
        deal("Norvale", "Bolt", "03-02", stage="TALKS", amount=7, currency="EUR"),
        *[deal("Norvale", "Bolt", "03-03", currency="USD")] * 3,
    )
    assert (row["stage"], row["amount"], row["currency"]) == ("AGREED", 7, "EUR")
    assert row["sentence"] == "It agreed."


def test_swapped_sides_take_the_way_round_with_more_support():
    usual = deal("Norvale", "Bolt")
    [row] = deals(deal("Bolt Inc", "Norvale", purchaser_ticker="BLT.N"), usual, usual)
    assert (row["purchaser"], row["acquired"]) == ("Norvale", "Bolt Inc")
    assert (row["purchaser_ticker"], row["acquired_ticker"]) == (None, "BLT.N")


def test_other_stories_raise_the_confidence_and_copies_do_not():
    first = deal("Norvale", "Bolt", confidence=0.6, sentence="One.")
    assert column(deals(first, first), "confidence") == [0.6]
    assert column(deals(first, first | {"sentence": "Two."}), "confidence") == [0.72]


def test_the_least_confidence_applies_to_whole_events():
    weak = [deal("Norvale", "Bolt", confidence=0.6, sentence=text) for text in "ab"]
    rows = deals(*weak, deal("Norvale", "Cog", confidence=0.6), min_confidence=0.7)
    assert column(rows, "acquired") == ["Bolt"]
    with pytest.raises(cascade.InputError, match="no confidence"):
        deals(deal("Norvale", "Bolt"), min_confidence=0.7)


def test_aliases_join_names_and_choose_the_spelling():
    aliases = {"Big Blue": "Old Norvale", "Old Norvale": "Norvale"}
    rows = deals(deal("Big Blue Inc", "Bolt"), deal("Norvale Corp", "Bolt"), aliases=aliases)
    assert column(rows, "purchaser") == ["Norvale"]
    with pytest.raises(cascade.InputError, match="lead back"):
        deals(aliases={"Bolt": "Cog", "Cog": "Bolt"})


def test_a_busy_company_keeps_its_events_apart_and_each_whole():
    targets = [f"Bolt {number}x" for number in range(200)]
    rows = [deal(name, each) for each in targets for name in ("Norvale", "Norvale Foods")]
    assert [len(row["story_ids"]) for row in deals(*rows)] == [2] * 200


NAMES = st.sampled_from(
    ["Norvale", "Nor Vale", "Norvale Foods", "Norvale Steel", "NF", "Bolt", "pump unit", None]
)
ROWS = st.fixed_dictionaries(
    {
        "story_id": st.sampled_from("abcdef"),
        "story_date": st.sampled_from([None, "2020-01-01", "2020-09-01", "2021-06-01"]),
        "purchaser": NAMES,
        "acquired": NAMES,
        "seller": NAMES,
        "purchaser_ticker": st.sampled_from([None, "N.N", "B.N"]),
        "amount": st.sampled_from([None, 1, 2]),
        "stage": st.sampled_from([None, "TALKS", "AGREED"]),
        "confidence": st.sampled_from([None, 0.1, 0.7]),
        "sentence": st.sampled_from("xy"),
    }
)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(ROWS, min_size=4, max_size=25), st.randoms())
def test_the_order_of_the_rows_changes_nothing_and_none_is_lost(rows, random):
    table = cascade.link(extractor("acquisitions"), rows)
    shuffled = random.sample(rows, len(rows))
    assert cascade.link(extractor("acquisitions"), shuffled).events == table.events
    assert sum(len(event.reports) for event in table.events) == len(rows)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(DOMAINS / "succession", tmp_path_factory.mktemp("link") / "copy")


def declaring(folder, table):
    (folder / "domain.toml").write_text(f"format = 2\n[link]\n{table}\n")
    return folder


def test_a_domain_that_declares_nothing_links_within_a_week(folder):
    later = change("Ann Lee") | {"story_date": "2024-04-01"}
    rows = numbered([change("Ann Lee"), change("Ann Lee", "Acme"), change("Ben Ray"), later])
    table = cascade.link(declaring(folder, ""), rows)
    assert column(table, "story_ids") == [["s0", "s1"], ["s2"], ["s3"]]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('identify = ["persn"]', "Did you mean 'person'"),
        ("day = 3", "Did you mean 'days'"),
        ('days = "3"', "whole number"),
        ('swap = ["org"]', "two slots"),
        ('identify = "org"', "must list"),
        ('together = ["org"]', "list of lists"),
    ],
)
def test_a_mistake_in_the_table_is_named(folder, table, message):
    with pytest.raises(cascade.InputError, match=rf"domain.toml: In \[link\].*{message}"):
        cascade.link(declaring(folder, table), [])


def test_training_learns_that_a_short_name_is_another_company(tmp_path):
    pairs = [(name, f"Bolt {n}x") for n in range(30) for name in ("Norvale", "Norvale Foods")]
    rows = numbered(deal(*pair) for pair in pairs)
    events = (
        {"purchaser": [row["purchaser"]], "acquired": row["acquired"], "stories": [row["story_id"]]}
        for row in rows
    )
    key = tmp_path / "key.jsonl"
    key.write_text("\n".join(map(json.dumps, events)))
    trained = cascade.train_linker(extractor("acquisitions"), rows, [key])
    assert (trained.right_before, trained.right_after) == (0, 30)
    model = trained.save(tmp_path / "link.json")
    assert len(cascade.link(extractor("acquisitions"), rows)) == 30
    assert len(cascade.link(extractor("acquisitions"), rows, model=model)) == 60
    model.write_text(model.read_text().replace('"format": 1', '"format": 2'))
    with pytest.raises(cascade.InputError, match="has format 2"):
        cascade.link(extractor("acquisitions"), rows, model=model)
