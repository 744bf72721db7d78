"""A domain's own names come before general English's, and its files' names do not matter."""

from itertools import permutations

import pytest

import cascade
from cascade.extraction.examples import check_example
from tests import small_domain as d

RECALLS = """
    import english
    template T v: many text
    phase domain
    rule recall clause(subject = Organization, verb = verb(recall), object = what:NG)
        => T(v = [what, {}])
"""


@pytest.mark.parametrize(
    ("own", "value"),
    [
        ('let filler = "x"\nlet event = "x"\nlet Person = "x"', '"mine"'),
        ('define each = "mine"\ndefine first = each\ndefine lead = first', "lead"),
        ("words Denying = verb(say)\nwords word = x\nclass nonfactual", '"mine"'),
        ('set Status = denied "mine" | asserted | cue', "denied"),
        ('phase parse\nrule noun_group -> NG { "x" }', '"mine"'),
    ],
)
def test_both_sides_keep_their_meaning(tmp_path, own, value):
    extractor = d.load(tmp_path, d.joined(own, RECALLS.format(value)))
    assert d.made(extractor, "It said Acme Corp. recalled toys.") == [{"v": ["mine", "toys"]}]
    assert d.made(extractor, "Acme Corp. denied that it recalled toys.") == []
    grammar = extractor.domain.grammar
    assert [p for each in grammar.examples if (p := check_example(grammar, each))] == []


def test_a_domain_adds_to_an_open_class_and_to_another_by_a_subclass(tmp_path):
    own = "words Organization = guild\nwords Scoffing < Denying = verb(ridicule)"
    extractor = d.load(tmp_path, d.joined(own, RECALLS.format("nothing")))
    assert d.made(extractor, "The guild recalled toys.") == [{"v": ["toys"]}]
    assert d.made(extractor, "It ridiculed reports that Acme Corp. recalled toys.") == []


FILES = [
    'template T v: text\nclass A, B\nphase domain\nrule seen A | B => T(v = head[A] and "a")',
    'phase parse\nrule made_a -> A { "x" }',
    'phase parse\nrule made_b -> B { "x" }\nphase domain\nrule also B | A => T(v = "also")',
]


def test_files_lie_in_any_folder_under_any_name(tmp_path):
    results = []
    for number, names in enumerate(permutations(["a", "deep/b", "z"])):
        files = {f"{name}.grammar": text for name, text in zip(names, FILES, strict=True)}
        files |= {"domain.toml": "format = 2", ".hidden/c.grammar": "nonsense"}
        extractor = d.load(tmp_path / str(number), "", files)
        results.append((d.made(extractor, "x"), extractor.domain.grammar.digest))
    assert results[0][0] == [{"v": ["also"]}, {"v": ["a"]}]
    assert results == results[:1] * 6


def test_format_1_reads_a_subfolder_only_by_import_and_check_says_so(tmp_path):
    folder = d.write(tmp_path, FILES[0], {"old/main.grammar": FILES[0]})
    warnings = [each.message for each in cascade.check(folder).warnings]
    assert "This file is not read. Import it, or say 'format = 2' in domain.toml." in warnings


@pytest.mark.parametrize(
    ("declared", "test", "name"),
    [
        (r"shape Flaw = /ZVE-\d+-\d+/", "Flaw", "ZVE-2020-118"),
        ("words Coin = noun(zorcoin)", "Coin", "Zorcoin"),
        ("", r"/ZVE-\d+-\d+/", "ZVE-2020-118"),
        ("", '"zorcoin"', "Zorcoin"),
    ],
)
def test_a_domains_tag_survives_in_a_name(tmp_path, declared, test, name):
    rule = (
        f"import english\ntemplate T v: text\nphase domain\nrule r x:NG[Name, {test}] => T(v = x)"
    )
    extractor = d.load(tmp_path, d.joined(declared, rule))
    assert d.made(extractor, f"They wrote about {name} with Voltrenne.") == [{"v": [name]}]
