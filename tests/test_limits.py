"""What is past a limit is refused clearly, and work on what is within them stays in proportion."""

import pytest

import cascade
from cascade.language import sources
from cascade.text.story import MOST_CHARACTERS
from merger import MAX_SIZE
from tests import small_domain as d
from tests.work import lines_run

HEAD = "template T\n    v: many text\nphase domain\n"
RULE = 'rule r "a" => T(v = match)\n'


def chain(link, last, length):
    links = [link.format(this=n, next=n + 1) for n in range(1, length)]
    return "\n".join([*links, last.format(this=length), ""])


CHAINS = {
    "Macros": lambda n: (
        chain('let m{this} = m{next} "b"?', 'let m{this} = "a"', n)
        + f"{HEAD}rule r m1 => T(v = match)"
    ),
    "Definitions": lambda n: (
        chain("define f{this}(x) = f{next}(x)", "define f{this}(x) = x", n)
        + f'{HEAD}rule r "a" => T(v = f1(match))'
    ),
    "Types": lambda n: (
        chain("template U{this} < U{next}", "template U{this}\n    v: text", n)
        + f'{HEAD}rule r "a" => U1(v = match)'
    ),
}


def refusal(folder, grammar, files=None):
    with pytest.raises(cascade.GrammarError) as caught:
        d.load(folder, grammar, files)
    assert all(problem.place.line for problem in caught.value.problems)
    return str(caught.value)


def test_a_story_past_the_limit_is_refused_by_its_id(tmp_path):
    extractor = d.load(tmp_path, HEAD + RULE)
    longest = "x" * MOST_CHARACTERS
    assert extractor.extract(longest).events == ()
    with pytest.raises(cascade.CascadeError, match=r"'big' has 5,000,001 .* limit is 5,000,000"):
        extractor.extract(cascade.Story(longest + "x", "big"))


@pytest.mark.parametrize("kind", CHAINS)
def test_chains_work_up_to_their_limit(tmp_path, kind):
    assert d.load(tmp_path / "within", CHAINS[kind](50)).extract("a").events
    assert f"{kind} are nested more than 50 deep" in refusal(tmp_path / "past", CHAINS[kind](51))


def test_imports_work_up_to_their_limit(tmp_path):
    def files(depth):
        return {f"in/f{n}.grammar": f"import f{n + 1}" * (n < depth) for n in range(1, depth + 1)}

    grammar = "import in/f1\n" + HEAD + RULE
    assert d.load(tmp_path / "within", grammar, files(50)).extract("a").events
    assert "Imports are nested more than 50 deep" in refusal(tmp_path / "past", grammar, files(51))


def test_a_statement_nested_too_deeply(tmp_path):
    def grammar(depth):
        return HEAD + 'rule r "a" ' + '("b" ' * depth + ")?" * depth + " => T(v = match)"

    assert d.load(tmp_path / "within", grammar(70)).extract("a b").events
    assert "the limit is 150 levels" in refusal(tmp_path / "past", grammar(80))


def test_grammar_files_count_together(tmp_path):
    half = "#" * (sources.MOST_GRAMMAR_BYTES // 2)
    said = refusal(tmp_path, HEAD + RULE + half, {"more.grammar": half})
    assert "more.grammar:1" in said
    assert "the limit is 5,000,000" in said


def test_a_word_list_past_the_limit(tmp_path):
    with (tmp_path / "big.txt").open("wb") as stream:
        stream.truncate(sources.MOST_LIST_BYTES + 1)
    said = refusal(tmp_path, 'words W = file("big.txt")\n' + HEAD + RULE)
    assert "'big.txt' is over the limit of 100,000,000 bytes" in said


def victims(count):
    names = [
        "Maria " + "".join("bdgklmnprt"[int(digit)] + "o" for digit in f"{n:04}").title()
        for n in range(count)
    ]
    return names, f"Guerrillas kidnapped {', '.join(names[:-1])} and {names[-1]} in Lima."


def test_a_huge_list_is_shared_out_and_no_member_is_lost():
    names, text = victims(2 * MAX_SIZE + 7)
    events = cascade.load("terrorism", "baseline").extract(text).events
    found = [[str(fill.value) for fill in event.fills("hum_tgt_name")] for event in events]
    assert [len(each) for each in found] == [MAX_SIZE, MAX_SIZE, 7]
    assert [name for each in found for name in each] == names


@pytest.mark.parametrize("policy", ["baseline", "wrapup"])
def test_a_list_twice_as_long_is_twice_the_work(policy):
    extractor = cascade.load("terrorism", policy)
    extractor.extract(victims(10)[1])
    long, short = (lines_run(extractor, victims(n)[1]) for n in (2 * MAX_SIZE, MAX_SIZE))
    assert long < 2.2 * short
