"""Confidence in a small domain, in which one rule is mostly right and another mostly wrong."""

import json
import shutil

import pytest

import cascade
from cascade.formats import read_stories
from tests import small_domain
from tests.in_process import run

GRAMMAR = """
    template Storm
        place: text
    template Row
        town: text
    phase domain
    rule hit any "storm" "hit" place:any => Storm(place = place)
    rule neared any "storm" "neared" place:any => Storm(place = place)
    view flat t: Storm => Row(town = t.place)
"""
HIT, NEARED = "A storm hit Arden.", "A storm neared Arden."
BOTH = "A storm hit Arden. A storm neared Birch."


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))


@pytest.fixture(scope="module")
def untrained(tmp_path_factory):
    folder = small_domain.write(tmp_path_factory.mktemp("storms"), GRAMMAR, {})
    with (folder / "domain.toml").open("a") as manifest:
        manifest.write('\n[link]\nidentify = ["town"]\n')
    stories, events = [], []
    for number in range(100):
        is_real = (number % 2 == 0) != (number % 25 == 0)
        keyed = [{"type": "Storm", "slots": {"place": ["Arden"]}}] * is_real
        stories.append({"id": str(number), "text": [HIT, NEARED][number % 2], "events": keyed})
        events += [{"town": ["Arden"], "stories": [str(number)]}] * is_real
    write_lines(folder / "keys.jsonl", stories)
    write_lines(folder / "key.events.jsonl", events)
    return folder


@pytest.fixture
def folder(untrained, tmp_path):
    return shutil.copytree(untrained, tmp_path / "storms")


@pytest.fixture(scope="module")
def trained(untrained, tmp_path_factory):
    folder = shutil.copytree(untrained, tmp_path_factory.mktemp("trained") / "storms")
    cascade.train_confidence(folder, keys=[folder / "keys.jsonl"], folds=2).save()
    return folder


def confidences(folder, text=BOTH, **options):
    return cascade.load(folder, **options).extract(text).confidences


def test_a_rule_with_a_better_record_gives_a_higher_confidence(trained):
    result = cascade.load(trained).extract(BOTH)
    assert result.confidences[0] > 0.7 > 0.3 > result.confidences[1]
    assert tuple(event["confidence"] for event in result.to_dict()["events"]) == result.confidences


def test_the_minimum_drops_events_together_with_their_sentences(trained):
    result = cascade.load(trained, view="flat", min_confidence=0.5).extract(BOTH)
    assert [str(event.fills("town")[0].value) for event in result.events] == ["Arden"]
    assert [BOTH[each.start : each.end] for each in result.sentences] == [HIT]
    assert len(result.confidences) == 1


def test_a_view_with_no_model_takes_the_default_views_confidence(trained):
    assert confidences(trained, view="flat") == confidences(trained)


def test_a_rule_written_after_training_counts_as_average(trained, tmp_path):
    folder = shutil.copytree(trained, tmp_path / "edited")
    new_rule = 'rule swept any "storm" "swept" place:any => Storm(place = place)\n    view flat'
    for file in folder.glob("*.grammar"):
        file.write_text(file.read_text().replace("view flat", new_rule.replace("    ", "")))
    assert confidences(folder, "A storm swept Arden.")[0] == pytest.approx(0.45, abs=0.1)


@pytest.mark.parametrize("discount", [0, 0.2])
def test_the_mean_confidence_is_the_precision_less_the_discount(folder, discount):
    keys = [folder / "keys.jsonl"]
    cascade.train_confidence(folder, keys=keys, discount=discount, folds=2).save()
    results = cascade.load(folder).extract_all(read_stories(*keys))
    mean = sum(result.confidences[0] for result in results) / 100
    assert mean == pytest.approx(0.5 * (1 - discount), abs=0.04)


def test_an_event_key_trains_the_flat_view_alone(folder):
    texts, keys = folder / "keys.jsonl", folder / "key.events.jsonl"
    done = run("train", "-d", folder, "--confidence", "--texts", texts, "--keys", keys)
    assert "Confidence, cross-validated" in done.stdout
    assert confidences(folder) == ()
    (folder / "new.txt").write_text(BOTH)
    options = ["--view", "flat", "--min-confidence", "0.5"]
    row = json.loads(run("extract", "-d", folder, *options, folder / "new.txt").stdout)
    assert (row["town"], row["confidence"] > 0.7) == ("Arden", True)


def test_a_model_saved_elsewhere_is_used_only_when_named(folder, tmp_path):
    cascade.train_confidence(folder, keys=[folder / "keys.jsonl"], folds=2).save(tmp_path / "model")
    assert confidences(folder) == ()
    assert len(confidences(folder, model=tmp_path / "model")) == 2


def test_training_a_policy_trains_its_confidence(folder):
    cascade.train(folder, "best", keys=[folder / "keys.jsonl"], folds=2).make_default()
    assert len(confidences(folder, HIT)) == 1


def test_the_table_and_explain_show_it(trained, tmp_path):
    (story := tmp_path / "story.txt").write_text(HIT)
    shown = f"(confidence {confidences(trained, HIT)[0]:.2f})"
    assert shown in run("extract", "-d", trained, "--format", "table", story).stdout
    assert shown in run("explain", "-d", trained, story).stdout


def test_a_domain_with_no_model_says_so(untrained, trained):
    assert "confidence" not in cascade.load(untrained).extract(HIT).to_dict()["events"][0]
    for folder, policy in ((untrained, None), (trained, "none")):
        with pytest.raises(cascade.InputError, match="has no confidence model"):
            cascade.load(folder, policy, min_confidence=0.5)


def test_too_few_wrong_events_are_refused(folder):
    keys = folder / "keys.jsonl"
    keys.write_text("\n".join(keys.read_text().splitlines()[::2]))
    with pytest.raises(cascade.InputError, match="has 48 and 2 in 50"):
        cascade.train_confidence(folder, keys=[keys])


@pytest.mark.parametrize(
    ("text", "message"), [("{", "not a confidence model"), ('{"format": 9}', "has format 9")]
)
def test_a_damaged_or_newer_file_is_named(folder, text, message):
    (folder / "models/confidence").mkdir(parents=True)
    (folder / "models/confidence/baseline.json").write_text(text)
    with pytest.raises(cascade.InputError, match=f"baseline.json.*{message}"):
        cascade.load(folder)
