"""The `flat` view of `succession`, on sentences in the style of today's wire."""

from datetime import date

import pytest

import cascade
from cascade.formats.flat import flat_table
from cascade.formats.rows import rows as flat_rows


@pytest.fixture(scope="module")
def rows_of():
    extractor = cascade.load("succession", view="flat")
    table = flat_table(extractor.domain)

    def rows(text):
        story = cascade.Story(id="s", text=text, date=date(2012, 3, 14))
        return list(table.rows(extractor.extract(story)))

    return rows


def moves(rows):
    return sorted((row["person"], row["status"], row["post"], row["org"]) for row in rows)


def test_a_row_has_every_column(rows_of):
    (row,) = rows_of("Acme Inc. ACM.N, a toolmaker, on Monday named Ann Lee interim CEO.")
    expected = {
        "person": "Ann Lee",
        "status": "IN",
        "acting": "YES",
        "post": "chief executive officer",
        "org": "Acme Inc.",
        "ticker": "ACM.N",
        "reason": "OTH_UNK",
        "event_date": "2012-03-12",
    }
    assert {name: row[name] for name in expected} == expected


def test_each_person_and_post_has_one_row(rows_of):
    text = (
        "Acme Corp said Chairman and CEO Tom Ruiz will retire and be replaced by Ann Lee. "
        "Ruiz is stepping down as chief executive after ten years."
    )
    assert moves(rows_of(text)) == [
        ("Ann Lee", "IN", "chairman", "Acme Corp"),
        ("Ann Lee", "IN", "chief executive officer", "Acme Corp"),
        ("Tom Ruiz", "OUT", "chairman", "Acme Corp"),
        ("Tom Ruiz", "OUT", "chief executive officer", "Acme Corp"),
    ]


@pytest.mark.parametrize("written", ["CFO", "finance chief", "Chief Financial Officer"])
def test_a_post_has_one_spelling(rows_of, written):
    (row,) = rows_of(f"Acme Corp named Ann Lee as {written}.")
    assert row["post"] == "chief financial officer"


def test_a_unit_with_no_name_is_part_of_the_post(rows_of):
    rows = rows_of("Acme Corp said the head of its toy unit, Tom Ruiz, was retiring.")
    assert moves(rows) == [("Tom Ruiz", "OUT", "head of its toy unit", "Acme Corp")]


def test_a_change_in_passing_is_at_the_company_last_spoken_of(rows_of):
    text = (
        "Acme Corp is weighing an offer for Bolt Inc this spring. "
        "Orders slumped after the resignation of CEO Tom Ruiz."
    )
    assert moves(rows_of(text)) == [("Tom Ruiz", "OUT", "chief executive officer", "Bolt Inc")]


@pytest.mark.parametrize(
    "text",
    [
        "Acme Corp hired Ann Lee in 2009 to succeed CEO Tom Ruiz.",
        "Acme Corp shares rose after President-elect Tom Ruiz spoke of taxes.",
        "Acme Corp posted a loss. Investors asked for the resignation of CEO Tom Ruiz.",
        "Here is a timeline of Acme Corp. The board names Ann Lee CEO.",
    ],
)
def test_what_is_no_news_of_a_change_has_no_row(rows_of, text):
    assert rows_of(text) == []


@pytest.mark.parametrize(
    "aside",
    [
        "Bolt Inc, a rival, said it would strip Chief Executive Tom Ruiz of his chairman's role.",
        "Tom Ruiz will be president of the joint venture.",
        "Tom Ruiz was named head of a small unit.",
        "Tom Ruiz was nominated as assistant secretary for trade at the Commerce Department.",
    ],
)
def test_a_post_elsewhere_is_not_given_to_the_company_of_the_story(rows_of, aside):
    rows = rows_of(f"Acme Corp named Ann Lee CEO on Monday. Its shares rose. {aside}")
    at_acme = [row for row in rows if row["org"] == "Acme Corp"]
    assert moves(at_acme) == [("Ann Lee", "IN", "chief executive officer", "Acme Corp")]


def test_an_earlier_post_is_not_left_at_the_new_company(rows_of):
    text = (
        "Acme Corp named Ann Lee chief operating officer. "
        "Lee, previously chief financial officer, will become president."
    )
    assert {row["status"] for row in rows_of(text)} == {"IN"}


def test_a_story_of_a_takeover_does_not_say_whose_chairman_someone_will_be(rows_of):
    text = "Acme Corp agreed to buy Bolt Inc today. Shares rose. Tom Ruiz will become chairman."
    assert rows_of(text) == []


def test_a_new_post_after_a_takeover_is_not_at_the_holders_present_company(rows_of):
    text = "Acme Corp will buy Bolt Inc today. Shares rose. Bolt CEO Tom Ruiz will become chairman."
    assert rows_of(text) == []


def test_a_rows_sentence_names_its_person():
    lead = "Keld Paper Co. said that its chief financial officer, Tom Ruiz, had resigned."
    second = "Ann Lee will replace him."
    extractor = cascade.load("succession", view="flat")
    table = flat_rows([extractor.extract(f"{lead} {second}")], extractor.domain)
    assert {row["person"]: row["sentence"] for row in table} == {
        "Tom Ruiz": lead,
        "Ann Lee": second,
    }
