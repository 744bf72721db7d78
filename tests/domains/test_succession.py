"""The worked example is from Andrew Kehler, "Learning Embedded Discourse Mechanisms for
Information Extraction" (1998): its passage, its bracketings and its Figures 2 to 4."""

from datetime import date

import pytest

import cascade
from cascade.formats.readers.stories import read_stories

FIRST = "John Smith, 47, was named president of ABC Corp."
PASSAGE = f"{FIRST} Smith replaces Mike Jones."


@pytest.fixture(scope="module")
def extractor():
    return cascade.load("succession")


def value(template, path):
    return ", ".join(str(fill.value) for fill in template.fills(path)) or None


def figure(transition):
    paths = ("person.per_name", "position", "organization.org_name")
    return [tuple(value(transition, f"{s}.{path}") for path in paths) for s in ("start", "end")]


def moves(result):
    return {
        (
            value(move.value, "io_person.per_name"),
            value(move.value, "new_status"),
            value(event, "post"),
            value(event, "succession_org.org_name"),
        )
        for event in result.events
        for move in event.fills("in_and_out")
    }


def items_after(extractor, last_phase):
    """Each item of the first sentence but its commas, with its tags."""
    document = extractor.domain.grammar.read(FIRST).document
    items = document.preprocessed(0)
    order = ["preprocess", "parse", "combine"]
    for phase in document.analyser.later:
        if order.index(phase.name.split()[0]) <= order.index(last_phase):
            items = phase.apply(items)
    spelt = {document.spelling(item): item.symbol.tags for item in items}
    return {text: tags for text, tags in spelt.items() if text != ","}


@pytest.mark.parametrize(
    ("phase", "bracketing"),
    [
        (
            "preprocess",
            {
                "John Smith": {"Person", "Name"},
                "47": {"Number"},
                "was": {"auxiliary"},
                "named": {"verb"},
                "president": {"noun"},
                "of": {"preposition"},
                "ABC Corp.": {"Organization", "Name"},
            },
        ),
        (
            "parse",
            {
                "John Smith": {"Person", "Name"},
                "47": {"Number"},
                "was named": {"VG"},
                "president": {"NG"},
                "of": {"preposition"},
                "ABC Corp.": {"Organization", "Name"},
            },
        ),
        # The paper leaves "of ABC Corp." to the domain phase; our combiner attaches it.
        (
            "combine",
            {
                "John Smith, 47": {"Person", "NG"},
                "was named": {"VG"},
                "president of ABC Corp.": {"NG"},
            },
        ),
    ],
)
def test_the_bracketing_after_each_early_phase(extractor, phase, bracketing):
    items = items_after(extractor, phase)
    assert list(items) == list(bracketing)
    assert all(tags <= items[text] for text, tags in bracketing.items())


def test_the_domain_phase_matches_the_whole_sentence(extractor):
    (transition,) = extractor.extract(FIRST).templates
    assert [FIRST[source.start : source.end] for source in transition.sources] == [FIRST]


def test_figure_2_posits_that_someone_leaves(extractor):
    (transition,) = extractor.extract(FIRST).templates
    assert figure(transition) == [
        (None, "president", "ABC Corp."),
        ("John Smith", "president", "ABC Corp."),
    ]


def test_figure_3_has_only_the_two_people(extractor):
    grammar = extractor.domain.grammar
    _, second = grammar.templates(grammar.read(PASSAGE))
    assert figure(second) == [("Mike Jones", None, None), ("John Smith", None, None)]


def test_figure_4_is_the_merge(extractor):
    (transition,) = extractor.extract(PASSAGE).templates
    assert figure(transition) == [
        ("Mike Jones", "president", "ABC Corp."),
        ("John Smith", "president", "ABC Corp."),
    ]


@pytest.mark.parametrize("case", [str, str.upper])
def test_the_passage_gives_one_event_in_either_case(extractor, case):
    result = extractor.extract(case(PASSAGE))
    assert len(result.events) == 1
    assert moves(result) == {
        (case("Mike Jones"), "OUT", case("president"), case("ABC Corp.")),
        (case("John Smith"), "IN", case("president"), case("ABC Corp.")),
    }


