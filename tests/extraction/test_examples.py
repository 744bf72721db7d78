import re
from pathlib import Path

import pytest

from cascade.extraction.examples import check_example
from cascade.language.domain import built_in_domains
from tests import small_domain as d

DOCS = Path(__file__).parents[2] / "docs"
BLOCKS = {
    f"{page.stem}-{number}": block
    for page in sorted(DOCS.glob("*.md"))
    for number, block in enumerate(
        re.findall(r"(?ms)^```grammar\n(.*?)^```", page.read_text(encoding="utf-8")), 1
    )
}


def failures(grammar, examples):
    return [str(found) for example in examples if (found := check_example(grammar, example))]


def test_the_plugin_checks_every_built_in_domain(pytestconfig):
    assert sorted(pytestconfig.getini("cascade_domains")) == built_in_domains()


@pytest.mark.parametrize("block", BLOCKS)
def test_a_grammar_in_the_manual(tmp_path, block):
    grammar = d.load(tmp_path, BLOCKS[block]).domain.grammar
    own = [each for each in grammar.examples if each.place.file.startswith(str(tmp_path))]
    assert failures(grammar, own) == []


RULES = {
    "phrase": 'phase parse\nrule r -> Pair { x:"a" y:"b"? }',
    "dropping": 'phase parse\nrule r -> nothing { "a" }',
    "domain": 'phase domain\nrule r x:"a" y:"b"? => T(v = y, when = today(), w = x)',
    "blocking": 'phase domain\nrule r "a" => nothing',
}


@pytest.mark.parametrize(
    ("kind", "example", "complaint"),
    [
        *((kind, 'example "a b"', None) for kind in RULES),
        *((kind, 'counterexample "c"', None) for kind in RULES),
        *((kind, 'example "c"', "does not fire on c") for kind in RULES),
        *((kind, 'counterexample "c a"', "matches 'a'") for kind in RULES),
        ("phrase", 'example "a b c" gives "a b", Pair, y = "b"', None),
        ("phrase", 'example "a" gives y = nothing', None),
        ("phrase", 'example "a b" gives "a"', "the match = ['a b'], not 'a'"),
        ("phrase", 'example "a b" gives Other', "not Other"),
        ("phrase", 'example "a b" gives y = nothing', "y = ['b']"),
        ("domain", 'example "a b" dated "1990-01-31" gives v = b, when = "1990-01-31"', None),
        ("domain", 'example "a" gives v = "b"', "v = nothing, not 'b'"),
        ("domain", 'example "a b" gives v = "c"', "v = ['b'], not 'c'"),
    ],
)
def test_an_example_is_reported_only_if_it_is_wrong(tmp_path, kind, example, complaint):
    declared = "class Pair, Other\ntemplate T v: text w: text when: date"
    grammar = d.load(tmp_path, f"{declared}\n{RULES[kind]}\n    {example}").domain.grammar
    found = failures(grammar, grammar.examples)
    assert len(found) == bool(complaint)
    assert all(complaint in each and "main.grammar:5:" in each for each in found)
