import datetime

import pytest

import cascade
from cascade.formats.flat import flat_table

DAY = datetime.date(2024, 3, 13)


@pytest.fixture(scope="module")
def extractor():
    return cascade.load("acquisitions", view="flat")


def rows(extractor, text, *columns):
    result = extractor.extract(cascade.Story(text, date=DAY))
    return [tuple(row[c] for c in columns) for row in flat_table(extractor.domain).rows(result)]


def test_one_row_gathers_all_that_is_said_of_a_pair(extractor):
    text = (
        "Norvale Corp (NRV.N) agreed on Monday to buy 60 percent of Ambit Tools Inc (AMB.O) from "
        "Keld Co (KLD.L). The deal is worth 40 million euros ($44 million). Norvale's purchase "
        "of Ambit surprised nobody."
    )
    expected = {
        "purchaser": "Norvale Corp",
        "acquired": "Ambit Tools Inc",
        "seller": "Keld Co",
        "stake": "60 percent",
        "amount": 40_000_000,
        "currency": "EUR",
        "stage": "AGREED",
        "purchaser_ticker": "NRV.N",
        "acquired_ticker": "AMB.O",
        "seller_ticker": "KLD.L",
    }
    assert rows(extractor, text, *expected) == [tuple(expected.values())]


def test_each_pair_has_its_own_row_and_price_wherever_it_is_told(extractor):
    text = (
        "Shares rose on Monday. Trade was thin. Norvale Corp raised its bid for Ambit Inc to a "
        "record. Keld Co offered $3 billion for Ambit. Bolt Inc bought Orford Ltd for $2 million."
    )
    assert rows(extractor, text, "purchaser", "acquired", "amount") == [
        ("Norvale Corp", "Ambit Inc", None),
        ("Keld Co", "Ambit Inc", 3_000_000_000),
        ("Bolt Inc", "Orford Ltd", 2_000_000),
    ]


def test_a_merger_told_both_ways_is_one_row_with_the_stated_buyer(extractor):
    text = "Ambit Inc will merge with Norvale Corp today. Norvale will buy Ambit for cash."
    assert rows(extractor, text, "purchaser", "acquired") == [("Norvale Corp", "Ambit Inc")]


@pytest.mark.parametrize(
    ("text", "stage"),
    [
        ("Keld Co is in talks to buy Ambit Inc.", "TALKS"),
        ("Keld Co will buy Ambit Inc, sources said.", "TALKS"),
        ("Keld Co is weighing a bid for Ambit Inc.", "TALKS"),
        ("Keld Co offered to buy Ambit Inc.", "OFFERED"),
        ("Ambit Inc rejected a takeover bid from Keld Co.", "OFFERED"),
        ("Ambit Inc accepted a takeover bid from Keld Co.", "AGREED"),
        ("Keld Co said it would buy Ambit Inc.", "AGREED"),
        ("Regulators approved Keld Co's bid for Ambit Inc.", "AGREED"),
        ("Keld Co completed its purchase of Ambit Inc.", "COMPLETED"),
        ("Keld Co abandoned plans to buy Ambit Inc.", "ENDED"),
        ("Keld Co offered to buy Ambit Inc in May. Keld has now withdrawn its offer.", "ENDED"),
    ],
)
def test_stage(extractor, text, stage):
    assert rows(extractor, text, "stage") == [(stage,)]


@pytest.mark.parametrize(
    "text",
    [
        "Corvane Airways Ltd bought two Halden Corp jets.",
        "Keld Co denied that it will buy Ambit Inc.",
        "Keld Co will buy two million of its own shares.",
        "Analysts said that Keld Co should buy Ambit Inc.",
        "Senator Ann Lee criticized the takeover of Ambit Inc.",
        "Keld Co will sell its paint business.",
    ],
)
def test_other_news_has_no_row(extractor, text):
    assert not rows(extractor, text)


def test_a_market_value_is_no_price(extractor):
    text = "Keld Co is in talks to buy Ambit Inc, which has a market value of $6 billion."
    assert rows(extractor, text, "amount") == [(None,)]


def test_each_view_runs_only_its_own_rules(extractor):
    text = "Keld Co agreed to buy Ambit Inc."
    assert {each.type for each in extractor.extract(text).templates} == {"Transaction"}
    assert {each.type for each in cascade.load("acquisitions").extract(text).templates} == {"Deal"}
