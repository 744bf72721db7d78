"""`learn` on annotated stories: the learned phase, and the rules that are written beside it."""

import importlib.util
import json
import re
from pathlib import Path

import pytest

import cascade
from cascade.files.writing import check_output
from tests import small_domain as d
from tests.in_process import run

KEYS = Path(__file__).parents[2] / "docs" / "tutorial" / "annotated.jsonl"
SCHEMA = """
    import english
    template Recall
        firm: many text
        product: many text
        hazard: many text
    template Closure
        firm: many text
        place: many text
        jobs: many text
"""
NEW = "Zorvan Corp recalled space heaters over frayed cords."
RIGHT = {"firm": ["Zorvan Corp"], "product": ["space heaters"], "hazard": ["frayed cords"]}


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "recalls").mkdir()
    d.write(folder, SCHEMA)
    return folder


def stories():
    return [json.loads(line) for line in KEYS.read_text().splitlines()]


def written(path, records):
    path.write_text("".join(json.dumps(each) + "\n" for each in records))
    return [path]


def events(folder, text=NEW):
    return [(each.type, d.leaves(each)) for each in cascade.load(folder).extract(text).events]


def test_the_command_stores_a_tagger_and_rules_that_leave_it_alone(folder):
    done = run("learn", "-d", str(folder), "--keys", str(KEYS))
    assert "Arguments, cross-validated: F" in done.stdout, done.stderr
    assert events(folder) == [("Recall", RIGHT)]
    assert "candidate rule recall_verb" in (folder / "learned.grammar").read_text()
    check_output(folder / "learned.grammar", "grammar")  # It may be replaced by a later run.
    (folder / "models/tagger.json").unlink()
    assert not events(folder)


def test_one_rule_fills_several_slots_and_its_count_is_true(folder):
    learned = cascade.learn(folder, keys=[KEYS], only="rules")
    assert list(learned.save()) == ["rules"]
    assert events(folder) == [("Recall", RIGHT)]
    extractor, verdicts = cascade.load(folder), []
    for story in stories():
        wanted, found = set(), set()
        for event in (each for each in story["events"] if each["type"] == "Recall"):
            wanted |= {(slot, its[0]["text"]) for slot, its in event["slots"].items()}
        for event in extractor.extract(story["text"]).events:
            if event.type == "Recall":
                found |= {(slot, text) for slot, its in d.leaves(event).items() for text in its}
        bare = {(slot, text.removeprefix("a ")) for slot, text in wanted}
        verdicts += [(slot, text.removeprefix("a ")) in bare for slot, text in found]
    assert f"# {sum(verdicts)} of {len(verdicts)} right.\nrule recall_verb" in learned.text


@pytest.mark.parametrize("triggers", [True, False])
def test_types_that_share_a_slot_are_kept_apart(folder, tmp_path, triggers):
    records = stories()
    for event in (event for story in records for event in story["events"]):
        event["triggers"] *= triggers
    cascade.learn(folder, keys=written(tmp_path / "keys.jsonl", records), only="rules").save()
    [(kind, slots)] = events(folder, "Elmore Inc closed its brewery.")
    assert (kind, slots["firm"]) == ("Closure", ["Elmore Inc"])
    assert [kind for kind, _ in events(folder)] == ["Recall"]


@pytest.mark.parametrize("triggers", [["recalled"], []])
def test_a_code_is_learned_by_its_shape(folder, tmp_path, triggers):
    frames = ["{} sold badly, so we recalled it.", "We recalled lamps, {} included."]
    frames += ["We recalled fans and also {}.", "Shops sold {} until we recalled it."]
    records = [
        {
            "id": str(number),
            "text": frame.format(code := f"KX-{number + 1}07"),
            "events": [{"type": "Recall", "triggers": triggers, "slots": {"product": [code]}}],
        }
        for number, frame in enumerate(frames)
    ]
    cascade.learn(folder, keys=written(tmp_path / "keys.jsonl", records)).save()
    found = events(folder, "We recalled toys, and KX-55 was among them.")
    assert found == [("Recall", {"product": ["KX-55"]})]


@pytest.mark.parametrize(
    ("reason", "grammar", "count"),
    [
        ("needs 20 stories", SCHEMA, 12),
        ("nests", SCHEMA + "        cause: Cause\n    template Cause\n        what: text", 30),
        ("learned.Recall", SCHEMA + "    view t: Closure => t", 30),
        ("extra 'train'", SCHEMA, 30),
    ],
)
def test_where_no_tagger_applies_it_says_so_and_writes_rules(
    folder, tmp_path, monkeypatch, reason, grammar, count
):
    if "extra" in reason:
        monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    d.write(folder, grammar)
    learned = cascade.learn(folder, keys=written(tmp_path / "keys.jsonl", stories()[:count]))
    assert re.search(f"not trained.*{reason}", "\n".join(learned.warnings))
    assert list(learned.save()) == ["rules"]
    assert events(folder) == [("Recall", RIGHT)]


def test_rules_that_are_saved_elsewhere_work_alone(folder, tmp_path):
    done = run("learn", "-d", folder, "--keys", KEYS, "-o", tmp_path / "one.grammar")
    assert done.returncode == 0, done.stderr
    cascade.learn(folder, keys=[KEYS]).save(tmp_path / "two.grammar")
    assert (tmp_path / "one.grammar").read_text() == (tmp_path / "two.grammar").read_text()
    assert "candidate" not in (tmp_path / "one.grammar").read_text()
    assert not (folder / "models/tagger.json").exists()


def test_the_tagger_alone_leaves_the_rules_and_warns_that_they_outrank_it(folder):
    cascade.learn(folder, keys=[KEYS], only="rules").save()
    learned = cascade.learn(folder, keys=[KEYS], only="tagger")
    assert list(learned.save()) == ["learned phase"]
    assert "outrank the tagger" in learned.warnings[-1]


def test_if_the_tagger_cannot_be_stored_the_rules_are_not_replaced(folder):
    (folder / "learned.grammar").write_text("# Learned from me.\n")
    learned = cascade.learn(folder, keys=[KEYS])
    (folder / "models").mkdir(exist_ok=True)
    (folder / "models/tagger.json").write_text("My notes.\n")
    with pytest.raises(cascade.InputError, match="This file exists"):
        learned.save()
    assert (folder / "learned.grammar").read_text() == "# Learned from me.\n"
