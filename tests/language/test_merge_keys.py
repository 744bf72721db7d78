import json

import pytest

import cascade
from cascade.errors import GrammarError
from cascade.formats.rows import header_of
from merger import Fill, Merged, Template

GRAMMAR = """
import english
set Size = Small | Large
template Recall
    product: many text
    merge key firm: text
    choice size: Size
    choice is_silent
phase domain
rule recall
    clause(subject = who:NG, verb = verb(recall), object = what:NG)
    => Recall(product = what, firm = who)
"""
VIEW = """
template Notice
    size: Size
    product: many text
view t: Recall => Notice(size = t.size, product = t.product if not t.is_silent)
"""
STORY = "Acme recalled toasters. Acme recalled kettles. Zenith recalled lamps."


def load(folder, grammar, policy=None):
    (folder / "domain.toml").write_text('format = 2\nname = "recalls"\n')
    (folder / "main.grammar").write_text(grammar)
    return cascade.load(folder, policy=policy)


def test_a_merge_key_keeps_templates_apart_and_is_not_in_the_output(tmp_path):
    extractor = load(tmp_path, GRAMMAR)
    result = extractor.extract(STORY)
    products = [[str(fill.value) for fill in each.fills("product")] for each in result.events]
    assert products == [["toasters", "kettles"], ["lamps"]]
    assert "firm" not in json.dumps(result.to_dict())
    assert "firm" not in repr(header_of(extractor.domain))


def test_a_view_reads_the_choices_that_a_policy_made(tmp_path):
    class Chooses:
        def merge(self, schema, templates, text):
            chosen = {"size": (Fill("Large"),), "is_silent": (Fill("yes"),)}
            first = templates[0]
            return Merged((Template(first.type, {**first.slots, **chosen}, first.sources),))

    result = load(tmp_path, GRAMMAR + VIEW, Chooses()).extract(STORY)
    assert [list(each.slots) for each in result.events] == [["size"]]
    assert [list(each.slots) for each in result.templates] == [["product"]]
    unchosen = load(tmp_path, GRAMMAR + VIEW).extract(STORY)
    assert list(unchosen.events[0].slots) == ["product"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("firm = who", "size = Large", "only a learned policy"),
        ("choice size: Size", "choice size: text", "is no set"),
    ],
)
def test_mistakes_in_choices(tmp_path, old, new, message):
    with pytest.raises(GrammarError, match=message):
        load(tmp_path, GRAMMAR.replace(old, new))


def test_slots_may_be_named_merge_and_choice(tmp_path):
    grammar = GRAMMAR.replace("merge key firm: text", "merge: text\n    key choice: text")
    grammar = grammar.replace("firm = who", "merge = who, choice = who")
    assert set(load(tmp_path, grammar).extract(STORY).events[0].slots) == {
        "product",
        "merge",
        "choice",
    }
