"""Named views, and the flat view that is declared or made automatically."""

import datetime
import io

import pytest

import cascade
from cascade import Story
from cascade.authoring.catalogue import outline
from cascade.authoring.checking.coverage import coverage
from cascade.authoring.explaining import explain
from cascade.errors import GrammarError, InputError
from cascade.formats.rows import rows
from cascade.formats.writers.registry import WRITERS
from tests.small_domain import joined, leaves, write

DAY = datetime.date(2024, 3, 13)
WORDS = """
    words Firm = acme, 東京電力
    words Product = kettles, toasters
    words Town = leeds, york
    entity Company
        size: text = "large"
        key name: text = text(it)
    """
RULE = """
    phase domain
    rule recall firm:Firm head:"recalled" (what:Product)* ("in" (where:Town)+)?
        => Recall(%s)
    """
TEXT = "Acme recalled kettles toasters in Leeds York."


def domain(tmp_path, slots, fills, more="", view="flat"):
    template = "template Recall\n" + "".join(f"    {slot}\n" for slot in slots)
    folder = write(tmp_path / "d", joined(WORDS, template, more, RULE % fills))
    return cascade.load(folder, view=view)


def table(extractor, text, *columns):
    found = rows([extractor.extract(Story(text, "7", date=DAY))], extractor.domain)
    return [tuple(row[name] for name in columns) for row in found]


def test_a_named_view_leaves_the_default_as_it_is(tmp_path):
    more = "template Short\n    who: text\nview short t: Recall => Short(who = t.firm)"
    default = domain(tmp_path, ["firm: text"], "firm = firm", more, view=None)
    short = cascade.load(tmp_path / "d", view="short")
    assert [leaves(each) for each in default.extract(TEXT).events] == [{"firm": ["Acme"]}]
    assert [leaves(each) for each in short.extract(TEXT).events] == [{"who": ["Acme"]}]
    assert "Short, from T1" in "\n".join(explain(short, TEXT))
    assert "--view short\n    who\n  --view flat" in "\n".join(outline(default.domain))
    with pytest.raises(InputError, match=r"no view 'shot'.*short"):
        cascade.load(tmp_path / "d", view="shot")


def test_coverage_runs_the_named_views(tmp_path):
    more = """
        template Short
            who: text
        define named(t) = t.firm or "nobody"
        view short t: Recall => Short(who = named(t))
        """
    extractor = domain(tmp_path, ["firm: text"], "firm = firm", more, view=None)
    (tmp_path / "story.txt").write_text(TEXT)
    [unneeded] = coverage(extractor, [tmp_path / "story.txt"]).unneeded
    assert unneeded.message.endswith('"nobody"')


def test_one_many_slot_gives_a_row_for_each_of_its_fills(tmp_path):
    slots = ["firm: Company", "sentence: many text"]
    extractor = domain(tmp_path, slots, "firm = firm, sentence = what")
    assert table(extractor, TEXT, "event_number", "firm", "sentence_", "sentence") == [
        (1, "Acme", "kettles", TEXT),
        (1, "Acme", "toasters", TEXT),
    ]


def test_several_many_slots_give_a_row_for_each_fill_with_its_own_sentence(tmp_path):
    slots = ["firm: text", "product: many text", "town: many text"]
    extractor = domain(tmp_path, slots, "firm = firm, product = what, town = where")
    first, second = "Acme recalled kettles in Leeds York.", "Acme recalled toasters."
    assert table(extractor, f"{first} {second}", "event_number", "slot", "value", "sentence") == [
        (1, "firm", "Acme", first),
        (1, "product", "kettles", first),
        (1, "product", "toasters", second),
        (1, "town", "Leeds", first),
        (1, "town", "York", first),
    ]


def test_the_only_date_slot_is_the_events_date(tmp_path):
    extractor = domain(tmp_path, ["firm: text", "day: date"], "firm = firm, day = today(-2)")
    assert table(extractor, TEXT, "day", "event_date") == [("2024-03-11", "2024-03-11")]


