"""The whole `cascade extract` command, with default settings and its grammar already compiled.

Cascade's time includes starting Python, loading the domain, reading and writing. spaCy's covers
only `nlp.pipe`, warmed up, on an evenly spread sample of the same stories. The work differs: spaCy
tags, parses and finds names in every sentence, and Cascade skips those that no rule could match.
"""

import filecmp
import os
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.bench import Bench, BenchmarkError, Row, command_time, speed_row

SENTENCE = "John Smith, 47, was named president of ABC Corp."


def terrorism(bench: Bench) -> Iterator[Row]:
    yield _against_spacy(bench, "terrorism", bench.muc4_stories, "MUC-4 DEV")


def succession(bench: Bench) -> Iterator[Row]:
    yield _against_spacy(bench, "succession", bench.archive, "the news archive")


def acquisitions(bench: Bench) -> Iterator[Row]:
    yield _against_spacy(bench, "acquisitions", bench.archive, "the news archive")


def newswire(bench: Bench) -> Iterator[Row]:
    yield _against_spacy(bench, "succession", bench.newswire, "the 1987 newswire")


def dense(bench: Bench) -> Iterator[Row]:
    """Nearly every story has an event. They are so few that start-up would hide their cost."""
    stories = bench.corpora / "news" / "changes-train.jsonl"
    name = "stories of changes, less start-up"
    yield _against_spacy(bench, "succession", stories, name, _sentence_time(bench, "succession"))


def cyber(bench: Bench) -> Iterator[Row]:
    yield _against_spacy(bench, "cyber", bench.corpora / "casie" / "train.jsonl", "CASIE")


def one_sentence(bench: Bench) -> Iterator[Row]:
    seconds = f"{_sentence_time(bench, 'succession'):.2f} s"
    yield Row("One sentence through the CLI, `succession`, start to exit", seconds, "", seconds)


def two_workers(bench: Bench) -> Iterator[Row]:
    """The only comparison by the wall clock, and the only one on more than one core."""
    outputs = {workers: bench.scratch / f"workers-{workers}.jsonl" for workers in (1, 2)}
    command = ["extract", "-d", "succession", str(bench.archive)]

    def wall_time(workers: int) -> float:
        started = time.perf_counter()
        command_time(*command, "--workers", str(workers), "-o", outputs[workers])
        return time.perf_counter() - started

    _extract_sentence("succession")
    pinned = os.sched_getaffinity(0)
    os.sched_setaffinity(0, bench.cores)
    try:
        one, two = (bench.median(partial(wall_time, workers)) for workers in outputs)
    finally:
        os.sched_setaffinity(0, pinned)
    if not filecmp.cmp(outputs[1], outputs[2], shallow=False):
        raise BenchmarkError("Two workers did not give the results of one.")
    work = "Two workers, `succession` on the news archive, by the wall clock"
    yield Row(work, f"{two:.1f} s", f"One worker: {one:.1f} s", f"{one / two:.2f}×")


def _extract_sentence(domain: str) -> float:
    """The first call for a domain also compiles its grammar."""
    return command_time("extract", "-d", domain, "-", given=SENTENCE)


def _sentence_time(bench: Bench, domain: str) -> float:
    _extract_sentence(domain)
    return bench.median(partial(_extract_sentence, domain))


def _against_spacy(bench: Bench, domain: str, path: Path, name: str, start_up: float = 0) -> Row:
    words, peer, theirs = bench.spacy_speed(path)
    _extract_sentence(domain)
    output = bench.scratch / "results.jsonl"
    ours = bench.median(lambda: command_time("extract", "-d", domain, "-o", output, path))
    work = f"Whole command, `{domain}` on {name} ({words:,} words)"
    return speed_row(work, words / (ours - start_up), peer, theirs)
