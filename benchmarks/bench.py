"""What every benchmark is given: the corpora, the clocks and the peers."""

import gc
import gzip
import json
import os
import platform
import re
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import cascade
from cascade.extraction.grammar import Grammar
from cascade.files.locations import MODELS
from cascade.formats import read_stories
from cascade.language.domain import domain_folder
from cascade.language.models import BASELINE, LEARNED

CASCADE = (sys.executable, "-m", "cascade")
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
SAMPLE_WORDS = 25_000


class BenchmarkError(Exception):
    """A figure would mean nothing."""


class Row(NamedTuple):
    work: str
    ours: str
    theirs: str
    result: str


class PeerSpeed(NamedTuple):
    corpus_words: int
    peer: str
    words_per_second: float


@dataclass
class Bench:
    corpora: Path
    scratch: Path
    peer_python: str
    runs: int
    copies: int = 1
    memory_domain: str = "succession"
    cores: set[int] = field(default_factory=lambda: os.sched_getaffinity(0))
    """Those that the process could use before it was pinned to one."""
    _spacy_speeds: dict[Path, PeerSpeed] = field(default_factory=dict, init=False)

    @cached_property
    def archive(self) -> Path:
        """The news archive, unpacked, since spaCy's time includes no unpacking either."""
        packed, path = self.corpora / "news" / "archive.jsonl.gz", self.scratch / "archive.jsonl"
        path.write_bytes(gzip.decompress(packed.read_bytes()))
        return path

    @property
    def newswire(self) -> Path:
        return self.corpora / "reuters" / "newswire.jsonl"

    @cached_property
    def muc4_stories(self) -> Path:
        """A folder of DEV's stories alone. NIST's has notes too."""
        folder = self.scratch / "muc4"
        folder.mkdir()
        for file in (self.corpora / "muc4" / "dev").iterdir():
            if file.name.startswith("dev-muc3-"):
                (folder / file.name).symlink_to(file.resolve())
        return folder

    @cached_property
    def news(self) -> list[str]:
        return texts_of(self.newswire)

    def median(self, measure: Callable[[], float]) -> float:
        return statistics.median(measure() for _ in range(self.runs))

    def peer(self, name: str, **given: Any) -> Any:
        """What the function of this name in peers.py returns, in the peers' own Python."""
        command = [self.peer_python, Path(__file__).with_name("peers.py"), name]
        return json.loads(output_of(command, json.dumps(given)))

    def spacy_speed(self, corpus: Path) -> PeerSpeed:
        """Of its small pipeline on an even sample, measured once for each corpus."""
        if corpus not in self._spacy_speeds:
            texts = texts_of(corpus)
            words = count_words(texts)
            sample = texts[:: max(1, words // SAMPLE_WORDS)]
            peer, seconds = self.peer("pipeline", texts=sample)
            self._spacy_speeds[corpus] = PeerSpeed(words, peer, count_words(sample) / seconds)
        return self._spacy_speeds[corpus]

    def grammar(self, name: str, lines: Iterable[str]) -> Grammar:
        folder = self.scratch / name
        folder.mkdir(exist_ok=True)
        (folder / "domain.toml").write_text("format = 1\n")
        (folder / "rules.grammar").write_text("\n".join(lines) + "\n")
        return cascade.load(folder).domain.grammar


def texts_of(*inputs: Path) -> list[str]:
    return [story.text for story in read_stories(*inputs)]


def policies_of(domain: str) -> list[str]:
    """Those that a built-in domain can run as it is shipped."""
    models = domain_folder(domain) / MODELS
    return [BASELINE, *(name for name in LEARNED if (models / f"{name}.json").is_file())]


def count_words(texts: Iterable[str]) -> int:
    return sum(len(text.split()) for text in texts)


def output_of(command: Sequence[str | Path], given: str = "") -> str:
    # The output may be binary, as Parquet is.
    run = subprocess.run(
        command,
        input=given,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=os.environ | ONE_THREAD,
    )
    if run.returncode:
        said = (run.stderr or run.stdout)[-2000:]
        raise BenchmarkError(f"This failed: {' '.join(map(str, command))}\n{said}")
    return run.stdout


def command_time(*arguments: str | Path, given: str = "") -> float:
    """Of a `cascade` command, from start to exit."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output_of([*CASCADE, *arguments], given)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def call_time(call: Callable[[], object]) -> float:
    # As on the peers' side, the collector is spared the benchmark's own data.
    gc.collect()
    gc.freeze()
    started = time.process_time()
    call()
    return time.process_time() - started


def check_same(what: str, ours: Iterable[Sequence[Any]], theirs: Iterable[Sequence[Any]]) -> int:
    """The number of matches, which must be the same on both sides."""
    mine, others = sorted(map(tuple, ours)), sorted(map(tuple, theirs))
    if not mine or mine != others:
        odd = sorted(set(mine) ^ set(others))[:3]
        raise BenchmarkError(f"Cascade has {len(mine)} matches and {what} {len(others)}: {odd}")
    return len(mine)


def speed_row(work: str, ours: float, peer: str, theirs: float) -> Row:
    speeds = f"{ours:,.0f} words/s", f"{peer}: {theirs:,.0f} words/s"
    return Row(work, *speeds, f"{ours / theirs:.1f}×")


def machine() -> str:
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"One core of {os.cpu_count()}, {named[1] if named else platform.machine()}; "
        f"{platform.system()}; Python {platform.python_version()}; "
        f"load average {os.getloadavg()[0]:.1f} at the start. CPU time."
    )


def print_table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n| {' | '.join(heads)} |\n{'|---' * len(heads)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
