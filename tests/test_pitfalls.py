"""The kinds of input on which rule engines commonly fail."""

import os
import pickle
import subprocess
import sys

import pytest

from tests import small_domain as d
from tests.work import lines_run

SMALL = """
    class P
    words Place = "El Faro", Faro, "El Faro Airport", her, "o'neill", "north-east"
    template T
        v: text
        w: text
    phase domain
    """
ENGLISH = """
    import english
    template T
        v: text
    phase domain
    rule r verb(upgrade, kidnap, quit, "step down") => T(v = lemma(head))
    """


@pytest.fixture(scope="module")
def places(tmp_path_factory):
    rule = 'rule r Place ("near" other:Place)? => T(v = head, w = other)'
    return d.load(tmp_path_factory.mktemp("places"), d.joined(SMALL, rule))


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    return d.load(tmp_path_factory.mktemp("english"), ENGLISH)


def values(extractor, text):
    return [each["v"][0] for each in d.made(extractor, text)]


@pytest.mark.parametrize("start", ['"a"* "a"* any* "a"*', '"a"? ' * 12, '("a"+)+', "gap(50) " * 3])
def test_patterns_that_would_stall_a_backtracking_matcher(tmp_path, start):
    rules = f'rule r P => T(v = match)\nphase parse\nrule p -> P {{ {start} "b" }}'
    extractor = d.load(tmp_path, d.joined(SMALL, rules))
    # The "b" is in the same sentence, which therefore cannot be skipped.
    short, long = ("a b then " + "a " * length for length in (1000, 2000))
    assert values(extractor, long) == ["a b"]
    assert lines_run(extractor, long) < 2.2 * lines_run(extractor, short)


@pytest.mark.parametrize(
    ("literal", "text"),
    [("vice president", "Vice President"), ("S 10", "s 10"), ("A.B., inc", "a.b., INC")],
)
def test_literals_go_through_the_tokenizer(tmp_path, literal, text):
    extractor = d.load(tmp_path, d.joined(SMALL, f'rule r "{literal}" => T(v = match)'))
    assert values(extractor, f"the {text} left") == [text]


def test_the_winner_does_not_depend_on_the_hash_seed(tmp_path):
    ties = "".join(
        f'rule p{n} -> P {{ (followed_by(any) x{n}:"a" | !preceded_by("z") y:any) }}\n'
        for n in range(8)
    )
    d.write(tmp_path, d.joined(SMALL, f"rule r P => T(v = match.x0)\nphase parse\n{ties}"))
    script = "import sys, cascade; print(cascade.load(sys.argv[1]).extract('a').to_dict())"
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script, tmp_path],
            env={**os.environ, "PYTHONHASHSEED": seed, "CASCADE_CACHE": str(tmp_path / seed)},
            text=True,
        )
        for seed in "123"
    }
    assert len(outputs) == 1
    assert "'value': 'a'" in outputs.pop()


def test_context_is_no_part_of_the_match(tmp_path):
    rule = 'rule r preceded_by("in") Place followed_by("today") => T(v = match)'
    extractor = d.load(tmp_path, d.joined(SMALL, rule))
    assert values(extractor, "at Faro today, in her, in El Faro today") == ["El Faro"]


def test_an_absent_capture_leaves_its_slot_empty(places):
    assert d.made(places, "in Faro") == [{"v": ["Faro"]}]


@pytest.mark.parametrize("space", ["\n", "\r\n", "  ", "\u00a0", "\t"])
def test_a_listed_name_may_be_broken(places, space):
    assert values(places, f"in El{space}Faro now") == ["El Faro"]


def test_lists_respect_token_boundaries(places):
    assert values(places, "here and other Faroes, El Faroes") == []


@pytest.mark.parametrize("end", ["", ".", " AIRPORTS"])
def test_a_name_is_found_inside_the_start_of_a_longer_one(tmp_path, end):
    rule = 'rule r ("Salvador" | Port) => T(v = match)\nwords Port = "San Salvador Airport"'
    assert values(d.load(tmp_path, d.joined(SMALL, rule)), f"IN SAN SALVADOR{end}") == ["SALVADOR"]


@pytest.mark.parametrize("before", ["İİ", "Straße", "ﬁﬂ", "👩‍👩‍👧", "e\u0301e\u0301", "\ufeff"])
def test_offsets_slice_the_original_text(places, before):
    text = f"{before} in El Faro now"
    [evidence] = places.extract(text).events[0].fills("v")[0].evidence
    assert text[evidence.start : evidence.end] == "El Faro"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("“O’Neill”", "O’Neill"),
        ("Faro’s", "Faro"),
        ("north–east", "north–east"),
        ("there—Faro—then", "Faro"),
    ],
)
def test_typographic_marks_are_read_as_plain_ones(places, text, wanted):
    assert values(places, f"see {text} now") == [wanted]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Acme Corp. North America said it won.", 1),
        ("They named Lena B. Ortiz to the board.", 1),
        ("John Smith was named president of ABC Corp. Smith replaces Mike Jones.", 2),
    ],
)
def test_a_stop_after_an_abbreviation(english, text, count):
    assert len(english.domain.grammar.read(text).document.sentences) == count


@pytest.mark.parametrize("case", [str, str.upper, str.title])
@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("They are upgrading the plant.", "upgrade"),
        ("Rebels kidnapped the mayor.", "kidnap"),
        ("The chairman has quit.", "quit"),
        ("The chairman stepped down.", "step down"),
    ],
)
def test_lemmas_in_any_letter_case(english, case, text, lemma):
    assert values(english, case(text)) == [lemma]


def test_a_sentence_with_no_end(places):
    assert values(places, "word " * 100_000 + "El Faro") == ["El Faro"]


@pytest.mark.parametrize("piece", ["They saw El Faro near Faro. ", "and they saw El Faro "])
def test_twice_the_text_is_twice_the_work(places, piece):
    assert places.extract(piece * 300).events
    assert lines_run(places, piece * 600) < 2.2 * lines_run(places, piece * 300)


@pytest.mark.parametrize("piece", ["!", ".)", "-a"])
def test_a_very_long_token_or_run_of_marks(english, piece):
    assert values(english, f"Then {piece * 20_000}x quit.") == ["quit"]


def test_nothing_is_cut_in_a_story_of_two_megabytes(places):
    text = f"They flew{' on' * 20} {'x' * 120} to El Faro Airport. " * 10_000
    assert len(text) > 2_000_000
    assert values(places, text) == ["El Faro Airport"] * 10_000


def test_an_extractor_pickles_after_use(english):
    result = english.extract("The chairman stepped down.")
    assert result.events
    assert pickle.loads(pickle.dumps(english)).extract(result.story) == result


def test_one_sentence_repeated_ten_thousand_times(tmp_path):
    extractor = d.load(tmp_path, d.joined(SMALL, 'rule r "closed" => T(v = match)'))
    text = "It closed. " * 10_000
    assert values(extractor, text) == ["closed"] * 10_000
    assert [d.leaves(event) for event in extractor.extract(text).events] == [{"v": ["closed"]}]