def test_the_example_stories(extractor):
    path = extractor.domain.folder / "examples" / "stories.jsonl"
    harbour, lumen, orchard, *_ = map(extractor.extract, read_stories(path))
    assert moves(harbour) == {
        (person, status, post, "Harbour Tool Corp")
        for person, status in [("Miriam Okafor", "IN"), ("Walter Brandt", "OUT")]
        for post in ["president", "chief operating officer"]
    } | {("Miriam Okafor", "OUT", "executive vice president", "Harbour Tool Corp")}
    assert {value(event, "post"): value(event, "vacancy_reason") for event in harbour.events} == {
        "president": "DEPART_WORKFORCE",
        "chief operating officer": "DEPART_WORKFORCE",
        "executive vice president": "REASSIGNMENT",
    }
    assert moves(lumen) == {
        ("Daniel Ferreira", "OUT", "CEO", "Lumenfield Motors AG"),
        ("Ingrid Halvorsen", "IN_ACTING", "CEO", "Lumenfield Motors AG"),
    }
    (event,) = orchard.events
    slots = ("io_person.per_name", "on_the_job", "other_org.org_name", "rel_other_org")
    assert {tuple(value(m.value, s) for s in slots) for m in event.fills("in_and_out")} == {
        ("Peter Lindqvist", "YES", None, None),
        ("Grace Tanaka", "NO", "Bellwether Stores Inc.", "OUTSIDE_ORG"),
    }


def test_a_post_and_its_abbreviation_are_one_event(extractor):
    text = "Acme Corp. said Tom Ruiz quit as CEO. It named Ann Lee chief executive officer."
    (event,) = extractor.extract(text).events
    assert len(event.fills("in_and_out")) == 2


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(
            "OSLO, May 3 (Newsline) - Insurer Zorvan ASA (ZRV.OL) said its boss Tom Ruiz had quit."
            " Ann Lee will serve as interim chief executive.",
            {
                ("Tom Ruiz", "OUT", "chief executive", "Zorvan ASA"),
                ("Ann Lee", "IN_ACTING", "chief executive", "Zorvan ASA"),
            },
            id="an informal title and a described company",
        ),
        pytest.param(
            "The chairman of Acme Corp. has resigned. Tom Ruiz cited his health.",
            {("Tom Ruiz", "OUT", "chairman", "Acme Corp.")},
            id="the name after the event",
        ),
        pytest.param(
            "Acme Corp. named Ann Lee CEO. Zenith Inc. also fired its CEO, Tom Ruiz.",
            {("Ann Lee", "IN", "CEO", "Acme Corp."), ("Tom Ruiz", "OUT", "CEO", "Zenith Inc.")},
            id="two companies",
        ),
        pytest.param(
            "Acme Corp. named Ann Lee CEO. Shares rose. Sales are flat."
            " Lee joined the company as treasurer.",
            {("Ann Lee", "IN", "CEO", "Acme Corp.")},
            id="a career",
        ),
        pytest.param(
            "These appointments were announced today by banks, insurers and fund managers in"
            " Europe, Asia and the Americas.\n\nACME BANK\n\nThe lender named Ann Lee"
            " treasurer.\n\nZENITH RE\n\nThe insurer named Tom Ruiz controller.",
            {
                ("Ann Lee", "IN", "treasurer", "ACME BANK"),
                ("Tom Ruiz", "IN", "controller", "ZENITH RE"),
            },
            id="a round-up",
        ),
    ],
)
def test_the_ways_of_a_wire_story(extractor, text, expected):
    assert moves(extractor.extract(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee was named chairman of the Federal Trade Commission.",
        "Ann Lee was elected president of the National Farmers Union.",
        "Acme Corp. denied that Ann Lee had resigned as president.",
        "Ann Lee may step down as chief executive of Acme Corp.",
        "Ann Lee has not been named president of Acme Corp.",
        "Investors want Ann Lee to resign as chairman of Acme Corp.",
        "Acme Corp. named Ann Lee, president of Zenith Inc., to its board.",
        "Acme Corp. named Ann Lee chairman emeritus.",
        "Acme Corp. named Ann Lee chairman of the audit committee.",
        "Acme Corp. said Ann Lee remains chairman.",
        "Acme Corp. re-elected Ann Lee as chairman.",
        "Acme Corp. is in talks to appoint Ann Lee as its chairman.",
        "Acme Corp. CEO Ann Lee rejected calls to resign.",
        "Acme Corp. dismissed a report that its CEO, Ann Lee, will step down.",
        "Acme Corp. CEO Ann Lee, who became chairman three years ago, spoke.",
        "Ann Lee was elected general secretary of the Dockers Union.",
        "Ann Lee resigned as president of the Association of Toy Makers Inc.",
        "Ann Lee turned down an offer to become CEO of Acme Corp.",
        "Acme Corp. said reports that CEO Ann Lee had resigned were false.",
        "Will Ann Lee become CEO of Acme Corp.?",
        "Acme Corp. scrapped plans to name Ann Lee CEO.",
        "Acme Corp. CEO Ann Lee withdrew her resignation.",
        "Acme Corp. CEO Ann Lee quit smoking.",
        "Acme Corp. CEO Ann Lee will retire the Zorvan brand.",
        "Acme Corp. CEO Ann Lee fired back at critics.",
        "Acme Corp. CEO Ann Lee is resigned to a weak year.",
        "Acme Corp. CEO Ann Lee resigned from the advisory council.",
        "A fund proposed replacing Acme Corp. CEO Tom Ruiz with Ann Lee.",
        "Shareholders voted against removing Acme Corp. CEO Tom Ruiz.",
        "Acme Corp. ruled Tom Ruiz out as CEO.",
        "Acme Corp. said Ann Lee will chair the board's audit committee.",
    ],
)
def test_what_is_no_succession(extractor, text):
    assert not extractor.extract(text).events


