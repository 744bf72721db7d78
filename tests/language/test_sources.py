"""Imports, the encoding of files, and the cache of compiled grammars."""

import os

import pytest

import cascade
from cascade.language import compiler, parser, sources, store
from tests import small_domain as d

MAIN = """
    import parts/words  # A comment.
    template T
        v: text

    phase domain
    rule r X
        => T(v = match)
    """
FILES = {
    "parts/words.grammar": 'words X = one, file("list.txt")\nlexicon "forms.tsv"',
    "parts/list.txt": "two",
    "parts/forms.tsv": "three\tX",
}


def found(folder):
    return [each["v"][0] for each in d.made(cascade.load(folder), "one two three four")]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CASCADE_CACHE", str(tmp_path / "cache"))
    store._recent.clear()
    return tmp_path / "cache"


@pytest.fixture
def folder(tmp_path, cache):
    folder = d.write(tmp_path / "domain", MAIN, FILES)
    for file in folder.rglob("*"):
        os.utime(file, (1, 1))
    assert found(folder) == ["one", "two", "three"]
    return folder


def test_files_may_import_each_other(tmp_path):
    files = {
        "parts/words.grammar": "import more\nwords X = one",
        "parts/more.grammar": "import words\nwords X = four",
    }
    assert found(d.write(tmp_path, MAIN, files)) == ["one", "four"]


def test_an_imported_rule_is_earlier_and_its_phase_stays_in_its_file(tmp_path):
    main = 'phase parse\nrule own -> P { "a" | "b" }\nimport x/y\nrule more -> P { "c" P? }'
    other = 'class P\nphase parse\nrule imported -> P { "a" }\nphase domain'
    grammar = d.load(tmp_path, main, {"x/y.grammar": other}).domain.grammar
    assert [i.rule for i in grammar.read("a b c").document.items(0)] == ["imported", "own", "more"]


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_line_ends_and_byte_order_marks(folder, mark, line_end):
    for name in ("main.grammar", *FILES):
        file = folder / name
        file.write_bytes(mark + file.read_bytes().replace(b"\n", line_end))
    assert found(folder) == ["one", "two", "three"]


def test_an_unchanged_grammar_is_not_compiled_again(folder, monkeypatch):
    monkeypatch.delattr(compiler, "compile_grammar")
    assert found(folder) == ["one", "two", "three"]


@pytest.mark.parametrize(
    ("name", "old", "new", "wanted"),
    [
        ("main.grammar", "r X\n    =", 'r "four"=', ["four"]),
        ("parts/words.grammar", "one", "six", ["two", "three"]),
        ("parts/list.txt", "two", "six", ["one", "three"]),
        ("parts/forms.tsv", "three", "seven", ["one", "two"]),
    ],
)
def test_an_edit_is_noticed_though_size_and_time_stay_the_same(folder, name, old, new, wanted):
    file = folder / name
    file.write_text(file.read_text().replace(old, new))
    os.utime(file, (1, 1))
    assert found(folder) == wanted


def test_a_new_grammar_file_and_a_deleted_list_are_noticed(folder):
    (folder / "more.grammar").write_text("words X = four")
    assert found(folder) == ["one", "two", "three", "four"]
    (folder / "parts/list.txt").unlink()
    with pytest.raises(cascade.GrammarError, match=r"list\.txt"):
        cascade.load(folder)


def test_a_new_file_that_hides_a_general_one_is_noticed(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "GRAMMARS", tmp_path)
    (folder / "parts/list.txt").rename(tmp_path / "list.txt")
    (folder / "parts/forms.tsv").write_text("")
    os.utime(folder / "parts/forms.tsv", (1, 1))
    assert found(folder) == ["one", "two"]
    (folder / "parts/list.txt").write_text("four")
    assert found(folder) == ["one", "four"]


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b.replace(b"two", b"six")]
)
def test_a_damaged_cache_is_harmless(folder, cache, damage):
    entries = [entry for entry in cache.rglob("*") if entry.is_file()]
    assert {entry.parent.name for entry in entries} == {"cache", "syntax", "tags", "lexicons"}
    for entry in entries:
        entry.write_bytes(damage(entry.read_bytes()))
    store._recent.clear()
    assert found(folder) == ["one", "two", "three"]


def test_an_unchanged_file_is_not_parsed_again(folder, monkeypatch):
    (folder / "parts/list.txt").write_text("four")
    store._recent.clear()
    monkeypatch.delattr(parser, "_lark")
    assert found(folder) == ["one", "three", "four"]


def test_a_kept_lexicon_follows_the_classes(folder):
    (folder / "main.grammar").write_text(
        (folder / "main.grammar").read_text().replace("r X", "r Y")
    )
    (folder / "more.grammar").write_text("class Y\nclass X < Y")
    assert found(folder) == ["one", "two", "three"]


def test_a_cache_that_cannot_be_written_is_harmless(folder, monkeypatch):
    monkeypatch.setenv("CASCADE_CACHE", str(folder / "domain.toml" / "cache"))
    assert found(folder) == ["one", "two", "three"]
