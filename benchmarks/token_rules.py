"""Token rules, drawn at random from newswire and written in both rule languages.

The texts are reduced to words in lower case, so that both sides have the same tokens. A rule starts
with any word but the hundred commonest, and goes on with words, choices, a wildcard or an optional
article. It has one match at most at each place, so all matches and longest matches are the same.

From text, Cascade's time includes splitting sentences, tokenizing, looking words up and matching,
with no sentence skipped. spaCy's includes a tokenizer that splits at spaces, and its `Matcher`,
on a sample of the same texts, in which the matches must be the same. From tokens, both times are of
matching alone. Neither includes compiling the rules, and Cascade's include building its automata.
"""

import random
import re
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from benchmarks.bench import Bench, Row, call_time, check_same, count_words, speed_row
from cascade.extraction.grammar import Grammar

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


def against_matcher(bench: Bench) -> Iterator[Row]:
    texts = _texts(bench.news)
    words = count_words(texts)
    sample = texts[:: max(1, words // SAMPLE_WORDS)]
    # Drawn from the sample, so that every rule has a match to compare.
    rules = _rules(sample, 500)
    patterns = {name: [each.theirs() for each in rule] for name, rule in rules.items()}
    peer, tokenizing, matching, matches = bench.peer("matcher", patterns=patterns, texts=sample)
    count = check_same(peer, _matches(_grammar(bench, rules), sample), matches)

    ours = bench.median(lambda: call_time(partial(_count, _grammar(bench, rules), texts)))
    theirs = count_words(sample) / (tokenizing + matching)
    work = f"500 token rules, from text (the same {count:,} matches in spaCy's sample)"
    yield speed_row(work, words / ours, peer, theirs)

    ours = bench.median(lambda: _matching_time(_grammar(bench, rules), texts[:STORIES]))
    speeds = count_words(texts[:STORIES]) / ours, count_words(sample) / matching
    yield speed_row("The same, from ready tokens", speeds[0], peer, speeds[1])


def _matching_time(grammar: Grammar, texts: Sequence[str]) -> float:
    sentences = [grammar.analyser.tokenizer.tokens(text, 0, len(text)) for text in texts]
    matches = grammar.rules().phase.matches
    return call_time(lambda: sum(1 for items in sentences for _ in matches(items)))


def many_against_few(bench: Bench) -> Iterator[Row]:
    """Both have read the texts once. More rules make more matches, whose cost is included."""
    texts = _texts(bench.news[:STORIES])
    runs = [partial(_count, _grammar(bench, _rules(texts, n)), texts) for n in (5_000, 50)]
    counts = [run() for run in runs]
    rounds = [[call_time(run) for run in runs] for _ in range(bench.runs)]
    many, few = map(statistics.median, zip(*rounds, strict=True))
    words = count_words(texts)
    yield Row(
        "Time for 5,000 token rules over time for 50, once warm",
        f"{words / many:,.0f} words/s, {counts[0]:,} matches",
        f"50 rules: {words / few:,.0f} words/s, {counts[1]:,} matches",
        f"{many / few:.2f}",
    )


def _texts(news: Sequence[str]) -> list[str]:
    texts = (" ".join(re.findall("[a-z]+", text.lower())) for text in news)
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
        for match in grammar.matches(grammar.read(text)):
            yield number, match.rule.name, match.phrase.start, match.phrase.end


def _count(grammar: Grammar, texts: Sequence[str]) -> int:
    return sum(1 for _ in _matches(grammar, texts))
