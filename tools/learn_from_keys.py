"""Make a domain with `new`, `learn` and `train --policy best` alone, and score it on other stories.

It prints a row of the manual's table for each number of training stories.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cascade
from cascade.formats import read_stories
from cascade.scoring.metric import ALL_TEMPLATES


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.learn_from_keys", description=__doc__)
    parser.add_argument("train", type=Path, help="annotated stories, or texts with a .key beside")
    parser.add_argument("test", type=Path, help="the same, to score on")
    parser.add_argument("--sizes", type=int, nargs="+", help="only for annotated stories")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the domains")
    options = parser.parse_args()
    print("| Stories | Minutes | Policy | F | Arguments F | F under each policy |\n|" + "---|" * 6)
    with tempfile.TemporaryDirectory() as scratch:
        for size in options.sizes or [None]:
            folder = (options.keep or Path(scratch)) / str(size or "all")
            folder.mkdir(parents=True)
            print(row(folder, options.train, size, options.test), flush=True)


def sample(stories: Path, size: int | None, folder: Path) -> Path:
    """That many stories, spread evenly over the file."""
    if size is None:
        return stories
    lines = stories.read_bytes().splitlines(keepends=True)
    path = folder / "train.jsonl"
    path.write_bytes(b"".join(lines[at * len(lines) // size] for at in range(size)))
    return path


def key_of(stories: Path) -> Path:
    return key if (key := stories.with_suffix(".key")).exists() else stories


def row(folder: Path, whole: Path, size: int | None, test: Path) -> str:
    """The schema comes from all the training keys, since a sample may lack some slots."""
    train = sample(whole, size, folder)
    domain, keys = folder / "domain", ["--keys", key_of(train)]
    texts = ["--texts", train] if key_of(train) != train else []
    started = time.monotonic()
    for command in (
        ["new", domain, "--keys", key_of(whole)],
        ["learn", "-d", domain, *texts, *keys],
        ["train", "-d", domain, "--policy", "best", *texts, *keys],
    ):
        subprocess.run([sys.executable, "-m", "cascade", *command], check=True, stdout=sys.stderr)
    minutes = (time.monotonic() - started) / 60
    best = cascade.load(domain).domain.policy
    trained = [path.stem for path in sorted(domain.glob("models/*.json")) if path.stem != "tagger"]
    scores = {
        policy: cascade.score(
            domain, key_of(test), cascade.load(domain, policy).extract_all(read_stories(test))
        )
        for policy in dict.fromkeys(["none", "baseline", *trained, best])
    }
    arguments = scores[best].rows.get("ARGUMENT CLASSIFICATION")
    cells = [
        sum(1 for _ in read_stories(train)),
        f"{minutes:.1f}",
        f"`{best}`",
        f"{scores[best].tally(ALL_TEMPLATES).f:.1f}",
        f"{arguments.tally.f:.1f}" if arguments else "",
        ", ".join(f"`{policy}` {score.total.f:.1f}" for policy, score in scores.items()),
    ]
    return "| " + " | ".join(map(str, cells)) + " |"


if __name__ == "__main__":
    main()
