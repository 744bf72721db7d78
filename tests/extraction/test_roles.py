"""A role in a small domain whose one rule misses some places and takes some that it should not."""

import json
import pickle
from random import Random

import pytest

import cascade
from tests import small_domain

GRAMMAR = """
    import english
    template Storm
        place: many text
    phase domain
    rule hit VG["hit"] place:NG => Storm(place = place)
    role struck [NG, Name] for place => Storm(place = head)
        example "It rained in Paris." gives place = "Paris"
"""
TOWNS = ["Paris", "Lyon", "Madrid", "Boston", "Denver", "Dublin", "Milan", "Oslo"]


@pytest.fixture(scope="module")
def extractor(tmp_path_factory):
    random, stories, keys = Random(1), [], []
    for number in range(90):
        first, second = random.sample(TOWNS, 2)
        verb = ["flooded", "spared", ""][number % 3]
        text = f"A storm hit {first} and then {verb} {second}." if verb else f"A song hit {first}."
        stories.append(json.dumps({"id": str(number), "text": text}))
        keys.append(f"<TEMPLATE-{number}-1> :=\n")
        if verb:
            keys.append(f' CONTENT: <STORM-{number}-1>\n<STORM-{number}-1> :=\n PLACE: "{first}"\n')
            keys.append(f'  "{second}"\n' * (verb == "flooded"))
    files = {"data/news.jsonl": "\n".join(stories), "data/news.key": "".join(keys)}
    folder = small_domain.write(tmp_path_factory.mktemp("storms"), GRAMMAR, files)
    training = cascade.train(
        folder, "wrapup", [folder / "data"], [folder / "data"], inverse_regularisation=1.0
    )
    training.save(folder / "model")
    return cascade.load(folder, model=folder / "model")


def places(extractor, text):
    return [small_domain.leaves(each)["place"] for each in extractor.extract(text).events]


def test_a_likely_phrase_is_added_though_no_rule_took_it(extractor):
    text = "A storm hit Rome and then flooded Vienna."
    assert places(cascade.load(extractor.domain.folder), text) == [["Rome"]]
    assert places(extractor, text) == [["Rome", "Vienna"]]
    assert places(pickle.loads(pickle.dumps(extractor)), text) == [["Rome", "Vienna"]]
    result = extractor.extract(text)
    assert result.events[0].fills("place")[1].rules == ["struck"]
    assert [r.question for r in result.rulings if r.accepted] == ["add struck"]


def test_an_unlikely_phrase_is_left_out_though_a_rule_took_it(extractor):
    assert places(extractor, "A storm hit Rome and then spared Vienna.") == [["Rome"]]
    assert places(extractor, "A song hit Rome.") == []


def test_a_role_names_a_slot(tmp_path):
    with pytest.raises(cascade.GrammarError, match=r"Unknown slot 'plase'.*'place'"):
        small_domain.load(tmp_path, GRAMMAR.replace("for place", "for plase"))