def test_a_sentence_with_no_succession_word_is_skipped(extractor):
    triggers = extractor.domain.grammar.sure_rules.triggers
    assert triggers.possible(FIRST)
    assert not triggers.possible("Acme Corp. said it will add a shift and move its plant.")


@pytest.mark.parametrize("post", ["president", "as president"])
def test_an_outsider_comes_from_the_company_of_an_earlier_post(extractor, post):
    text = f"The Board of Acme Tools Inc. named Ann Lee {post}. Lee was treasurer of Bolt Group."
    [event] = extractor.extract(text).events
    assert value(event, "succession_org.org_name") == "Acme Tools Inc."
    assert value(event, "in_and_out.other_org.org_name") == "Bolt Group"


def move_of(extractor, text, name):
    story = cascade.Story(id="one", text=text, date=date(2025, 3, 4))
    [event] = extractor.extract(story).events
    found = (fill.value for fill in event.fills("in_and_out"))
    [move] = (move for move in found if value(move, "io_person.per_name") == name)
    return move


@pytest.mark.parametrize(
    "text",
    [
        "Acme Corp. named Ann Lee CFO. Lee joins from Bolt Inc.",
        "Acme Corp. named Ann Lee CFO. She was previously treasurer at Bolt Inc.",
        "Acme Corp. named Ann Lee CFO. Lee spent 12 years at Bolt Inc.",
        "Acme Corp. named Ann Lee, a former Bolt Inc. executive, as its CFO.",
        "Acme Corp. named Ann Lee, formerly of Bolt Inc., as CFO.",
        "Acme Corp. hired Bolt Inc.'s Ann Lee as CFO.",
        "Ann Lee is leaving Bolt Inc. to become CFO of Acme Corp.",
    ],
)
def test_the_ways_of_giving_a_former_employer(extractor, text):
    assert value(move_of(extractor, text, "Ann Lee"), "other_org.org_name") == "Bolt Inc."


