import pytest

import cascade

SLOTS = ("acquired", "acqbus", "acqloc", "dlramt", "purchaser", "seller", "status")


@pytest.fixture(scope="module")
def extractor():
    return cascade.load("acquisitions")


def deal(extractor, text):
    (event,) = extractor.extract(text).events
    return {slot: str(fill.value) for slot in SLOTS for fill in event.fills(slot)}


def test_details_are_gathered_from_the_whole_story(extractor):
    text = (
        "Norvale Corp said it acquired Ambit Inc from Keld Co today. Terms were not disclosed. "
        "Norvale makes pumps. Ohio-based Ambit makes drills and saws."
    )
    assert deal(extractor, text) == {
        "acquired": "Ambit Inc",
        "acqbus": "drills and saws",
        "acqloc": "Ohio",
        "dlramt": "not disclosed",
        "purchaser": "Norvale Corp",
        "seller": "Keld Co",
        "status": "acquired",
    }


def test_an_earlier_deal_does_not_displace_the_main_one(extractor):
    found = deal(extractor, "Keld Co said it sold Ambit Inc today. Keld bought Ambit in 1980.")
    assert (found["acquired"], found["seller"]) == ("Ambit Inc", "Keld Co")
    assert "purchaser" not in found


def test_a_price_for_each_share_is_not_the_price(extractor):
    text = "Norvale Corp offered to buy Ambit Inc for 12 dlrs a share, or 48 mln dlrs."
    assert deal(extractor, text)["dlramt"] == "48 mln dlrs"


@pytest.mark.parametrize(
    "text",
    [
        "Corvane Airways Ltd said it bought two Halden Corp jets.",
        "Keld Co is issuing a bond with warrants to buy shares in the company.",
        "Keld Co said it will buy two mln of its common shares.",
        "Keld Co said earnings rose. It bought Ambit Inc last year.",
        "Moody's may downgrade Norvale Corp after its purchase of Ambit Inc.",
    ],
)
def test_other_news_has_no_deal(extractor, text):
    assert not extractor.extract(text).events


def test_the_side_of_a_merger_whose_holders_are_paid_is_acquired(extractor):
    lead = "Ambit Inc said it agreed to merge with Norvale Corp today. "
    for paid, other in [("Ambit Inc", "Norvale Corp"), ("Norvale Corp", "Ambit Inc")]:
        found = deal(extractor, f"{lead}{paid} shareholders will receive 12 dlrs a share.")
        assert (found["acquired"], found["purchaser"]) == (paid, other)


def test_a_description_is_read_across_its_commas_and_conjunctions(extractor):
    text = "Keld Co said it bought Ambit Inc, a Dayton, Ohio, pump and valve company, for cash."
    found = deal(extractor, text)
    assert (found["acqloc"], found["acqbus"]) == ("Dayton, Ohio", "pump and valve")


def test_a_company_that_sells_some_of_its_assets_is_not_acquired(extractor):
    found = deal(extractor, "Norvale Corp said it bought two of the paper mills of Keld Co today.")
    assert (found["acquired"], found["seller"]) == ("paper mills", "Keld Co")


def test_an_agency_that_approves_a_purchase_is_not_the_purchaser(extractor):
    text = "Keld Co said the State Banking Board approved its plan to acquire Ambit Inc today."
    assert deal(extractor, text)["purchaser"] == "Keld Co"
