import datetime

import pytest

from tests import small_domain as d

GRAMMAR = """
    import english

    template Mention
        days: date
    template Happening
        days: date
        verb: text
    template News
        news: text

    phase domain

    rule mention NG[Date] => Mention(days = head)
    rule happening
        VG[verb(open, name, retire, resign, buy, run, found)]
        => Happening(days = event_date(head), verb = lemma(head))
    rule news
        VG[verb(open, name, retire, resign, buy, run, found)] unless background
        => News(news = lemma(head))
"""
TUESDAY = datetime.date(2023, 10, 3)
OPENING = "Sales rose. Costs fell. "


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    extractor = d.load(tmp_path_factory.mktemp("time"), GRAMMAR)
    return lambda text, date=TUESDAY: d.made(extractor, text, date)


def days_of_mentions(templates):
    return [each["days"][0] for each in templates if list(each) == ["days"]]


@pytest.mark.parametrize(
    ("phrase", "days"),
    [
        *(
            (f"on {spelling}", "2024-03-05")
            for spelling in [
                "5-Mar-24",
                "05-MAR-2024",
                "5Mar2024",
                "Mar-05-2024",
                "2024/03/05",
                "2024.3.5",
                "2024-03-05",
                "2024-Mar-05",
                "March 5th, 2024",
                "Mar. 5, 2024",
                "the 5th of March 2024",
                "Tuesday, 5 March 2024",
                "March 5 next year",
            ]
        ),
        ("on 25/03/2024", "2024-03-25"),
        ("on 3/25/24", "2024-03-25"),
        ("on 03.03.2024", "2024-03-03"),
        ("in Mar-2024", "2024-03-01/2024-03-31"),
        ("in Q3 2024", "2024-07-01/2024-09-30"),
        ("in 3Q24", "2024-07-01/2024-09-30"),
        ("in the first half of last year", "2022-01-01/2022-06-30"),
        ("in the 1990s", "1990-01-01/1999-12-31"),
        ("in mid-2021", "2021-01-01/2021-12-31"),
        ("a decade ago", "2013-01-01/2013-12-31"),
        ("in 1999-00", "1999-01-01/2000-12-31"),
        ("between June 9 and June 23, 2014", "2014-06-09/2014-06-23"),
        ("between 9 and 23 June 2014", "2014-06-09/2014-06-23"),
        ("on June 9-10, 2014", "2014-06-09/2014-06-10"),
        ("on 9\u201310 June 2014", "2014-06-09/2014-06-10"),
        ("on June 28-July 3, 2014", "2014-06-28/2014-07-03"),
        ("on 28 June-3 July 2014", "2014-06-28/2014-07-03"),
        ("from Dec. 28 to Jan. 3, 2014", "2013-12-28/2014-01-03"),
        ("from Dec. 28 to Jan. 3", "2022-12-28/2023-01-03"),
        ("in November 2013\u2013July 2014", "2013-11-01/2014-07-31"),
        ("in June-July 2014", "2014-06-01/2014-07-31"),
        ("from March to May 2014", "2014-03-01/2014-05-31"),
    ],
)
def test_spellings_and_ranges(made, phrase, days):
    assert days_of_mentions(made(f"It rained {phrase}.")) == [days]


@pytest.mark.parametrize("date", ["03/05/2024", "3.5.2024", "31/31/2024", "30-Feb-24"])
def test_an_ambiguous_or_impossible_date_is_never_guessed(made, date):
    assert not any("days" in each for each in made(f"It opened on {date}."))


def test_dates_in_a_list_share_their_year(made):
    found = days_of_mentions(made("It rained on December 9 and July 2, 2014."))
    assert found == ["2013-12-09", "2014-07-02"]


@pytest.mark.parametrize(
    ("text", "first_day"),
    [
        ("It opened in January.", "2023-01-01"),
        ("It has been open since February 2.", "2023-02-02"),
        ("On November 20, the mill closed.", "2022-11-20"),
        ("It will open in August.", "2024-08-01"),
        ("It said it would open a mill on July 4.", "2024-07-04"),
        ("It plans to open in June.", "2024-06-01"),
        ("It will open in October.", "2023-10-01"),
        ("She resigned, effective January 1.", "2024-01-01"),
        ("It was due in January.", "2024-01-01"),
        ("It will report its sales for August.", "2023-08-01"),
    ],
)
def test_a_month_follows_the_tense(made, text, first_day):
    [days] = days_of_mentions(made(text))
    assert days.startswith(first_day)


@pytest.mark.parametrize(
    ("text", "days", "is_news"),
    [
        ("Ann Lee was named on Monday.", "2023-10-02", True),
        ("Ann Lee will retire in June.", "2024-06-01/2024-06-30", True),
        ("Ann Lee has resigned.", "2023-10-03", True),
        ("Ann Lee will retire.", "2023-10-03/..", True),
        ("Acme Corp. said on Monday that Ann Lee had resigned.", "2023-10-02", True),
        ("Acme Corp. on Monday said Ann Lee will retire.", "2023-10-02/..", True),
        ("Ann Lee has resigned, Acme Corp. said on Friday.", "2023-09-29", True),
        ("Acme Corp. agreed on Monday to buy a mill.", "2023-10-02/..", True),
        ("Ann Lee resigned after a loss in 2009.", "2023-10-03", True),
        ("Ann Lee, who joined in 1990, resigned.", "2023-10-03", True),
        ("Ann Lee resigned two days ago.", "2023-10-01", True),
        (OPENING + "It said Ann Lee had resigned.", "2023-10-03", True),
        (OPENING + "Acme Corp. bought a mill.", "../2023-10-03", True),
        ("Ann Lee resigned, and Acme Corp. last year grew.", "2023-10-03", True),
        ("It has grown since May, when Ann Lee resigned.", "2023-05-01/2023-05-31", False),
        ("Ann Lee resigned in 2009.", "2009-01-01/2009-12-31", False),
        ("Last year, Ann Lee resigned.", "2022-01-01/2022-12-31", False),
        ("Ann Lee resigned several years ago.", "../2023-10-03", False),
        ("Acme Corp. agreed last year to buy a mill.", "../2023-10-03", False),
        (OPENING + "Ann Lee had founded a bank.", "../2023-10-03", False),
        (OPENING + "Ann Lee had run a bank.", "../2023-10-03", False),
        (OPENING + "They met Ann Lee, who founded it.", "../2023-10-03", False),
    ],
)
def test_when_an_event_happens(made, text, days, is_news):
    templates = made(text)
    assert [each["days"] for each in templates if "verb" in each] == [[days]]
    assert any("news" in each for each in templates) == is_news
