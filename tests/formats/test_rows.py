import csv
import io
import json
from importlib.resources import files

import jsonschema
import pytest

import cascade
from cascade.files.locations import DOMAINS
from cascade.formats import WRITERS, input_files, read_stories
from cascade.formats.rows import rows
from cascade.language.domain import built_in_domains
from cascade.pipeline import extract_files
from merger import Fill, Template, Text
from tests import small_domain

SCHEMA = json.loads(files("cascade.formats").joinpath("result.schema.json").read_bytes())
GRAMMAR = """
    import english
    template Part
        name: many text
        side: text
        whole: Deal
    template Deal
        event_type: text
        parts: many Part
    phase domain
    rule deal
        thing:NG "sold" => Deal(event_type = thing)
    """


def examples(name):
    return DOMAINS / name / "examples" / "stories.jsonl"


def written(format, results, domain):
    stream = io.StringIO()
    WRITERS[format](results, domain, stream)
    return stream.getvalue()


def table(results, domain):
    return list(csv.DictReader(io.StringIO(written("csv", results, domain))))


@pytest.fixture(scope="module", params=built_in_domains())
def extracted(request):
    extractor = cascade.load(request.param)
    return list(extractor.extract_all(read_stories(examples(request.param)))), extractor.domain


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return small_domain.load(tmp_path_factory.mktemp("deals"), GRAMMAR).domain


def test_every_event_has_a_row_with_all_its_values(extracted):
    results, domain = extracted
    events = [event for result in results for event in result.events]
    assert events
    for event, row in zip(events, rows(results, domain), strict=True):
        for path, values in small_domain.leaves(event).items():
            assert all(value in row[path] for value in values)


def test_csv_has_the_same_rows(extracted):
    for line, row in zip(table(*extracted), rows(*extracted), strict=True):
        assert list(line) == list(row)
        assert [cell.removeprefix("'") for cell in line.values()] == [
            str(value or "") for value in row.values()
        ]


def test_json_lines_follow_the_schema(extracted):
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    validator = jsonschema.Draft202012Validator(SCHEMA)
    for line in written("jsonl", *extracted).splitlines():
        validator.validate(json.loads(line))


@pytest.mark.parametrize(
    ("kind", "value"), [("date", "May"), ("template", "x"), ("text", {}), ("number", "1")]
)
def test_the_schema_refuses_a_wrong_fill(kind, value):
    event = {"type": "T", "slots": {"s": [{"kind": kind, "value": value, "evidence": []}]}}
    line = {"id": "", "title": "", "date": None, "events": [event], "templates": []}
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(line, SCHEMA)


def test_workers_write_the_same_csv():
    extractor, streams = cascade.load("succession"), [io.StringIO(), io.StringIO()]
    for workers, stream in enumerate(streams, 1):
        extract_files(extractor, input_files(examples("succession")), stream, "csv", workers)
    assert streams[0].getvalue() == streams[1].getvalue()
    assert streams[0].getvalue().count("story_id") == 1


def test_the_header_needs_no_story_and_survives_recursion_and_name_clashes(domain):
    assert written("csv", [], domain) == (
        "story_id,story_title,story_date,event_number,event_type,"
        "event_type_,parts.name,parts.side,parts.whole\n"
    )


def test_columns_under_one_slot_line_up(domain):
    first = Template("Part", {"name": (Fill(Text("a")), Fill(Text("b")))})
    second = Template("Part", {"name": (Fill(Text("c")),), "side": (Fill(Text("buys")),)})
    event = Template("Deal", {"parts": (Fill(first), Fill(second))})
    (row,) = rows([cascade.Result(cascade.Story(""), events=(event,))], domain)
    assert (row["parts.name"], row["parts.side"], row["parts.whole"]) == (
        "a; b | c",
        " | buys",
        None,
    )


def test_separators_within_a_value_are_escaped(domain):
    odd = (Fill(Text("a | b; c\\")), Fill(Text("d")))
    event = Template("Deal", {"event_type": odd, "parts": (Fill(Template("Part", {"name": odd})),)})
    (row,) = rows([cascade.Result(cascade.Story(""), events=(event,))], domain)
    assert (row["event_type_"], row["parts.name"]) == (r"a \| b; c\\ | d", r"a \| b\; c\\; d")


@pytest.mark.parametrize(
    ("given", "cell"),
    [
        *((f"{sign}1+1", f"'{sign}1+1") for sign in "=+-@＝"),
        ("  =1+1", "'  =1+1"),
        ("a;=1+1", "a;'=1+1"),
        ("\t=1\r\n", "\\u0009=1\\u000d\\u000a"),
        ('a "b", c-d', 'a "b", c-d'),
    ],
)
def test_no_cell_is_a_formula(domain, given, cell):
    event = Template("Deal", {"event_type": (Fill(Text(given)),)})
    result = cascade.Result(cascade.Story("", given, given), events=(event,))
    (line,) = table([result], domain)
    assert line["story_id"] == line["story_title"] == line["event_type_"] == cell
    assert next(rows([result], domain))["event_type_"] == given
