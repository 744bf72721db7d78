"""Skipping the text that lacks a rule's words must never change a result."""

import random
from itertools import islice

import pytest

import cascade
from cascade.formats import read_stories
from tests import small_domain as d

BASE = """
    class Made, Marked, Short, Top
    class Low < Top
    feature pos = small
    words small = the, of
    words Low = alpha, "beta gamma", "Café", "U.S.", "of the"
    words Act = verb(fire, "step down"), noun(founder)
    words Name = Delta, "Delta Omega"
    words Odd = tm, "1½", "%", x_y, strasse
    words Prefix = co
    shape Digits = /\\d+/
    guess adverb = /.+ly/
    alias [Name] of [Name] by start -> Short
    template T
        v: text
    """
ATOMS = [
    *("Low", "Top", "Act", "Name", "Odd", "Digits", "adverb", "small", "Made", "Marked", "Short"),
    *('"alpha"', '"beta gamma"', '"fired the"', '"the"', '"."', '"zeta"', "verb(hire)", "/z.*/"),
    *("!Low", "any", "capitalised", "unknown", "past", "Act[past]", "Top[!Made]", "noun"),
]
WORDS = [
    *("alpha", "ALPHA", "alpha²", "alpha™", "beta gamma", "beta-gamma", "beta\n gamma", "CAFE"),
    *("Cafe\u0301", "U.S.", "the", "of", "fired", "ﬁred", "Fıred", "stepped down", "co-founder"),
    *(
        "Delta",
        "Delta Omega",
        "™",
        "1½",
        "½",
        "%",
        "x_y",
        "straße",
        "12",
        "oddly",
        "zeta",
        "hiring",
    ),
    *(".", ". The", ",", "“alpha”", "alpha’s", "alpha—zeta", "ａｌｐｈａ", "\n\n"),
]


def pattern(rng, depth=2):
    if not depth or rng.random() < 0.3:
        return rng.choice(ATOMS)
    shapes = ("{} {}", "{} | {}", "{}? {}", "{}+ {}*", "{} gap(3) {}", "{} followed_by({})")
    shape = rng.choice([*shapes, "!preceded_by({}) {}"])
    return f"({shape.format(pattern(rng, depth - 1), pattern(rng, depth - 1))})"


def assert_skipping_is_sound(extractor, story):
    everything = d.unmerged(extractor, story.text, story.date, skip=False)
    assert d.unmerged(extractor, story.text, story.date) == everything, story.text
    assert bool(extractor.extract(story).templates) == bool(everything), story.text
    return bool(everything)


def test_generated_grammars(tmp_path):
    rng = random.Random(1)
    matched = skipped = 0
    for _ in range(80):
        headed = f"{pattern(rng, 1)} head:{rng.choice(ATOMS)} ({pattern(rng, 1)})@Marked?"
        rules = f"""
            phase preprocess
            rule early -> {rng.choice(["nothing", "Name", "Made"])} {{ {pattern(rng, 1)} "the" }}
            phase parse
            rule a -> Made {{ {headed} }}
            phase combine
            rule b -> {rng.choice(["nothing", "Low", "Made"])} {{ {pattern(rng, 1)} }}
            phase domain
            rule c {rng.choice(["", "within 1"])} {pattern(rng)} => T(v = match)
            """
        extractor = d.load(tmp_path, d.joined(BASE, rules))
        for _ in range(30):
            text = " ".join(rng.choices(WORDS, k=rng.randint(1, 8)))
            matched += assert_skipping_is_sound(extractor, cascade.Story(text))
            skipped += not extractor.domain.grammar.sure_rules.triggers.possible(text)
    assert matched > 200
    assert skipped > 200


@pytest.mark.parametrize("word", ["alpha", "fired", "tm", "1½", "½", "strasse", "café"])
def test_every_spelling_that_matches_a_word_is_a_trigger(tmp_path, word):
    rules = f'phase domain\nrule r "{word}" => T(v = match)'
    extractor = d.load(tmp_path, d.joined(BASE, rules))
    assert sum(assert_skipping_is_sound(extractor, cascade.Story(text)) for text in WORDS)


def test_a_name_that_only_another_sentence_identifies_still_triggers(tmp_path):
    rules = "phase domain\nrule r who:Short verb(fire) => T(v = who)"
    extractor = d.load(tmp_path, d.joined(BASE, rules))
    assert d.made(extractor, "Delta Omega came. Then Delta fired.") == [{"v": ["Delta"]}]
    assert d.made(extractor, "Then Delta fired.") == []


def test_a_long_chain_of_phrase_rules(tmp_path):
    chain = "".join(f"class C{n + 1}\nrule r{n} -> C{n + 1} {{ C{n} }}\n" for n in range(300))
    rules = f'class C0\nphase parse\n{chain}phase domain\nrule r C300 | "zeta" => T(v = match)'
    assert d.made(d.load(tmp_path, d.joined(BASE, rules)), "zeta") == [{"v": ["zeta"]}]


def test_newswire(corpora):
    extractor = cascade.load("succession")
    stories = islice(read_stories(corpora / "reuters" / "newswire.jsonl"), 300)
    matched = sum(assert_skipping_is_sound(extractor, story) for story in stories)
    assert matched


@pytest.mark.parametrize("gap", [" ", "-", "  ", "\n    ", "\u00a0 "])
def test_a_trigger_of_several_words_is_found_across_any_space(tmp_path, gap):
    grammar = 'template T\n    v: text\nphase domain\nrule r "bow out now" => T(v = match)'
    triggers = d.load(tmp_path, grammar).domain.grammar.sure_rules.triggers
    assert triggers.possible(f"They bow out{gap}now.")
    assert not triggers.possible(f"They bow out{gap}later, not now.")
