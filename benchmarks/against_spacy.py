"""Time the whole `cascade extract` command beside spaCy's en_core_web_sm, on one core.

Cascade's time includes starting Python, loading the domain, reading and writing. spaCy's covers
only `nlp.pipe`, warmed up, on an evenly spread sample of the same stories. A word is a run of
characters between white space.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from cascade.errors import CascadeError
from cascade.formats import read_stories

SPACY_PROGRAM = """
import json, sys, time, spacy
texts = json.load(sys.stdin)
nlp = spacy.load("en_core_web_sm")
nlp(texts[0])
cpu, wall = time.process_time(), time.perf_counter()
for _ in nlp.pipe(texts):
    pass
print(json.dumps([time.process_time() - cpu, time.perf_counter() - wall]))
"""
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class Timing(NamedTuple):
    words: int
    cpu: float
    wall: float

    def speeds(self) -> tuple[float, float]:
        # Windows does not report the CPU time of child processes.
        return self.words / self.cpu if self.cpu else float("nan"), self.words / self.wall


def count_words(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)


def children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system


def time_cascade(domain: str, inputs: list[str], words: int) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "cascade", "extract", "-d", domain]
        cpu, wall = children_cpu(), time.perf_counter()
        subprocess.run([*command, "-o", Path(folder, "results.jsonl"), *inputs], check=True)
        return Timing(words, children_cpu() - cpu, time.perf_counter() - wall)


def time_spacy(python: str, texts: list[str]) -> Timing:
    run = subprocess.run(
        [python, "-c", SPACY_PROGRAM],
        input=json.dumps(texts).encode(),
        stdout=subprocess.PIPE,
        env=os.environ | ONE_THREAD,
        check=True,
    )
    return Timing(count_words(texts), *json.loads(run.stdout))


def pin_to_one_core() -> str:
    if not hasattr(os, "sched_setaffinity"):
        return "Not pinned to a core"
    core = max(os.sched_getaffinity(0))
    os.sched_setaffinity(0, {core})
    return f"Pinned to core {core}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="+", metavar="INPUT")
    parser.add_argument("-d", "--domain", required=True)
    parser.add_argument("--policy", help="if not the domain's own")
    parser.add_argument("--spacy-python", default=sys.executable, help="a Python that has spaCy")
    parser.add_argument("--sample-words", type=int, default=30_000, help="about how many for spaCy")
    parser.add_argument("--runs", type=int, default=3, help="of Cascade; the median is reported")
    options = parser.parse_args()

    texts = [story.text for story in read_stories(*options.inputs)]
    words = count_words(texts)
    if not words or options.runs < 1 or options.sample_words < 1:
        parser.error("there is nothing to time")
    print(f"{pin_to_one_core()}. {len(texts):,} stories.")
    policy = ["--policy", options.policy] if options.policy else []
    runs = [
        time_cascade(options.domain, [*policy, *options.inputs], words) for _ in range(options.runs)
    ]
    ours = sorted(runs, key=lambda run: run.wall)[len(runs) // 2]
    theirs = time_spacy(options.spacy_python, texts[:: max(1, words // options.sample_words)])

    print(f"{'':8}{'words':>12}{'words/CPU s':>14}{'words/wall s':>14}")
    for name, timing in [("Cascade", ours), ("spaCy", theirs)]:
        cpu, wall = timing.speeds()
        print(f"{name:8}{timing.words:12,}{cpu:14,.0f}{wall:14,.0f}")
    cpu, wall = (a / b for a, b in zip(ours.speeds(), theirs.speeds(), strict=True))
    print(f"{'Ratio':20}{cpu:14.1f}{wall:14.1f}")


if __name__ == "__main__":
    try:
        main()
    except (CascadeError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
