"""The whole `cascade extract` command, with default settings and its grammar already compiled.

Cascade's time includes starting Python, loading the domain, reading and writing. spaCy's covers
only `nlp.pipe`, warmed up, on an evenly spread sample of the same stories. The work differs: spaCy
tags, parses and finds names in every sentence, and Cascade skips those that no rule could match.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.bench import Bench, Row, command_time, count_words, speed_row, texts_of

SAMPLE_WORDS = 25_000
SENTENCE = "John Smith, 47, was named president of ABC Corp."


def terrorism(bench: Bench) -> Iterator[Row]:
    yield _against_spacy(bench, "terrorism", bench.muc4_stories, "MUC-4 DEV", 20, 50)


def succession(bench: Bench) -> Iterator[Row]:
    yield _against_spacy(bench, "succession", bench.newswire, "Reuters newswire", 100, 300)


def one_sentence(bench: Bench) -> Iterator[Row]:
    _sentence_time("succession")
    seconds = bench.median(partial(_sentence_time, "succession"))
    work = "One sentence through the CLI, `succession`, start to exit"
    yield Row(work, f"{seconds:.2f} s", "", f"{seconds:.2f} s", "0.6 s", "0.25 s")


def _sentence_time(domain: str) -> float:
    return command_time("extract", "-d", domain, "-", given=SENTENCE)


def _against_spacy(bench: Bench, domain: str, path: Path, name: str, floor: int, goal: int) -> Row:
    texts = texts_of(path)
    words = count_words(texts)
    sample = texts[:: max(1, words // SAMPLE_WORDS)]
    peer, theirs = bench.peer("pipeline", texts=sample)
    _sentence_time(domain)
    output = bench.scratch / "results.jsonl"
    ours = bench.median(lambda: command_time("extract", "-d", domain, "-o", output, path))
    work = f"Whole command, `{domain}` on {name} ({words:,} words)"
    return speed_row(work, words / ours, peer, count_words(sample) / theirs, floor, goal)
