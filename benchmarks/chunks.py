"""The same cascade of four chunk rules over CoNLL-2000's part-of-speech tags, against NLTK.

Each side is given tagged sentences, one at a time, and builds a tree of chunks for each. Cascade's
time includes looking up each tag and making its item; NLTK's is that of `RegexpParser.parse`.
Neither tokenizes, tags or compiles. Every chunk, at every depth, must be the same.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count, groupby

from benchmarks.bench import Bench, Row, call_time, check_same, speed_row
from cascade.engine.items import Item
from cascade.engine.phrases import apply_all
from cascade.extraction.grammar import Grammar

# In NLTK's notation, with no rule for which its first match and our longest could differ.
STAGES = {
    "NP": "<DT|PRPS>? <JJ|JJR|JJS|CD>* <NN|NNS|NNP|NNPS|PRP>+",
    "PP": "<IN|TO> <NP>",
    "VP": "<MD>? <RB>* <VB|VBD|VBG|VBN|VBP|VBZ>+ <NP|PP>*",
    "CLAUSE": "<NP> <PP>* <VP>",
}


def against_chunker(bench: Bench) -> Iterator[Row]:
    lines = (bench.corpora / "conll2000" / "train.txt").read_text(encoding="utf-8").splitlines()
    sentences = [
        [re.sub(r"\W+", "OTHER", row.split()[1].replace("P$", "PS")) for row in rows]
        for filled, rows in groupby(lines, key=bool)
        if filled
    ]
    written = "\n".join(f"{label}: {{{rule}}}" for label, rule in STAGES.items())
    peer, theirs, chunks = bench.peer(
        "chunker", grammar=written, sentences=sentences, runs=bench.runs
    )
    grammar = bench.grammar("chunks", _translated())
    ours = bench.median(lambda: call_time(lambda: sum(1 for _ in _parse(grammar, sentences))))
    found = (
        (number, phrase.rule.upper(), phrase.start, phrase.end)
        for number, items in enumerate(_parse(grammar, sentences))
        for phrase in _chunks(items)
    )
    work = f"Four stages of chunk rules (the same {check_same(peer, found, chunks):,} chunks)"
    words = sum(map(len, sentences))
    yield speed_row(work, words / ours, peer, words / theirs)


def _translated() -> Iterator[str]:
    for tag in sorted(set(re.findall(r"\w+", " ".join(STAGES.values()))) - set(STAGES)):
        yield f'words {tag} = "{tag}"'
    for number, (label, rule) in enumerate(STAGES.items(), 1):
        yield f"class {label}"
        yield f"phase parse {number}"
        yield f"rule {label.lower()} -> {label} {{ {rule.replace('<', '(').replace('>', ')')} }}"


def _parse(grammar: Grammar, sentences: Sequence[Sequence[str]]) -> Iterator[list[Item]]:
    symbol_of = grammar.analyser.tokenizer.lexicon.cased.__getitem__
    for tags in sentences:
        items = list(map(Item, map(symbol_of, tags), count(), count(1)))
        yield apply_all(grammar.analyser.later, [items])[0]


def _chunks(items: Sequence[Item]) -> Iterator[Item]:
    for item in items:
        if item.children:
            yield item
            yield from _chunks(item.children)
