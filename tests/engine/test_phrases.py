import pickle

from hypothesis import given, settings
from hypothesis import strategies as st

from cascade.engine import pattern as p
from cascade.engine import phrases
from cascade.engine.phrases import PhrasePhase, PhraseRule
from tests.engine import patterns as g
from tests.engine import reference

bodies = st.builds(g.needing_an_item, g.patterns(), g.ones)


def rules_of(drawn):
    return [PhraseRule(f"r{n}", body, frozenset(), rank) for n, (body, rank) in enumerate(drawn)]


def check(phase, rules, sentence):
    found = [item for item in phase.apply(g.items(sentence)) if item.children]
    wanted = list(reference.phrases(rules, sentence))
    assert [(item.rule, item.start, item.end) for item in found] == [w[:3] for w in wanted]
    ambiguous = {rule.name for rule in rules if g.loops_on_nothing(rule.pattern)}
    for item, (*_, divisions) in zip(found, wanted, strict=True):
        assert item.division.captures in (divisions if item.rule in ambiguous else divisions[:1])


@settings(max_examples=250)
@given(st.lists(st.tuples(bodies, g.priorities), min_size=1, max_size=3), g.sentences)
def test_phrases_are_those_of_the_reference(drawn, sentences):
    rules = rules_of(drawn)
    phase = PhrasePhase("parse", rules, g.ALPHABET)
    for sentence in sentences:
        check(phase, rules, sentence)


LONG = p.sequence([p.repeat(p.sequence([p.One(g.A), p.One(g.A)]), 1, None), p.One(g.B)])


@given(st.lists(st.integers(0, 30), min_size=1, max_size=3), st.booleans())
def test_remembering_long_failures_loses_no_match(runs, with_short_rule):
    rules = rules_of([(LONG, 0), (p.One(g.A), 0)][: 1 + with_short_rule])
    sentence = [frozenset(tag) for run in runs for tag in "a" * run + "b"]
    check(PhrasePhase("parse", rules, g.ALPHABET), rules, sentence)


def test_a_phase_is_the_same_after_pickling_and_after_its_tables_fill(monkeypatch):
    monkeypatch.setattr(phrases, "MOST_ENTRIES", 1)
    rules = rules_of([(LONG, 0)])
    phase = pickle.loads(pickle.dumps(PhrasePhase("parse", rules, g.ALPHABET)))
    for text in ("aaab", "aab", "aaaabab"):
        check(phase, rules, [frozenset(tag) for tag in text])
