import io
import json
from types import SimpleNamespace

from hypothesis import example, given
from hypothesis import strategies as st

from cascade.extraction.result import Result
from cascade.formats import WRITERS
from cascade.text.story import Story
from merger import Evidence, Fill, Schema, Slot, Template, TemplateType, Text

SLOTS = {
    "Agent": [Slot("name", "text")],
    "Part": [Slot("who", "Agent"), Slot("side", "Side")],
    "Deal": [Slot("what", "text", key=True), Slot("parts", "Part", many=True)],
}
SCHEMA = Schema({k: TemplateType(k, {s.name: s for s in v}) for k, v in SLOTS.items()})
ANN = Template("Agent", {"name": (Fill(Text("Ann")),)}, identity=frozenset("ab"))
SHE = Template("Agent", identity=frozenset("b"))


def deal(what, who=ANN):
    part = Template("Part", {"who": (Fill(who),), "side": (Fill("BUY"),)})
    what = Fill(Text(what), (Evidence(0, 3, "buying"),))
    return Template("Deal", {"what": (what,), "parts": (Fill(part),)})


def result(*events, id="7"):
    return Result(Story("oil", id), events, (), events)


def written(format, *results):
    stream = io.StringIO()
    WRITERS[format](iter(results), SimpleNamespace(schema=SCHEMA, muc={}, view=None), stream)
    return stream.getvalue()


def test_muc_writes_entities_and_keyed_objects_once_and_every_story():
    full = result(deal("oil", SHE), deal("gas"), deal("OIL", SHE))
    assert written("muc", full, result(id="a b")).splitlines() == [
        "<TEMPLATE-7-1> :=",
        '    DOC_NR: "7"',
        "    CONTENT: <DEAL-7-1>",
        "             <DEAL-7-2>",
        "<DEAL-7-1> :=",
        '    WHAT: "OIL"',
        "    PARTS: <PART-7-1>",
        "<DEAL-7-2> :=",
        '    WHAT: "gas"',
        "    PARTS: <PART-7-2>",
        "<PART-7-1> :=",
        "    WHO: <AGENT-7-1>",
        "    SIDE: BUY",
        "<PART-7-2> :=",
        "    WHO: <AGENT-7-1>",
        "    SIDE: BUY",
        "<AGENT-7-1> :=",
        '    NAME: "Ann"',
        "<TEMPLATE-a%20b-1> :=",
        '    DOC_NR: "a b"',
    ]


@given(st.text())
@example('"\\\n\x85\u2028\ud800')
def test_any_character_survives(text):
    lines = written("muc", result(deal(text), id=text)).encode().decode().splitlines()
    assert json.loads(lines[4].removeprefix("    WHAT: ")) == text
    [line] = written("jsonl", result(deal(text))).encode().decode().splitlines()
    assert json.loads(line)["events"][0]["slots"]["what"] == [
        {"kind": "text", "value": text, "evidence": [{"start": 0, "end": 3, "rule": "buying"}]}
    ]


def test_the_table_shows_text_as_text():
    assert written("table", result(deal("[red]\x1b[2J")), result()).splitlines() == [
        "7",
        "  Deal",
        "    what    [red]\\u001b[2J",
        "    parts",
        "      who   Ann",
        "      side  BUY",
        "",
        "1 event in 2 stories",
    ]