@pytest.mark.parametrize(
    ("ending", "coming", "going"),
    [
        (".", "UNCLEAR", "UNCLEAR"),
        (", effective March 1.", "YES", "NO"),
        (", effective in October.", "NO", "YES"),
        (". The change is effective immediately.", "YES", "NO"),
        (". She starts on April 1.", "NO", "YES"),
    ],
)
def test_the_day_of_a_change_says_who_is_on_the_job(extractor, ending, coming, going):
    text = f"Acme Corp. named Ann Lee CEO, succeeding Tom Ruiz{ending}"
    assert value(move_of(extractor, text, "Ann Lee"), "on_the_job") == coming
    assert value(move_of(extractor, text, "Tom Ruiz"), "on_the_job") == going


@pytest.mark.parametrize(
    "sequel",
    [
        "The board named Ann Lee CEO on an interim basis.",
        "Ann Lee will take over until a successor is found.",
        "Ann Lee will temporarily assume his duties.",
    ],
)
def test_a_stopgap_is_acting(extractor, sequel):
    move = move_of(extractor, f"Acme Corp. CEO Tom Ruiz resigned. {sequel}", "Ann Lee")
    assert value(move, "new_status") == "IN_ACTING"


def test_he_is_not_a_woman(extractor):
    text = "Acme Corp. named Ann Lee CEO, replacing Tom Ruiz. He will become chairman."
    assert ("Tom Ruiz", "IN", "chairman", "Acme Corp.") in moves(extractor.extract(text))


def test_a_mention_of_analysts_casts_no_doubt(extractor):
    text = "Acme Corp., pleasing analysts, said Ann Lee will become president."
    assert moves(extractor.extract(text)) == {("Ann Lee", "IN", "president", "Acme Corp.")}


def test_a_denial_of_something_else_hides_no_change(extractor):
    text = "Acme Corp. CEO Tom Ruiz denied wrongdoing but resigned on Monday."
    assert moves(extractor.extract(text)) == {("Tom Ruiz", "OUT", "CEO", "Acme Corp.")}


@pytest.mark.parametrize(
    ("text", "post", "company"),
    [
        ("Acme Corp. said Ann Lee will chair the board.", "chair", "Acme Corp."),
        ("Acme Corp. named Ann Lee CEO, Acme Europe. CEO Tom Ruiz spoke.", "CEO", "Acme Europe"),
        (
            "Acme Corp. named Ann Lee CEO of its European business. CEO Tom Ruiz spoke.",
            "CEO of its European business",
            "Acme Corp.",
        ),
        (
            "Acme Bancorp, parent of First Valley Bank, named Ann Lee president of the bank.",
            "president",
            "First Valley Bank",
        ),
        ("OSLO - Zorvan Airlines Inc. named Ann Lee CEO.", "CEO", "Zorvan Airlines Inc."),
        ("Acme Corp. hired ex-Google executive Ann Lee as AI chief.", "AI chief", "Acme Corp."),
    ],
)
def test_the_post_and_where_it_is(extractor, text, post, company):
    assert moves(extractor.extract(text)) == {("Ann Lee", "IN", post, company)}


@pytest.mark.parametrize(
    "text",
    [
        "Acme Corp. shake-up: Tom Ruiz out as CEO, Ann Lee in",
        "Acme Corp. CEO Tom Ruiz quit. He'll be replaced by Ann Lee.",
        "Acme Corp. said Ann Lee will take over as CEO from Tom Ruiz.",
        "Acme Corp. named Ann Lee CEO. She assumes the duties of Tom Ruiz.",
    ],
)
def test_the_ways_of_a_handover(extractor, text):
    assert moves(extractor.extract(text)) == {
        ("Tom Ruiz", "OUT", "CEO", "Acme Corp."),
        ("Ann Lee", "IN", "CEO", "Acme Corp."),
    }
