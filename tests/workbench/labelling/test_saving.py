import json

import pytest

import cascade
from cascade.errors import InputError
from cascade.formats.keys.annotated_reader import read_annotated
from cascade.text.story import Story
from cascade.workbench.labelling.routes import Labelling
from cascade.workbench.session import Session

RECALL = Story("😀 Prices\u200b rose.\r\n\r\nAcme Corp. recalled toasters.", "a", date="2024-05-03")


def accept(labelling, id):
    story = labelling.story(id)
    return labelling.save(id, story["events"], story["revision"])


def test_a_declared_template_needs_no_rule(start):
    types = start().overview()["types"]
    assert [each["name"] for each in types] == ["Recall", "Closure"]
    assert types[1]["slots"][2] == {"name": "stage", "many": False, "values": ["planned", "done"]}


def test_offsets_count_code_points_of_the_original_text(start):
    story = start(RECALL).story("a")
    assert [RECALL.text[a:b] for a, b in story["tokens"]][-3:] == ["recalled", "toasters", "."]
    assert "Acme Corp." in [RECALL.text[a:b] for a, b in story["phrases"]]


def test_accepted_events_are_a_key_that_the_model_matches(start, folder, keys):
    accept(start(RECALL), "a")
    (saved,) = read_annotated(keys)
    assert saved.story == RECALL
    assert saved.events[0].slots["product"][0][0].text == "toasters"
    extractor = cascade.load(folder)
    assert cascade.score(extractor.domain, keys, [extractor.extract(RECALL)]).total.f == 100


def test_other_lines_and_unknown_fields_are_kept(start, keys):
    firm = {"start": 0, "end": 4, "by": "Ann"}
    event = {"id": 2**70, "type": "closure", "slots": {"Firm": [firm], "place": [["Leeds", "L"]]}}
    record = {"ID": "b", "Text": "Acme shut.", "batch": [1], "Events": [event]}
    before, after = (
        b'\xef\xbb\xbf{ "text":"One.",  "events":[] }\r\n\r\n',
        b'{"text":"x","events":[]}',
    )
    keys.write_bytes(before + json.dumps(record).encode() + b"\r\n" + after)
    labelling = start(RECALL)
    story = labelling.story("b")
    story["events"][0]["slots"]["stage"] = [[{"text": "done"}]]
    labelling.save("b", story["events"], story["revision"])
    accept(labelling, "a")
    data = keys.read_bytes()
    assert data.startswith(before) and b"\r\n" + after + b"\r\n" in data
    slots = {"firm": [firm], "place": [["Leeds", "L"]], "stage": ["done"]}
    edited = {"id": 2**70, "type": "Closure", "slots": slots, "triggers": []}
    assert json.loads(data.splitlines()[2]) == record | {"Events": [edited]}
    assert len(read_annotated(keys)) == 4


def test_an_edit_from_elsewhere_is_a_conflict(start, keys):
    mine, theirs = start(RECALL), start(RECALL)
    story = mine.story("a")
    theirs.save("a", [], None)
    written = keys.read_bytes()
    conflict = mine.save("a", story["events"], story["revision"])["conflict"]
    assert conflict["events"] == [] and keys.read_bytes() == written
    assert "revision" in mine.save("a", story["events"], conflict["revision"])


@pytest.mark.parametrize(
    ("event", "message"),
    [
        ({"type": "Fire"}, "no type 'Fire'"),
        ({"type": "Recall", "slots": {"place": ["x"]}}, "no slot 'place'"),
        ({"type": "Recall", "triggers": [{"start": 0, "end": 2, "text": "😀"}]}, "Offsets count"),
    ],
)
def test_a_bad_event_is_not_saved(start, keys, event, message):
    with pytest.raises(InputError, match=message):
        start(RECALL).save("a", [event], None)
    assert not keys.exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("0.  MESSAGE: ID  a\n", "cascade convert"),
        ('{"id": "a", "events": [], "templates": []}', "cascade convert"),
        ('{"text": "a"}', "go in --texts"),
        ('{"text": "a", "events": []}\n{"text', "labels.jsonl:2"),
    ],
)
def test_a_file_of_another_kind_is_left_alone(start, keys, content, message):
    keys.write_text(content)
    with pytest.raises(InputError, match=message):
        start(RECALL).save("a", [], None)
    assert keys.read_text() == content


def test_without_keys_it_says_what_to_do(folder):
    with pytest.raises(InputError, match="--keys labels"):
        Labelling(Session(folder)).overview()


def test_nested_slots_have_dotted_paths(keys):
    story = Story("Ann Lee was named president of Acme Corp.", "a")
    session = Session(cascade.load("succession").domain.folder, [story], [keys])
    labelling = Labelling(session)
    accept(labelling, "a")
    (event,) = read_annotated(keys, session.extractor.domain.schema)[0].events
    (form,) = (each for each in labelling.overview()["types"] if each["name"] == event.type)
    assert any("." in name for name in event.slots)
    assert set(event.slots) <= {slot["name"] for slot in form["slots"]}
    with pytest.raises(InputError, match="--from succession"):
        labelling.retrain()


def test_a_composed_text_is_offered_as_a_string(start, folder):
    rules = folder / "rules.grammar"
    rules.write_text(rules.read_text().replace("product = what)", 'product = "goods")'))
    (event,) = start(RECALL).story("a")["events"]
    assert event["slots"]["product"] == [[{"text": "goods"}]]
