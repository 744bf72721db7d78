"""Names whose kind the rules cannot tell get one from a learned model."""

import json

import pytest

import cascade
from cascade.authoring.explaining.wording import Wording
from cascade.extraction.discourse.document import Document
from cascade.language import name_classifier
from cascade.language.compiler import compile_grammar
from cascade.language.grammar_files import GENERAL_ENGLISH, files_in

KINDS = {"Person", "Organization", "Location"}
# The rules presume that two unknown words name a person.
TOWN = "Floods swept across Zorvan Quillek. Residents of Zorvan Quillek fled from Zorvan Quillek."


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """A model of one feature, by which a name after "across" is a place."""
    path = tmp_path_factory.mktemp("model") / "name_kinds.json"
    path.write_text(json.dumps({"format": 1, "weights": {"-1 word across": [0, 0, 100, 0]}}))
    return path


@pytest.fixture(scope="module")
def english(model):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(name_classifier, "NAME_KINDS_MODEL", model)
        return compile_grammar(GENERAL_ENGLISH)


@pytest.fixture
def domain(model, tmp_path, monkeypatch):
    def compiled(source):
        (tmp_path / "own.grammar").write_text(f"import english\n{source}\n")
        return compile_grammar(files_in(tmp_path, 2))[0]

    monkeypatch.setattr(name_classifier, "NAME_KINDS_MODEL", model)
    return compiled


def names(grammar, text):
    document = Document(grammar.analyser, text)
    return [name for group in document.name_groups for name in group]


def kinds(grammar, text):
    return [name.symbol.tags & KINDS for name in names(grammar, text)]


def test_all_the_mentions_of_a_name_get_one_kind_which_is_still_a_guess(english):
    assert kinds(english[0], TOWN) == [{"Location"}] * 3
    assert all({"Presumed", "learned_kind"} <= name.symbol.tags for name in names(english[0], TOWN))


def test_one_sure_mention_keeps_the_kind_of_all(english):
    assert kinds(english[0], f"{TOWN} Mr. Zorvan Quillek spoke.") == [{"Person"}] * 4


@pytest.mark.parametrize(
    "source",
    [
        'words Surname = "Zorvan Quillek"',
        "phase preprocess 3\nrule mine -> Person Presumed { head:Name[Presumed] }",
        "alias [Name] of [Name, Person] by initials -> Person",
    ],
    ids=["word list", "rule", "alias"],
)
def test_what_a_domain_says_is_not_overruled(domain, source):
    found = names(domain(source), f"{TOWN} They left ZQ.")
    assert found[0].symbol.tags.isdisjoint({"learned_kind", "Location"})


def test_a_story_is_not_skipped_when_only_the_model_gives_a_tag(domain):
    rule = "template T v: text\nphase domain\nrule r Name[learned_kind] => T(v = match)"
    grammar = domain(rule)
    assert grammar.sure_rules.triggers.possible(TOWN)


def test_a_compiled_grammar_depends_on_the_model(english, model):
    assert model.resolve() in english[1]


def test_an_explanation_says_that_a_kind_was_learned(english):
    document = Document(english[0].analyser, TOWN)
    shown = Wording(document).bracketed(document.preprocessed(0))
    assert "[Zorvan Quillek]Location(learned)" in shown


def test_the_shipped_model_knows_a_place_by_its_neighbours():
    text = "Floods swept across Zorvania. Many people fled from Zorvania to Peru."
    assert kinds(compile_grammar(GENERAL_ENGLISH)[0], text) == [{"Location"}] * 3


@pytest.mark.parametrize("place", ["Ohio", "Bavaria"])
def test_a_listed_place_is_never_left_with_no_kind(place):
    document = (
        cascade.load("acquisitions").domain.grammar.read(f"Acme Corp. of {place} grew.").document
    )
    (name,) = (item for item in document.preprocessed(0) if document.spelling(item) == place)
    assert "Location" in name.symbol.tags
