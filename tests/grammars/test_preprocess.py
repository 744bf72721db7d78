import datetime

import pytest

from cascade.extraction.actions.dates import period
from cascade.extraction.actions.numerals import number
from tests import small_domain as d

WEDNESDAY = datetime.date(1990, 5, 9)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    grammar = d.load(tmp_path_factory.mktemp("english"), "import english").domain.grammar
    return lambda text: grammar.read(text, WEDNESDAY).document


def tagged(document, tag):
    sentences = map(document.preprocessed, range(len(document.sentences)))
    return [item for items in sentences for item in items if tag in item.symbol.tags]


@pytest.mark.parametrize("case", [str, str.upper])
@pytest.mark.parametrize(
    "sentences",
    [
        ["Acme Corp. North America said sales rose."],
        ["They hired Lena B. Ortiz today."],
        ["It bought Acme Inc ACM.N.", "Zorblat has no plans."],
        ["He reports to A.W. Quill.", "She does not."],
        ["She said Acme Corp. Chairman Bo Lee will retire."],
        ["It is the No. 2 maker."],
        ["John Smith, 47, was named president of ABC Corp.", "Smith replaces Mike Jones."],
    ],
)
def test_sentence_breaks(read, sentences, case):
    document = read(case(" ".join(sentences)))
    found = [document.text[start:end] for start, end, _ in document.sentences]
    assert found == [case(each) for each in sentences]


@pytest.mark.parametrize(
    ("text", "full", "kind"),
    [
        ("They hired John Smith. They like Smith.", "John Smith", "Person"),
        (
            "They hired Ana Quillek, Ph.D., today. Dr. Quillek agreed.",
            "Ana Quillek, Ph.D.",
            "Person",
        ),
        ("Zorvan Corp grew. Zorvan said sales rose.", "Zorvan Corp", "Organization"),
        ("Acme Box Corp. grew. They like ABC.", "Acme Box Corp.", "Organization"),
        (
            "THE ZORVAL LIBERATION FRONT [FLZ] SPOKE. THEY FEAR THE FLZ.",
            "ZORVAL LIBERATION FRONT",
            "Organization",
        ),
        (
            "THEY FEAR THE FLZ (ZORVAL LIBERATION FRONT). THE FLZ SPOKE.",
            "ZORVAL LIBERATION FRONT",
            "Organization",
        ),
    ],
)
def test_the_last_name_stands_for_a_fuller_one(read, text, full, kind):
    document = read(text)
    short = tagged(document, "Name")[-1]
    assert document.spelling(short) != full
    assert document.spelling(document.same_names(short)[0]) == full
    assert kind in short.symbol.tags


def test_father_and_son_stay_apart(read):
    document = read("Bo Quill Jr. succeeds Bo Quill Sr. today.")
    son, father = tagged(document, "Name")
    assert father not in document.same_names(son)


@pytest.mark.parametrize(
    ("phrase", "first", "last"),
    [
        ("early this morning", "1990-05-09", "1990-05-09"),
        ("last night", "1990-05-08", "1990-05-08"),
        ("on the night of 3 May", "1990-05-03", "1990-05-03"),
        ("on Monday", "1990-05-07", "1990-05-07"),
        ("two days ago", "1990-05-07", "1990-05-07"),
        ("on Nov. 13, 1987", "1987-11-13", "1987-11-13"),
        ("last month", "1990-04-01", "1990-04-30"),
        ("at year-end", "1990-01-01", "1990-12-31"),
    ],
)
@pytest.mark.parametrize("case", [str, str.upper])
def test_date_values(read, phrase, first, last, case):
    document = read(case(f"They left {phrase}."))
    (date,) = tagged(document, "Date")
    days = period(document, date, past=True)
    assert (str(days.first), str(days.last)) == (first, last)


@pytest.mark.parametrize(
    ("phrase", "value"), [("twenty-five", 25), ("two hundred and six", 206), ("1.5 mln", 1_500_000)]
)
def test_number_values(read, phrase, value):
    document = read(f"They counted {phrase} votes.")
    assert [number(document, each) for each in tagged(document, "Number")] == [value]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Acme closed its mill on Friday.", 4),
        ("On Friday, the mill was closed.", 4),
        ("Acme said on Friday that it will close.", 4),
        ("Acme said that it will close on Monday.", 14),
        ("The mill closes on Friday.", 11),
        ("The mill will close on Wednesday.", 9),
    ],
)
def test_a_weekday_follows_the_tense(read, text, day):
    document = read(text)
    [weekday] = tagged(document, "Date")
    assert period(document, weekday, past=False).first == datetime.date(1990, 5, day)


@pytest.mark.parametrize(
    ("text", "full"),
    [
        ("ZMC grew. So did ZMC Credit Corp and Zorvan Motor Corp.", "Zorvan Motor Corp."),
        ("ZMC grew. So did ZMC Wealth Management.", "ZMC"),
        ("ZMC grew. The shares of ZMC Wealth Management Inc rose.", "ZMC Wealth Management Inc"),
        ("It hired ZMC Wealth Management. ZMC grew.", "ZMC Wealth Management"),
    ],
)
def test_an_acronym_stands_for_the_parent_and_not_its_unit(read, text, full):
    document = read(text)
    groups = [[document.spelling(name) for name in group] for group in document.name_groups]
    assert [group[0] for group in groups if "ZMC" in group] == [full]
