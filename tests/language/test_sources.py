"""Imports, and the encoding of files."""

import pytest

import cascade
from tests import small_domain as d
from tests.language.spread_domain import FILES, MAIN


def found(folder):
    return [each["v"][0] for each in d.made(cascade.load(folder), "one two three four")]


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
def test_line_ends_and_byte_order_marks(tmp_path, mark, line_end):
    folder = d.write(tmp_path, MAIN, FILES)
    for name in ("main.grammar", *FILES):
        file = folder / name
        file.write_bytes(mark + file.read_bytes().replace(b"\n", line_end))
    assert found(folder) == ["one", "two", "three"]


@pytest.fixture
def secret(tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "private/words.grammar").write_text("hunter2")
    return tmp_path / "private/words.grammar"


@pytest.mark.parametrize(
    "statement",
    [
        'words W = file("../private/words.grammar")',
        'words W = file("../private/absent.txt")',
        'table t = file("{secret}")',
        'lexicon "door/words.grammar"',
        "import door/words",
        "import ../private/words",
    ],
)
def test_a_grammar_cannot_name_a_file_outside_its_domain(tmp_path, secret, statement):
    folder = d.write(tmp_path / "domain", statement.format(secret=secret))
    (folder / "door").symlink_to(secret.parent)
    with pytest.raises(cascade.GrammarError, match=r"main\.grammar:1:.* out of the domain's") as e:
        cascade.load(folder)
    assert "hunter2" not in str(e.value)


@pytest.mark.parametrize("name", ["more.grammar", "domain.toml", "models/tree.json"])
def test_a_domains_own_files_cannot_be_links_out_of_it(tmp_path, secret, name):
    folder = d.write(tmp_path / "domain", MAIN, {**FILES, name: ""})
    (folder / name).unlink()
    (folder / name).symlink_to(secret)
    with pytest.raises(cascade.InputError, match="out of the domain's folder"):
        cascade.load(folder, "tree")


def test_a_domain_may_be_reached_by_a_link_and_use_dots_inside_itself(tmp_path):
    files = {"parts/words.grammar": 'words X = file("../list.txt")', "list.txt": "four"}
    (tmp_path / "link").symlink_to(d.write(tmp_path / "domain", MAIN, files))
    assert found(tmp_path / "link") == ["four"]
