"""Guards, and the examples of guards and definitions."""

import pytest

from cascade import GrammarError
from cascade.extraction.examples import check_example
from tests import small_domain as d

BASE = """
    import english
    template T v: text
    phase domain
"""
RULE = """
    rule r who:NG head:VG[verb(hire)] what:NG
        unless {}
        => T(v = what)
"""


def load(tmp_path, *texts):
    return d.load(tmp_path, d.joined(BASE, *texts))


def hired(extractor, text):
    return [each["v"][0] for each in d.made(extractor, text)]


def faults(extractor, name):
    grammar = extractor.domain.grammar
    found = (check_example(grammar, each) for each in grammar.examples if each.rule == name)
    return [problem and problem.message for problem in found]


@pytest.mark.parametrize(
    ("guard", "use", "stopped"),
    [
        ('guard g "why" preceded_by("senate")', "g", "The senate hired cooks."),
        ('guard g "why" followed_by("spies")', "g", "Ann hired spies."),
        (
            'guard g "why" preceded_by("senate") !followed_by("spies")',
            "g",
            "The senate hired cooks.",
        ),
        ('guard g "why" future_tense | "never" any', "g", "Ann will hire cooks."),
        ('guard g "why" "senate" head:any "cooks"', "g", "The senate hired cooks."),
        ('guard g "why" followed_by("for" "fun")', "g(what)", "Ann hired cooks for fun."),
        ('guard g(verb) "why" if verb[future_tense]', "g", "Ann will hire cooks."),
        ('guard g(a, b) "why" if lemma(a) == lemma(b)', "g(who, what)", "Cooks hired cooks."),
        ('guard g "why" if opening(1)["joke"]', "g", "A joke. Ann hired cooks."),
        ('guard g "why" future_tense\nguards all = g', "all", "Ann will hire cooks."),
    ],
)
def test_a_guard_stops_its_rule(tmp_path, guard, use, stopped):
    extractor = load(tmp_path, guard, RULE.format(use))
    assert hired(extractor, stopped) == []
    assert hired(extractor, "Ann hired cooks.") == ["cooks"]


def test_a_rule_that_is_stopped_outranks_nothing(tmp_path):
    more = """
        guard g "why" followed_by("spies")
        rule high priority 1 head:verb(hire) NG unless g => T(v = "high")
        rule low head:verb(hire) NG => T(v = "low")
    """
    assert hired(load(tmp_path, more), "Ann hired cooks. Ann hired spies.") == ["high", "low"]


def test_a_guard_is_a_function_that_gives_the_words_that_set_it_off(tmp_path):
    more = """
        guard g "why" preceded_by("senate" gap(1))
        rule r head:verb(hire) => T(v = g(head))
    """
    assert hired(load(tmp_path, more), "The senate then hired cooks.") == ["The senate then hired"]


def test_a_guards_example_must_need_that_guard(tmp_path):
    more = """
        guard g "why" followed_by("spies")
            example "Ann hired spies." gives "hired spies"
            counterexample "Ann hired cooks."
            example "Ann fed spies."
            example "Ann will hire spies."
            example "Ann hired spies." gives "Ann"
            counterexample "Ann hired spies."
        guard h "why" future_tense
    """
    found = faults(load(tmp_path, more, RULE.format("g, h")), "g")
    assert found[:2] == [None, None]
    wanted = ["stops no rule", "also stopped by 'h'", "not 'Ann'", "stops a rule here"]
    assert all(part in message for part, message in zip(wanted, found[2:], strict=True))


def test_a_definition_has_examples(tmp_path):
    more = """
        define counted(group, other = nothing) = [number(group.count), other]
            example "Ann hired two cooks." with "two cooks" gives "2"
            example "Ann hired two cooks." with "cooks", other = "Ann" gives "2", "Ann"
            counterexample "Ann hired cooks." with "cooks"
            example "Ann hired two cooks." with "two cooks" gives "3"
            example "Ann hired cooks." with "cooks"
            example "Ann hired cooks." with "spies"
            counterexample "Ann hired two cooks." with "two cooks"
    """
    found = faults(load(tmp_path, more), "counted")
    assert found[:3] == [None] * 3
    wanted = ["not '3'", "gives nothing", "needs the phrase 'spies'", "gives ['2']"]
    assert all(part in message for part, message in zip(wanted, found[3:], strict=True))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('guard gate "why" "x"' + "\nrule r NG unless gait => T(v = head)", "Did you mean 'gate'"),
        ('guard g "why" "x"?', "would stop every match"),
        ("guards a = b\nguards b = a", "in terms of itself"),
        ('guard g "why" "x"\ndefine g = nothing', "already defined"),
        ('guard g "why" "x"\nrule r a:NG b:NG unless g(a, b) => T(v = a)', "looks at one phrase"),
    ],
)
def test_mistakes(tmp_path, text, complaint):
    with pytest.raises(GrammarError, match=complaint):
        load(tmp_path, text)
