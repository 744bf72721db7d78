"""Choosing a policy, for a tagger that was learned from annotated stories."""

import json
from random import Random

import pytest
from attrs import evolve

import cascade
from cascade.language.default_policy import set_default_policy
from cascade.language.domain import load_domain
from cascade.language.tagger_file import tagger_path
from cascade.learning.policies.contest import Entry, winner
from cascade.learning.policies.held_out import with_held_out_mentions
from cascade.learning.tagger.learned_phase import learn_phase
from cascade.scoring.keyed import read_keyed
from merger import NoMerging, Tally
from merger.training.cases import Settings
from merger.training.grouping import merge_gain
from tests import small_domain
from tests.in_process import run
from tests.training.test_train import TOWNS, TWO, places

GRAMMAR = """
    import english
    template Storm
        place: many text
"""
MANIFEST = '# Storms.\nformat = 2\npolicy = "baseline"  # For now.\ndescription = "Weather"\n'


def story(number, random, is_new):
    """Three mentions. `is_new` tells from a sentence's first word whether it starts an event."""
    text, events = "", []
    for town in random.sample(TOWNS, 3):
        opening = random.choice(["Another", "The"]) if text else "A"
        if not events or is_new(opening):
            events.append({"type": "Storm", "triggers": [], "slots": {"place": []}})
        text += f"{opening} storm "
        events[-1]["triggers"].append({"text": "hit", "start": len(text), "end": len(text) + 3})
        text += "hit "
        place = {"text": town, "start": len(text), "end": len(text) + len(town)}
        events[-1]["slots"]["place"].append(place)
        text += f"{town}. "
    return {"id": str(number), "text": f"{text}That was day {number}.", "events": events}


def tagged_domain(folder, is_new):
    random = Random(1)
    stories = "\n".join(json.dumps(story(number, random, is_new)) for number in range(40))
    small_domain.write(folder, GRAMMAR, {"domain.toml": MANIFEST, "data/keys.jsonl": stories})
    domain, keys = load_domain(folder), folder / "data/keys.jsonl"
    learn_phase(domain.grammar, read_keyed(domain, (), [keys]).annotated()).save(
        tagger_path(folder)
    )
    return keys


@pytest.mark.parametrize("policy", ["tree", "maxent", "cluster", "best"])
def test_a_policy_learns_the_grouping_of_the_keys(tmp_path, policy):
    keys = tagged_domain(tmp_path, lambda opening: opening == "Another")
    options = {"folds": 2, "smallest_node": 5, "inverse_regularisation": 1.0}
    cascade.train(tmp_path, policy, keys=[keys], **options).make_default()
    assert places(cascade.load(tmp_path)) == [["Arden", "Birch"], ["Colby"]]


def test_the_command_finds_that_a_corpus_wants_no_merging(tmp_path):
    keys = tagged_domain(tmp_path, lambda opening: True)
    before = (tmp_path / "domain.toml").read_text()
    command = ("train", "-d", tmp_path, "--policy", "best", "--keys", keys, "--folds", 2)
    assert "The best policy is 'none'." in run(*command, "-o", tmp_path / "model").stdout
    assert (tmp_path / "domain.toml").read_text() == before
    assert cascade.load(tmp_path, model=tmp_path / "model").policy == NoMerging()
    assert run(*command).returncode == 0
    assert (tmp_path / "domain.toml").read_text() == before.replace("baseline", "none")
    assert places(cascade.load(tmp_path), TWO) == [["Arden"], ["Birch"], ["Colby"]]


def test_only_the_stories_that_the_tagger_saw_get_held_out_mentions(tmp_path):
    keys = tagged_domain(tmp_path, lambda opening: True)
    domain = load_domain(tmp_path)
    keyed = read_keyed(domain, (), [keys])
    assert len(with_held_out_mentions(domain, keyed, Settings()).tagger.mentions) == 40
    unseen = evolve(keyed, stories=[evolve(s, text=f"{s.text} More.") for s in keyed.stories])
    assert with_held_out_mentions(domain, unseen, Settings()) is domain


def test_progress_runs_from_start_to_end(tmp_path):
    keys, shares = tagged_domain(tmp_path, lambda opening: opening == "Another"), []
    cascade.train(tmp_path, "best", keys=[keys], folds=2, report=lambda _, at: shares.append(at))
    assert shares == sorted(shares)
    assert shares[0] < 0.1 < 0.9 < shares[-1] <= 1


@pytest.mark.parametrize(("right", "best"), [(500, "none"), (501, "none"), (510, "tree")])
def test_the_simpler_policy_wins_a_tie(right, best):
    scores = {"none": 500, "baseline": 400, "tree": right}
    entries = {name: Entry([Tally(n, 1000, n, 1000)]) for name, n in scores.items()}
    assert winner(entries) == best


@pytest.mark.parametrize(
    ("one", "other", "gain"),
    [({0: 3}, {0: 2}, 2), ({0: 3}, {1: 2}, -2), ({0: 3}, {}, 0), ({0: 3, 1: 1}, {1: 2}, -2)],
)
def test_a_merge_gains_or_loses_the_smaller_stake(one, other, gain):
    assert merge_gain(one, other) == merge_gain(other, one) == gain


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_manifest_with_no_policy_gains_one_above_its_tables(tmp_path, end):
    small_domain.write(tmp_path, GRAMMAR)
    lines = ["format = 2", "", "[cluster]", "weights = { subsumed = 1 }", ""]
    (tmp_path / "domain.toml").write_bytes(end.join(lines).encode())
    set_default_policy(load_domain(tmp_path), "none")
    assert load_domain(tmp_path).policy == "none"
    written = (tmp_path / "domain.toml").read_bytes().decode()
    assert written.replace(f'policy = "none"{end}', "") == end.join(lines)


def test_an_installed_domain_is_refused(tmp_path, monkeypatch):
    small_domain.write(tmp_path, GRAMMAR, {"domain.toml": MANIFEST})
    before = (tmp_path / "domain.toml").read_text()
    monkeypatch.setattr("cascade.files.locations._PACKAGE", tmp_path)
    with pytest.raises(cascade.InputError, match="installed package"):
        set_default_policy(load_domain(tmp_path), "none")
    assert (tmp_path / "domain.toml").read_text() == before
