"""Scores the groups of the parse phase against the chunks of a CoNLL-2000 file, by exact span.

Each sentence is turned back into ordinary text, so Cascade's own tokenizer and sentence splitter
run, and the file's part-of-speech tags are never shown to it. The conventions differ, and the key
is mapped to ours in these ways only:

- A possessive marker starts the next NP in CoNLL and stands between two groups here, so it is taken
  off the front of its chunk.
- A lone wh-word ("who", "which", "that", "what") is an NP in CoNLL and no group here. The score is
  given both without these chunks and with them counted as misses.
- A VP covers a chain of verbs ("plans to retire"), so verb groups with only adverbs between them
  are joined before they are scored.

Coordinations, dates and titles are not mapped: where the conventions differ, they count as errors.
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import cascade
from cascade.engine.items import Item
from cascade.extraction.grammar import Grammar

Span = tuple[int, int]

SPELLINGS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "(", "-RCB-": ")", "``": '"', "''": '"'}
CLOSERS = {",", ".", ";", ":", "?", "!", "%", "''", "'", "-RRB-", "-RCB-", "n't"}
CLITICS = {"'s", "'S", "'re", "'ve", "'ll", "'d", "'m"}
OPENERS = {"``", "`", "-LRB-", "-LCB-", "$", "#", "US$", "C$", "A$", "HK$"}


class Sentence(NamedTuple):
    text: str
    nouns: set[Span]
    wh_words: set[Span]
    verbs: set[Span]


def read(path: Path) -> Iterator[Sentence]:
    for filled, lines in groupby(path.read_text(encoding="utf-8").splitlines(), key=bool):
        if filled:
            yield restore([line.split() for line in lines])


def restore(rows: Sequence[Sequence[str]]) -> Sentence:
    text, previous = "", "``"
    chunks: list[tuple[str, list[tuple[str, Span]]]] = []
    for word, tag, label in rows:
        if previous not in OPENERS and word not in CLOSERS | CLITICS:
            text += " "
        start = len(text)
        if not (word == "." and text.endswith(".")):
            text += SPELLINGS.get(word, word).replace("\\/", "/").replace("#", "£")
        previous = word
        if not label.startswith("I-") or not chunks:
            chunks.append((label[2:], []))
        if tag != "POS" or label != "B-NP":
            chunks[-1][1].append((tag, (start, len(text))))
    sentence = Sentence(text, set(), set(), set())
    for kind, words in chunks:
        if words and kind in ("NP", "VP"):
            is_wh = len(words) == 1 and words[0][0] in ("WDT", "WP")
            nouns = sentence.wh_words if is_wh else sentence.nouns
            (nouns if kind == "NP" else sentence.verbs).add((words[0][1][0], words[-1][1][1]))
    return sentence


def parse(grammar: Grammar, text: str) -> list[Item]:
    document = grammar.read(text).document
    parsed = []
    for number in range(len(document.sentences)):
        items = document.preprocessed(number)
        for phase in document.analyser.later:
            if phase.name.startswith("parse"):
                items = phase.apply(items)
        parsed += items
    return parsed


def noun_groups(items: Sequence[Item]) -> set[Span]:
    return {(item.start, item.end) for item in items if "NG" in item.symbol.tags}


def verb_chains(items: Sequence[Item]) -> set[Span]:
    chains: list[Span] = []
    is_open = False
    for item in items:
        tags = item.symbol.tags
        if "VG" in tags:
            start = chains.pop()[0] if is_open and "tensed" not in tags else item.start
            chains.append((start, item.end))
            is_open = True
        elif "adverb" not in tags or "NG" in tags:
            is_open = False
    return set(chains)


def score(name: str, keys: Sequence[set[Span]], responses: Sequence[set[Span]]) -> str:
    right = sum(len(key & response) for key, response in zip(keys, responses, strict=True))
    wanted, given = max(sum(map(len, keys)), 1), max(sum(map(len, responses)), 1)
    figures = f"P {right / given:.1%}  R {right / wanted:.1%}  F {2 * right / (wanted + given):.1%}"
    return f"{name:<44}{figures}  of {wanted}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("chunks", type=Path, help="CoNLL-2000's train.txt or test.txt")
    parser.add_argument("--domain", default="succession", help="whose grammar to use")
    options = parser.parse_args()
    if not options.chunks.is_file():
        parser.error(f"{options.chunks} is not a file")
    grammar = cascade.load(options.domain).domain.grammar
    key = list(read(options.chunks))
    for case, recase in (("mixed case", str), ("capitals", str.upper)):
        parses = [parse(grammar, recase(sentence.text)) for sentence in key]
        nouns, verbs = list(map(noun_groups, parses)), list(map(verb_chains, parses))
        print(score(f"Noun groups, {case}", [s.nouns for s in key], nouns))
        print(score("  with wh-words as misses", [s.nouns | s.wh_words for s in key], nouns))
        print(score(f"Verb chains, {case}", [s.verbs for s in key], verbs))


if __name__ == "__main__":
    main()
