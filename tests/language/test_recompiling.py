"""What one compilation remembers never changes the result of the next."""

import pytest

from cascade.files import locations
from cascade.language import sources
from tests import small_domain as d

GENERAL = 'open Moving\nwords Moving = verb(zorp), file("moving.txt")'
MAIN = """
    import general
    class Wanted
    template T
        v: text
    phase domain
    rule r Moving | Wanted => T(v = match)
    """


@pytest.fixture
def general(tmp_path, monkeypatch):
    folder = d.write(tmp_path / "english", "", {"general.grammar": GENERAL, "moving.txt": "one"})
    monkeypatch.setattr(sources, "GRAMMARS", folder)
    monkeypatch.setattr(locations, "GRAMMARS", folder)
    return folder


def found(folder, more="", main=MAIN):
    extractor = d.load(folder, d.joined(main, more))
    return [each["v"][0] for each in d.made(extractor, "one two zorped zarp")]


@pytest.mark.parametrize(
    ("more", "wanted"),
    [
        ("words Moving = two", ["one", "two", "zorped"]),
        ("words verb past = zarp = zorp", ["one", "zorped", "zarp"]),
    ],
)
def test_one_domains_words_do_not_reach_the_next(general, tmp_path, more, wanted):
    assert found(tmp_path / "before") == ["one", "zorped"]
    assert found(tmp_path / "more", more) == wanted
    assert found(tmp_path / "after") == ["one", "zorped"]


def test_general_words_follow_the_parents_that_a_domain_gives_their_class(general, tmp_path):
    main = MAIN.replace("Moving | ", "")
    assert found(tmp_path / "before", "words Wanted = two", main) == ["two"]
    assert found(tmp_path / "after", "class Moving < Wanted", main) == ["one", "zorped"]


def test_an_edit_to_a_general_list_is_noticed(general, tmp_path):
    assert found(tmp_path / "domain") == ["one", "zorped"]
    (general / "moving.txt").write_text("two")
    assert found(tmp_path / "domain") == ["two", "zorped"]


def test_an_edit_to_a_tables_file_is_noticed(tmp_path):
    grammar = """
        table names = file("names.tsv")
        template T
            v: text
        phase domain
        rule r "one" => T(v = names(match))
        """
    for name in ("Ada", "Bo"):
        extractor = d.load(tmp_path, grammar, {"names.tsv": f"one\t{name}"})
        assert d.made(extractor, "one") == [{"v": [name]}]
