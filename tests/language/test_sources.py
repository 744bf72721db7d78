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
