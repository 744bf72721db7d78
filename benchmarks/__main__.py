"""Time Cascade beside spaCy and NLTK, in one run on one core, and print Markdown tables.

All times but those of `workers` are CPU times. A word is a run of characters between white
space. Needs Linux.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import chunks, commands, features, jobs, memory, token_rules
from benchmarks.bench import Bench, BenchmarkError, machine, print_table
from cascade.errors import CascadeError

COMPARISONS = {
    "terrorism": commands.terrorism,
    "succession": commands.succession,
    "acquisitions": commands.acquisitions,
    "newswire": commands.newswire,
    "dense": commands.dense,
    "cyber": commands.cyber,
    "sentence": commands.one_sentence,
    "memory": memory.streaming,
    "workers": commands.two_workers,
    "matcher": token_rules.against_matcher,
    "chunker": chunks.against_chunker,
    "rules": token_rules.many_against_few,
}


def positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError("it must be 1 or more")
    return number


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    names = [*COMPARISONS, "features", *features.GROUPS]
    add = parser.add_argument
    add("corpora", type=Path, metavar="CORPORA", help="a folder laid out as in docs/speed.md")
    add("--peer-python", default=sys.executable, metavar="PATH", help="one with spaCy and NLTK")
    add(
        "--only",
        nargs="+",
        choices=names,
        default=list(COMPARISONS),
        metavar="NAME",
        help=f"of {', '.join(names)}; the default is those before 'features'",
    )
    add("--memory-domain", default="succession", metavar="DOMAIN", help="default: succession")
    add("--copies", type=positive, default=1, help="of the archive, for 'memory'; default: 1")
    add("--runs", type=positive, default=3, help="of each comparison, for a median; default: 3")
    options = parser.parse_args()
    if not options.corpora.is_dir():
        parser.error(f"{options.corpora} is not a folder")
    return options


def main() -> None:
    options = arguments()
    # An installed package has its bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CASCADE_CACHE"] = str(Path(scratch, "cache"))
        bench = Bench(
            options.corpora,
            Path(scratch),
            options.peer_python,
            options.runs,
            options.copies,
            options.memory_domain,
        )
        os.sched_setaffinity(0, {max(bench.cores)})
        print(machine())
        if chosen := [run for name, run in COMPARISONS.items() if name in options.only]:
            heads = ("Work", "Cascade", "Compared with", "Result")
            print_table(heads, (row for run in chosen for row in run(bench)))
        if groups := [g for n, g in features.GROUPS.items() if {n, "features"} & {*options.only}]:
            print_table(jobs.HEADS, jobs.rows(bench, groups))


if __name__ == "__main__":
    try:
        main()
    except (BenchmarkError, CascadeError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
