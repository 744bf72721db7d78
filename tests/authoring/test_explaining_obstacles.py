"""Explanations name the guard, the factuality or the condition that stopped a rule."""

import pytest

import cascade
from cascade.authoring.catalogue import guard_outline
from cascade.authoring.explaining import RuleExplainer
from cascade.formats.writers.html import rule_sources
from tests import small_domain

GRAMMAR = """\
import english
words Product = noun(toaster, kettle)
class Note
feature age = old | recent
template Recall
    product: many text
guard remembering "to recall can mean to remember"
    preceded_by("fondly") | followed_by(NG "when")
guard people(group) "people are not products" if group[Organization] or group[Person]
define is_cheap(thing) = thing["toaster" | "toasters"] or thing.count
define is_wanted(thing) = thing[Product] and not is_cheap(thing)
phase preprocess 9
rule note -> nothing Note { "{" any "}" }
phase annotate
rule lately -> recent { cue:"lately" NG head:VG }
rule long_ago priority 1 -> old { head:VG NG "formerly" }
phase domain
rule recall
    head:VG[verb(recall)] what:NG unless remembering, people(what) => Recall(product = what)
rule ban VG[verb(ban)] what:NG => Recall(product = what) if head[VG] and is_wanted(what)
rule sell VG[verb(sell)] what:NG => nothing if what[plural] else Recall(product = what)
rule denial head:VG[verb(make)] what:NG only if denied => Recall(product = what)
"""


@pytest.fixture(scope="module")
def extractor(tmp_path_factory):
    return small_domain.load(tmp_path_factory.mktemp("recalls"), GRAMMAR)


def assert_in_order(lines, expected):
    text = "\n".join(lines)
    at = 0
    for each in expected:
        assert each in text[at:], text
        at = text.index(each, at)


@pytest.mark.parametrize(
    ("rule", "text", "said"),
    [
        (
            "recall",
            "She fondly recalled toasters.",
            ["guard remembering", ":7): to recall can mean", 'Set off by "fondly recalled"'],
        ),
        (
            "recall",
            "Peru recalled its ambassador.",
            ["guard people", "`group[Person]`", ':9) gives "its ambassador"'],
        ),
        (
            "recall",
            "If Acme Corp. recalls toasters, sales will fall.",
            ['"recalls" is supposed', "supposed.grammar:", 'cue "If"', "`even if supposed`"],
        ),
        ("denial", "They made toasters.", ['"made" is asserted', "`even if asserted`"]),
        (
            "ban",
            "They banned cars.",
            ["`is_wanted(what)`", "`thing[Product]`", ':11) is false, where thing = "cars"'],
        ),
        (
            "ban",
            "They banned two kettles.",
            ["`not is_cheap(thing)`", "is false", "`thing.count`", ':10) gives "two"'],
        ),
        ("sell", "They sold cars.", ["made nothing", "`what[plural]`", 'gives "cars"']),
        ("remembering", "She fondly recalled toasters.", ["it stops recall", '"fondly recalled"']),
        ("people", "They recalled cars.", ["does not stop recall", "`group[Person]`", "nothing"]),
        ("people", "It rained.", ["No rule that has it matches."]),
        ("lately", "Lately they sold cars.", ['marked "sold" recent', 'cue = "Lately"']),
        ("lately", "Lately they sold cars formerly.", ["Outranked", "long_ago", "marks it old"]),
        ("lately", "Often they sold cars.", ["does not match", '`"lately"`', 'fails on "Often"']),
    ],
)
def test_what_stopped_a_rule(extractor, rule, text, said):
    assert_in_order(RuleExplainer(extractor, rule).explain(text), said)


def test_operands_that_made_no_difference_are_left_out(extractor):
    lines = list(RuleExplainer(extractor, "ban").explain("They banned two kettles."))
    shown = [line.split("`")[1] for line in lines if "`" in line]
    assert shown == [
        "head[VG] and is_wanted(what)",
        "is_wanted(what)",
        "is_wanted",
        "not is_cheap(thing)",
        "is_cheap",
        "thing.count",
    ]


def test_a_story_shows_what_was_set_aside_marked_and_stopped(extractor):
    text = "It rained. It snowed. It froze. Acme Corp. {sic} did not recall toasters."
    assert_in_order(
        cascade.explain(extractor, text),
        [
            "Sentence 4",
            "set aside  [{sic}]note",
            "annotate   [did not recall] denied (",
            "stopped    [did not recall toasters]recall",
            "`even if denied`",
            "No rule matched in 3 of the 4",
        ],
    )


def test_a_report_gives_the_reasons_of_a_rules_guards(extractor):
    source = rule_sources(extractor.domain, ["recall"])["recall"]["source"]
    assert source.endswith("# guard people: people are not products")


def test_a_domain_lists_its_guards(extractor):
    assert list(guard_outline(extractor.domain)) == [
        "  Guards",
        "    people       people are not products",
        "    remembering  to recall can mean to remember",
    ]