def test_with_no_date_slot_the_date_is_that_of_the_anchor(tmp_path):
    grammar = """
        import english
        words Recalling = verb(recall)
        template Recall
            firm: text
            units: number
        phase domain
        rule recall clause(subject = firm:Organization, verb = Recalling, object = what:NG)
            => Recall(firm = firm, units = what)
        """
    extractor = cascade.load(write(tmp_path, grammar), view="flat")
    text = "Acme Corp. recalled 2.5 million toasters on Monday. Keld Inc. has recalled kettles."
    assert table(extractor, text, "firm", "units", "event_date") == [
        ("Acme Corp.", 2_500_000, "2024-03-11"),
        ("Keld Inc.", None, "2024-03-13"),
    ]


@pytest.mark.parametrize(
    ("text", "number"), [("4,000", 4000), ("-1.5", -1.5), ("nan", None), ("9" * 20, 10**20 - 1)]
)
def test_a_number_is_a_number_or_nothing(tmp_path, text, number):
    extractor = domain(tmp_path, ["units: number"], f'units = "{text}"')
    assert table(extractor, TEXT, "units") == [(number,)]


def test_the_error_for_a_nested_domain_shows_a_view_that_works(tmp_path):
    parts = (tmp_path, ["items: many Item"], "items = (Item(name = each) for each in what)")
    item = "template Item\n    name: text\n"
    with pytest.raises(InputError, match="'items' of Recall holds a template") as caught:
        domain(*parts, item)
    advice = str(caught.value).partition("such as:")[2].strip()
    assert table(domain(*parts, item + advice), TEXT, "name") == [("kettles",), ("toasters",)]


@pytest.mark.parametrize(
    ("slot", "complaint"),
    [
        ("others: many text", "'others' holds many values"),
        ("owner: Company", "'owner' holds a Company"),
        ("confidence: text", "'confidence' is a column that Cascade adds"),
    ],
)
def test_a_slot_that_cannot_be_a_column_is_an_error_at_load(tmp_path, slot, complaint):
    more = f"template Line\n    who: text\n    {slot}\nview flat t: Recall => Line(who = t.firm)"
    with pytest.raises(GrammarError, match=complaint) as caught:
        domain(tmp_path, ["firm: text"], "firm = firm", more, view=None)
    assert slot in str(caught.value)


def test_the_table_is_aligned_and_inert(tmp_path):
    extractor = domain(tmp_path, ["firm: text", "units: number"], 'firm = firm, units = "12"')
    stories = [
        Story("Acme recalled.", "a\x1b"),
        Story("東京電力 recalled.", "b"),
        Story("No.", "c"),
    ]
    WRITERS["table"](extractor.extract_all(stories), extractor.domain, stream := io.StringIO())
    assert stream.getvalue().split("\n") == [
        "story_id  firm      units  sentence",
        "--------  --------  -----  --------",
        "a\\u001b   Acme         12  Acme recalled.",
        "b         東京電力     12  東京電力 recalled.",
        "",
        "2 rows in 3 stories",
        "",
    ]


def test_terrorism_has_a_row_for_each_victim_and_target():
    extractor = cascade.load("terrorism", "baseline", view="flat")
    text = "Guerrillas bombed a bank in San Salvador yesterday, killing three peasants."
    columns = ("incident_type", "town", "affected", "count", "event_date")
    assert table(extractor, text, *columns) == [
        ("BOMBING", "San Salvador", "TARGET", 1, "2024-03-12"),
        ("BOMBING", "San Salvador", "VICTIM", 3, "2024-03-12"),
    ]


@pytest.mark.filterwarnings("ignore:.*is stale")
def test_microelectronics_has_a_row_for_each_organization():
    extractor = cascade.load("microelectronics", view="flat")
    text = "Quillon Circuits Inc. has developed a 0.5-micron i-line lithography process."
    assert table(extractor, text, "organization", "role", "process", "granularity_microns") == [
        ("Quillon Circuits Inc.", "DEVELOPER", "LITHOGRAPHY", 0.5)
    ]
