"""What stands above a story's first sentence is read only if it holds an event of its own."""

import textwrap

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import cascade
from cascade.authoring.explaining import explain
from tests import small_domain as d

BODY = (
    "Ambit Tools Inc said on Monday that it would close the older of its two plants near Oslo "
    "and move the work to Bergen. The unions oppose the plan, and will meet to discuss it."
)
WRAPPED = textwrap.fill(BODY, 60)


@pytest.fixture(scope="module")
def first_word(tmp_path_factory):
    rule = 'rule r "never" => T(v = match)'
    grammar = (
        f"import english/names\nimport english/story\ntemplate T v: text\nphase domain\n{rule}"
    )
    extractor = d.load(tmp_path_factory.mktemp("words"), grammar)
    return lambda text: extractor.domain.grammar.read(text).document.sentences[0][0]


@pytest.mark.parametrize(
    ("above", "body"),
    [
        ("Plant to close\n\n", WRAPPED),
        ("Plant to close\n", BODY),
        ("PLANT WILL CLOSE\n", WRAPPED),
        ("PLANT TO CLOSE\n\n", WRAPPED.replace("Ambit Tools Inc", "<Ambit Tools Inc>")),
        ("PLANT TO CLOSE\r\n\r\n", WRAPPED.upper()),
        ("Plant To Close At Ambit Inc.\n", WRAPPED),
        ("Ambit shuts plant\n", WRAPPED),
        ("Ambit closes plant in Oslo\n", textwrap.fill(f"Toolmaker {BODY}", 60)),
        ("Jobs go in Norway\n", textwrap.fill(f"OSLO: {BODY}", 60)),
        ("Jobs go in Norway\n", f"OSLO (Newsline) - Norvale Holdings Corp and\n{WRAPPED}"),
        ("Posted 3/5/2024\n", WRAPPED),
        ("By Bo van Dijk\n", WRAPPED),
        ("Jobs under threat\n", WRAPPED),
        ("By Ann Q. Lee\n", WRAPPED),
        ("Ambit to shut\nBy Ann Lee, Business Reporter\nMay 3, 2024\n", WRAPPED),
        ("AMBIT TO SHUT\nBY ANN LEE\nUPDATED 3 MAY 2024 AT 9:15\n", WRAPPED.upper()),
        ("Jobs go in Norway\n", textwrap.fill(f"OSLO, May 3 (Newsline) - {BODY}", 60)),
        ("Jobs go in Norway\n", textwrap.fill(f"The firm of {BODY}", 60)),
        ("Is No. 2 plant doomed?\n\nBy Ann Lee\nMay 3, 2024\n\n", BODY),
    ],
)
def test_a_headline(first_word, above, body):
    assert first_word(above + body) == len(above)


@pytest.mark.parametrize(
    "text",
    [
        "Ambit Names Ann Lee President",
        "Ambit Names Ann Lee President\n\nBolt Names Bo Diaz Chairman\n\nCog Names Cy Roy CEO",
        f"A plant will close.\n\n{BODY}",
        f"Ann Lee was named president\n\n{BODY}",
        f"Ambit named Ann Lee president\n\nShe comes from Bolt. {BODY}",
        f"OSLO (Newsline) - Norvale Holdings Corp.\n{WRAPPED}",
        f"Ambit has named Ann Lee president\n\n{BODY}",
        f"The board met at\n\n{BODY}",
        f"Norvale Holdings Corp and\n{WRAPPED}",
        f"Swedish toolmaker\n{WRAPPED}",
        f"* Ann Lee to leave in May\n\n{BODY}",
        "".join(f"Plant {letter} to close\n\n" for letter in "UVWXYZ") + BODY,
    ],
)
def test_no_headline(first_word, text):
    assert first_word(text) == 0


@given(st.integers(20, 120), st.sampled_from(["\n", "\r\n"]), st.sampled_from([str, str.upper]))
def test_wrapping_makes_no_headline(first_word, width, end, case):
    lead = "Oslo plans to list Oslo Ferries At Sea Ltd with The Bergen Exchange next year."
    assert first_word(case(textwrap.fill(f"{lead} {BODY}", width).replace("\n", end))) == 0


