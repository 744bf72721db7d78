import pytest

from tests import small_domain as d

BASE = """
    class Thing, Marked, P
    feature size = big | small
    words Cat < Thing = noun(cat)
    words Dog big = noun(dog)
    set Sound = BARK | PURR
    words BARK = woof
    words PURR = prr
    let pair(one, other = one) = one other
    let maybe(part = never) = "a" (part "z" or empty)
    let pets = Cat | Dog
    template T
        v: many text
    """


@pytest.mark.parametrize(
    ("pattern", "text", "wanted"),
    [
        ("Thing", "a cat and dogs", ["cat"]),
        ("Sound", "woof cat prr", ["woof", "prr"]),
        ('"Of"', "of OF off", ["of", "OF"]),
        ('"a b"', "a b c b a", ["a b"]),
        ('"a b"', "a a b", ["a b"]),
        ('"a b"+', "a b a b", ["a b a b"]),
        ('"a a"', "a x a a", ["a a"]),
        ("7", "7 77", ["7"]),
        ('verb(name, "bring in")', "named x bringing in x bring", ["named", "bringing in"]),
        (r"/\d+/", "12 a1 3", ["12", "3"]),
        ("Cat[!plural]", "cats cat", ["cat"]),
        ("pets[plural, big]", "cats dog dogs", ["dogs"]),
        ('"a" !pets', "a cat a cow a", ["a cow"]),
        ('"a" any', "a cat a", ["a cat"]),
        ('"a" ("b" | "c" "d")', "a b a c d a c", ["a b", "a c d"]),
        ('"a" "b"?', "a a b b", ["a", "a b"]),
        ('"a" "b"*', "a a b b", ["a", "a b b"]),
        ('"a" "b"+', "a a b b", ["a b b"]),
        ('"a" "b"{2}', "a b a b b b", ["a b b"]),
        ('"a" "b"{1,2}', "a a b a b b b", ["a b", "a b b"]),
        ('"a" "b"{2,}', "a b a b b b", ["a b b b"]),
        ('"a" gap(2) "b"', "a x x x b a x x b", ["a x x b"]),
        ('"a" gap(5) "b"', "a x b x b", ["a x b"]),
        ('"a" gap(3, !Cat) "b"', "a cat b a dog b", ["a dog b"]),
        ('"a" (gap(3) "b")?', "a x x b x a", ["a x x b", "a"]),
        ('pets followed_by("a" "b")', "cat a c dog a b", ["dog"]),
        ('preceded_by("a" "b") pets', "b a cat a b dog", ["dog"]),
        ('pets !followed_by("a")', "cat a dog", ["dog"]),
        ("sentence_start pets", "cat dog", ["cat"]),
        ('pets "." sentence_end', "cat . dog.", ["dog."]),
        ('"a" empty | never', "a b", ["a"]),
        ("pair(Cat)", "cat dog cat cats", ["cat cats"]),
        ("pair(other = Cat, one = Dog)", "cat dog cat", ["dog cat"]),
        ("maybe", "a cat z", ["a"]),
        ("maybe(Cat)", "a x a cat z", ["a cat z"]),
    ],
)
def test_what_a_pattern_matches(tmp_path, pattern, text, wanted):
    rules = f"phase parse\nrule p -> P {{ {pattern} }}\nphase domain\nrule r P => T(v = match)"
    assert d.made(d.load(tmp_path, d.joined(BASE, rules)), text) == [{"v": [w]} for w in wanted]


@pytest.mark.parametrize(
    ("pattern", "wanted"),
    [
        ('"a" x:(pets pets)', ["cat dog"]),
        ('"a" x:pets+', ["cat dog cats dogs"]),
        ('"a" (x:pets)+', ["cat", "dog", "cats", "dogs"]),
        ('"a" (x:(Cat Dog))+', ["cat dog cats dogs"]),
        ('"a" pets* x:pets+', ["dogs"]),
        ('"a" (x:Cat | y:pets)', ["cat"]),
        ('"a" (y:pets | x:Cat)', None),
        ('"a" pets[x:Cat | Dog]+', ["cat", "cats"]),
        ('x:("a" head:Cat Dog)', ["a cat dog"]),
    ],
)
def test_captures(tmp_path, pattern, wanted):
    extractor = d.load(tmp_path, d.joined(BASE, f"phase domain\nrule r {pattern} => T(v = x)"))
    assert d.made(extractor, "a cat dog cats dogs") == ([{"v": wanted}] if wanted else [])


def phrases(tmp_path, rules, text):
    grammar = d.load(tmp_path, d.joined(BASE, rules)).domain.grammar
    return grammar.read(text).document.items(0)


def test_the_longest_phrase_wins_then_the_highest_then_the_earliest(tmp_path):
    rules = """
        phase parse
        rule early -> P { "a" | "b" | "c" }
        rule late -> P { "a" | "b" | "c" "d" }
        rule high priority 1 -> P { "b" | "c" }
        """
    assert [i.rule for i in phrases(tmp_path, rules, "a b c d")] == ["early", "high", "late"]


def test_passes_run_in_order_whatever_their_order_in_the_file(tmp_path):
    rules = """
        phase combine 2
        rule last -> P { Marked Dog }
        phase combine
        rule middle -> Marked { "a" Cat }
        phase preprocess
        rule noise -> nothing { "um" }
        """
    assert [item.rule for item in phrases(tmp_path, rules, "a um cat um dog")] == ["last"]


def test_a_phrase_has_its_own_tags_its_marks_and_those_of_its_head(tmp_path):
    rules = """
        phase parse
        rule headed -> P small { "a" "not"@Marked? head:Dog }
        rule headless -> P { "the" Dog }
        """
    seen = {"P", "Marked", "Dog", "big", "small", "plural"}
    assert [i.symbol.tags & seen for i in phrases(tmp_path, rules, "a dogs a not dog the dog")] == [
        {"P", "Dog", "small", "plural"},
        {"P", "Dog", "small", "Marked"},
        {"P"},
    ]


def test_a_phrase_keeps_only_the_readings_that_its_head_was_tested_for(tmp_path):
    rules = 'words Act = verb(dog)\nphase parse\nrule r -> P { "to" head:verb }'
    phrase, word = phrases(tmp_path, rules, "to dog dog")
    assert phrase.symbol.tags & {"Act", "Dog"} == {"Act"}
    assert word.symbol.tags >= {"Act", "Dog"}


def test_domain_matches_overlap_and_a_higher_rule_blocks_only_at_its_anchor(tmp_path):
    rules = """
        phase domain
        rule sees pets "sees" pets => T(v = match)
        rule chases pets head:"chases" pets => T(v = match)
        rule denied priority 1 "no" pets head:"chases" => nothing
        """
    extractor = d.load(tmp_path, d.joined(BASE, rules))
    found = d.made(extractor, "no cat chases dogs chases cats sees dog")
    assert found == [{"v": ["dogs chases cats"]}, {"v": ["cats sees dog"]}]
