"""Token rules, drawn at random from newswire and written in both rule languages.

The texts are reduced to words in lower case, so that both sides have the same tokens. A rule starts
with any word but the hundred commonest, and goes on with words, choices, a wildcard or an optional
article. It has one match at most at each place, so all matches and longest matches are the same.

Cascade's time runs from the string to the matches: it splits sentences, tokenizes, looks words up,
and builds its automata as it goes. No sentence is skipped. spaCy's covers only the calls of its
`Matcher`, on `Doc` objects made beforehand from a sample of the same texts, and the matches in that
sample must be the same. Neither time includes compiling the rules.
"""

import random
import re
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from benchmarks.bench import Bench, Row, call_time, check_same, count_words, speed_row
from cascade.grammar import Grammar

STORIES = 4_000
SAMPLE_WORDS = 25_000
ARTICLES = ("the", "a", "an")


class Element(NamedTuple):
    words: Sequence[str]
    """With none, any word."""
    optional: bool = False

    def ours(self) -> str:
        choice = " | ".join(f'"{word}"' for word in self.words) or "any"
        return f"({choice}){'?' * self.optional}"

    def theirs(self) -> dict[str, Any]:
        words = self.words[0] if len(self.words) == 1 else {"IN": self.words}
        return ({"LOWER": words} if self.words else {}) | ({"OP": "?"} if self.optional else {})


Rules = dict[str, list[Element]]


def against_matcher(bench: Bench) -> Row:
    texts = _texts(bench)
    words = count_words(texts)
    sample = texts[:: max(1, words // SAMPLE_WORDS)]
    # Drawn from the sample, so that every rule has a match to compare.
    rules = _rules(sample, 500)
    patterns = {name: [each.theirs() for each in rule] for name, rule in rules.items()}
    peer, theirs, matches = bench.peer("matcher", patterns=patterns, texts=sample)
    count = check_same(peer, _matches(_grammar(bench, rules), sample), matches)
    ours = bench.median(lambda: call_time(partial(_count, _grammar(bench, rules), texts)))
    work = f"500 token rules (the same {count:,} matches in spaCy's sample)"
    return speed_row(work, words / ours, peer, count_words(sample) / theirs, 50, 200)


def many_against_few(bench: Bench) -> Row:
    """Both have read the texts once. More rules make more matches, whose cost is included."""
    texts = _texts(bench)
    runs = [partial(_count, _grammar(bench, _rules(texts, n)), texts) for n in (5_000, 50)]
    counts = [run() for run in runs]
    rounds = [[call_time(run) for run in runs] for _ in range(bench.runs)]
    many, few = map(statistics.median, zip(*rounds, strict=True))
    words = count_words(texts)
    return Row(
        "Time for 5,000 token rules over time for 50, once warm",
        f"{words / many:,.0f} words/s, {counts[0]:,} matches",
        f"50 rules: {words / few:,.0f} words/s, {counts[1]:,} matches",
        f"{many / few:.2f}",
        "2",
        "1.2",
    )


def _texts(bench: Bench) -> list[str]:
    texts = (" ".join(re.findall("[a-z]+", text.lower())) for text in bench.news[:STORIES])
    return [text for text in texts if text]


def _rules(texts: Sequence[str], count: int) -> Rules:
    words = " ".join(texts).split()
    common = [word for word, _ in Counter(words).most_common(100)]
    frequent, vocabulary = set(common), sorted(set(words))
    triples = dict.fromkeys(zip(words, words[1:], words[2:], strict=False))
    usable = [each for each in triples if each[0] not in frequent and each[2] not in ARTICLES]
    chance = random.Random(0)
    chance.shuffle(usable)
    rules = {}
    for number, (first, second, third) in enumerate(usable[:count]):
        one, two, three = Element([first]), Element([second]), Element([third])
        rules[f"rule_{number}"] = [
            [one, two, three],
            [one, Element([]), three],
            [Element([first, *chance.sample(vocabulary, 3)]), two, three],
            [one, Element([second, *chance.sample(common, 2)]), Element(ARTICLES, True), three],
        ][number % 4]
    return rules


def _grammar(bench: Bench, rules: Rules) -> Grammar:
    lines = ["template Found", "    words: text", "phase domain"]
    for name, rule in rules.items():
        lines.append(
            f"rule {name} head:{' '.join(map(Element.ours, rule))} => Found(words = match)"
        )
    return bench.grammar(f"rules-{len(rules)}", lines)


def _matches(grammar: Grammar, texts: Sequence[str]) -> Iterator[tuple[int, str, int, int]]:
    for number, text in enumerate(texts):
        for match in grammar.matches(grammar.read(text).document):
            yield number, match.rule.name, match.phrase.start, match.phrase.end


def _count(grammar: Grammar, texts: Sequence[str]) -> int:
    return sum(1 for _ in _matches(grammar, texts))