def test_a_domain_may_ask_to_read_headlines(tmp_path):
    rule = 'rule r "shuts" any+ sentence_end => T(v = match)'
    grammar = f"read headlines\ntemplate T v: text\nphase domain\n{rule}"
    made = d.made(d.load(tmp_path, grammar), f"Ambit shuts plant\n\n{WRAPPED}")
    assert made == [{"v": ["shuts plant"]}]


@pytest.mark.parametrize(
    ("line", "body"),
    [
        ("Ambit Corp. named Ann Lee president", "Bolt Corp. named Bo Diaz chairman"),
        ("Ambit Corp. named Ann Lee president", "Ambit Corp. named Bo Lee chairman."),
        ("Ann Lee will become president of Ambit Corp", "Bolt Corp. named Bo Diaz chairman."),
        ("Ann Lee resigned as president of Ambit Corp", "Ambit's plants are idle. Lee is 50."),
        ("Ambit Corp names Ann Lee president", "Bolt Corp. named Bo Diaz chairman."),
        ("Ambit Corp Names Ann Lee President", "Bolt Corp. named Bo Diaz chairman."),
        ("Ambit Corp names Ann Lee president", BODY),
    ],
)
def test_a_line_with_an_event_of_its_own_is_read(line, body):
    extractor = cascade.load("succession")
    result = extractor.extract(f"{line}\n\n{body}")
    assert "Ann Lee" in {str(fill.value) for event in result.events for _, fill in event.walk()}
    assert len(result.events) == 1 + len(extractor.extract(body).events)


@pytest.mark.parametrize(
    "line", ["Ambit names Lee president", "Lee named Ambit president", "AMBIT NAMES LEE PRESIDENT"]
)
def test_a_headline_that_repeats_the_story_is_left_out(line):
    result = cascade.load("succession").extract(f"{line}\n\nAmbit Corp. named Ann Lee president.")
    assert len(result.events) == 1
    assert all(each.sources[0].start > len(line) for each in result.templates)


def test_a_line_that_is_read_does_not_shorten_the_reach_of_a_rule():
    grammar = cascade.load("acquisitions").domain.grammar
    text = "Bolt Corp to buy Cog Inc\n\nBy Bo Diaz\n\nMay 3, 2024\n\nAmbit Inc bought Norvale Corp."
    fills = {str(fill.value) for t in grammar.templates(grammar.read(text)) for _, fill in t.walk()}
    assert {"Bolt Corp", "Ambit Inc"} <= fills


def test_a_line_that_is_read_leaves_the_events_of_the_body_as_they_are():
    extractor = cascade.load("succession")
    body = "Ambit Corp. said that Bo Diaz was named president of the company."
    result = extractor.extract(f"Bolt Corp Names Ann Lee President\n\n{body}")
    values = [{str(fill.value) for _, fill in event.walk()} for event in result.events]
    assert len(values) == 2
    assert {"Bolt Corp", "Ann Lee"} <= values[0]
    assert {"Ambit Corp.", "Bo Diaz"} <= values[1]


def test_explain_shows_what_was_left_out():
    lines = explain(cascade.load("succession"), f"Ambit To Close\tPlant\n\n{BODY}")
    assert "  Headline, which is not read: Ambit To Close Plant" in list(lines)


@given(st.lists(st.sampled_from([*"\n\r\t \x1c\x85\u2028\xa0.(<A1é", "By Bo Li", "Ab cd", "TO X"])))
@example(["Ab cd", "\n", "\x1c"])
def test_any_top_lines_leave_the_story_to_be_read(first_word, pieces):
    above = "".join(pieces)
    assert first_word(f"{above}\n\n{BODY}") <= len(above) + 2
    assert first_word(f"Ambit grew\n{above}") == 0 or "." in above


def test_a_policy_does_not_see_the_headline_either():
    seen = []

    class Watcher:
        def merge(self, schema, templates, text):
            seen.append(text)
            return list(templates)

    story = "Ambit Corp named Ann Lee president."
    cascade.load("succession", Watcher()).extract(f"New boss\n\n{story}")
    assert seen == [" " * 10 + story]
