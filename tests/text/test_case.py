"""`restore case`: sentences in capitals are read as if they were in ordinary case."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import small_domain as d

NAMES = "import english\ntemplate T v: text\nphase domain\nrule r n:NG[Name] => T(v = core(n))"
STORY = (
    "Green Valley Paper Co said it will buy two paper mills from Bright Water Foods Inc for cash. "
    "Green Valley had a long and difficult year, Chairman Robert Long told reporters."
)


@pytest.fixture(scope="module")
def names(tmp_path_factory):
    return d.load(tmp_path_factory.mktemp("names"), f"restore case\n{NAMES}")


def found(extractor, text):
    return [each["v"][0] for each in d.made(extractor, text)]


def test_names_made_of_ordinary_words_are_found_as_the_text_spells_them(names, tmp_path):
    wanted = [name.upper() for name in found(names, STORY)]
    assert "ROBERT LONG" in wanted
    assert found(names, STORY.upper()) == wanted
    assert found(d.load(tmp_path, NAMES), STORY.upper()) != wanted


def test_a_verb_after_an_abbreviation_is_no_part_of_a_name(names):
    text = "ORION LOGISTICS INC. ACQUIRED DELTA FREIGHT CO. FOR $75 MILLION."
    assert found(names, text) == ["ORION LOGISTICS INC.", "DELTA FREIGHT CO."]


def test_only_the_sentences_in_capitals_are_restored(names):
    text = "They met the green valley paper co today. CHAIRMAN ROBERT LONG SAID SO IN THE 1990s."
    assert found(names, text) == ["ROBERT LONG"]


@pytest.mark.parametrize(
    ("text", "caseless"),
    [("GREEN VALLEY PAPER", ["GREEN", "VALLEY", "PAPER"]), ("THE MILL WAS SOLD.", [])],
)
def test_a_heading_stays_caseless(tmp_path, text, caseless):
    grammar = "restore case\ntemplate T v: text\nphase domain\nrule r caseless => T(v = match)"
    assert found(d.load(tmp_path, grammar), text) == caseless


@given(st.lists(st.sampled_from([*"İẞΣǄÉ😀.(<)>' \n1", "E\u0301", "THE ", "CO. ", "(Aß.N)", "ﬁ"])))
def test_offsets_hold_whatever_the_letters(names, pieces):
    text = f"{''.join(pieces)} IS GONE. THEY MET PRESIDENT ANA ORTIZ."
    assert found(names, text)[-1] == "ANA ORTIZ"


def test_the_extractor_pickles_after_use(names):
    wanted = found(names, STORY.upper())
    assert found(pickle.loads(pickle.dumps(names)), STORY.upper()) == wanted != []


def test_a_sentence_of_short_words_keeps_its_own_case(tmp_path):
    rule = "rule r capitalised => T(v = match)"
    extractor = d.load(tmp_path, f"restore case\ntemplate T v: text\nphase domain\n{rule}")
    assert found(extractor, "It is up to Go Up.") == ["Go", "Up"]
