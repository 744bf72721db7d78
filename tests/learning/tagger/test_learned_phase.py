"""The learned phase: what it learns from spans and from strings, and how rules outrank it."""

import itertools
import json
import pickle
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cascade
from cascade.formats.keys.annotated import AnnotatedStory, KeyEvent, Words
from cascade.language.domain import load_domain
from cascade.learning.tagger.learned_phase import learn_phase
from tests import small_domain as d

SCHEMA = """
    import english
    set Cause = FIRE | CHOKING
    template Recall
        firm: text
        product: many text
        when: date
        cause: Cause
    template Other
        what: text
    phase domain
"""
FIRMS = ["Keld Corp", "Norvale Inc", "Brixo Ltd", "Tamber Corp", "Orlin Inc", "Quillek Ltd"]
GOODS = ["kettles", "lamps", "ladders", "cribs", "helmets", "heaters", "stoves"]
NEW = "Shares rose. Zorvan Corp recalled bicycles on May 3, 2020 over fires."


def stories(offsets):
    for number, (firm, goods) in enumerate(itertools.product(FIRMS, GOODS)):
        verb, day = ["recalled", "withdrew"][number % 2], f"May {number % 20 + 1}, 2019"
        cause = ["FIRE", "CHOKING"][number % 3 == 0]
        why = "fires" if cause == "FIRE" else "choking"
        opening = ["Acme Inc sold toys.", "Prices fell.", "Sales grew.", "It rained."][number % 4]
        text = f"{opening} {firm} {verb} {goods} on {day} over {why}."

        def words(string, text=text):
            start = text.rindex(string)
            return Words(string, start, start + len(string)) if offsets else Words(string)

        slots = {"firm": firm, "product": goods, "when": day}
        fills = {slot: [(words(string),)] for slot, string in slots.items()}
        event = KeyEvent("Recall", [words(verb)] * offsets, fills | {"cause": [(Words(cause),)]})
        yield AnnotatedStory(cascade.Story(text, str(number)), [event])


def trained(folder, offsets=True):
    d.write(folder, SCHEMA)
    phase = learn_phase(load_domain(folder).grammar, list(stories(offsets)))
    phase.save(folder / "models/tagger.json")
    return phase


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    trained(folder := tmp_path_factory.mktemp("recalls"))
    return folder


@pytest.fixture(scope="module")
def extractor(folder):
    return cascade.load(folder)


def events(extractor, text=NEW):
    return [d.leaves(event) for event in extractor.extract(text).events]


RIGHT = {
    "firm": ["Zorvan Corp"],
    "product": ["bicycles"],
    "when": ["2020-05-03"],
    "cause": ["FIRE"],
}


@pytest.mark.parametrize("offsets", [True, False])
def test_it_learns_from_spans_and_from_bare_strings(tmp_path, offsets):
    phase = trained(tmp_path, offsets)
    assert events(cascade.load(tmp_path)) == [RIGHT]
    assert phase.fills.f > 90


def test_a_fill_has_its_place_its_probability_and_its_reasons(extractor):
    text = NEW.replace("Shares", "Sha\u00adres")
    result = extractor.extract(text)
    [evidence] = result.events[0].fills("product")[0].evidence
    assert text[evidence.start : evidence.end] == "bicycles"
    assert 0.3 < evidence.probability < 1
    weights = [float(reason.rpartition(" ")[2]) for reason in evidence.reasons]
    assert len(weights) > 2 and weights == sorted(weights, reverse=True) and min(weights) > 0
    [event] = result.to_dict()["events"]
    assert event["slots"]["product"][0]["probability"] == round(evidence.probability, 3)
    assert text[slice(*event["sources"][0]["anchor"])] == "recalled"


@pytest.mark.parametrize(
    ("rule", "wanted"),
    [
        ("rule r head:verb(recall) => nothing", []),
        ('rule r head:"bicycles" => nothing', [{k: v for k, v in RIGHT.items() if k != "product"}]),
        ('rule r head:verb(recall) => Recall(firm = "Mine")', [RIGHT | {"firm": ["Mine"]}]),
        ("rule r head:verb(recall) x:NG => Other(what = x)", [{"what": ["bicycles"]}]),
        ('candidate rule r head:verb(recall) => Recall(firm = "Mine")', [RIGHT]),
        ("rule r learned(Recall, firm) => Other(what = firm[Name])", [{"what": ["Zorvan Corp"]}]),
        (
            'guard g "why" past_tense\nrule r learned(Recall, firm) unless g => Other(what = firm)',
            [],
        ),
    ],
)
def test_rules_outrank_it(folder, tmp_path, rule, wanted):
    copy = shutil.copytree(folder, tmp_path / "copy")
    (copy / "rules.grammar").write_text(f"phase domain\n{rule}")
    assert events(cascade.load(copy)) == wanted


def test_a_worker_needs_no_file(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    packed = pickle.dumps(cascade.load(copy))
    shutil.rmtree(copy)
    assert events(pickle.loads(packed)) == [RIGHT]


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [({"format": 9}, "has format 9"), ({"tagger": {"values": []}}, "not a tagger")],
)
def test_a_damaged_model_is_refused_at_load(folder, tmp_path, damage, complaint):
    model = shutil.copytree(folder, tmp_path / "copy") / "models/tagger.json"
    model.write_text(json.dumps(json.loads(model.read_text()) | damage))
    with pytest.raises(cascade.InputError, match=complaint):
        cascade.load(tmp_path / "copy")


def test_too_few_stories_are_refused(extractor):
    with pytest.raises(cascade.InputError, match="needs 5 stories"):
        learn_phase(extractor.domain.grammar, list(stories(True))[:4])


WORDS = st.sampled_from(
    [*GOODS, *FIRMS, "recalled", "on", "May 3", ".", ",", '"', "(", "\n\n", "é"]
)


@settings(max_examples=60)
@given(st.lists(WORDS, max_size=14).map(" ".join))
def test_every_text_fill_is_its_evidence(extractor, text):
    for event in extractor.extract(text).events:
        for fill in (*event.fills("firm"), *event.fills("product")):
            spans = [" ".join(text[each.start : each.end].split()) for each in fill.evidence]
            assert fill.value.text in spans
