"""Time `cascade link` on made-up deals: python -m benchmarks.linking 100000 1000000

One row in twenty tells of a single event, and one in twenty is another event of a single company.
Of the rest, each event has one to four rows, which spell its names in different ways. Needs Linux.
"""

import argparse
import datetime
import json
import os
import random
import subprocess
import sys
import tempfile
from itertools import count, islice
from pathlib import Path

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
ENDINGS = ("", " Inc", " Holdings", " Holdings Plc")
STAGES = ("TALKS", "OFFERED", "AGREED", "COMPLETED")
FIRST_DAY = datetime.date(2010, 1, 1)


def company(number: int) -> str:
    digits = (number // len(SYLLABLES) ** place % len(SYLLABLES) for place in range(4))
    return "".join(SYLLABLES[digit] for digit in digits).title()


def reports(size: int):
    """Endless rows, each after the number of its real event."""
    chance = random.Random(0)
    stories = count()

    def report(event: int, buyer: int, day: int) -> tuple[int, dict]:
        story = next(stories)
        names = [company(number) + chance.choice(ENDINGS) for number in (buyer, size + event)]
        return event, {
            "story_id": f"story-{story}",
            "story_title": f"{names[0]} goes after {names[1]}",
            "story_date": str(FIRST_DAY + datetime.timedelta(day + chance.randrange(60))),
            "purchaser": names[0],
            "acquired": names[1],
            "purchaser_ticker": chance.choice([None, f"T{buyer}.N"]),
            "amount": chance.choice([None, 1_000_000 * (event % 900 + 1)]),
            "currency": "USD",
            "stage": chance.choice(STAGES),
            "confidence": round(chance.random(), 3),
            "sentence": f"{names[0]} is to buy {names[1]}, report {story} said" + ", and more" * 15,
        }

    for event in count(1):
        day = chance.randrange(3000)
        if event % 8 == 0:
            yield report(0, 0, 0)
            yield report(event, 1, day)
        else:
            buyer = chance.randrange(2, size // 10 + 3)
            yield from (report(event, buyer, day) for _ in range(chance.randint(1, 4)))


def write_reports(size: int, path: Path) -> int:
    """Writes this many rows, and returns the number of real events among them."""
    events = set()
    with path.open("w", encoding="utf-8") as stream:
        for event, row in islice(reports(size), size):
            events.add(event)
            stream.write(json.dumps(row) + "\n")
    return len(events)


def measure(size: int, folder: Path) -> str:
    flat, linked = folder / "flat.jsonl", folder / "linked.jsonl"
    events = write_reports(size, flat)
    command = [sys.executable, "-m", "cascade", "link", "-d", "acquisitions", "-o", linked, flat]
    _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    if status:
        sys.exit("cascade link failed.")
    with linked.open(encoding="utf-8") as stream:
        rows = sum(1 for _ in stream)
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    return f"| {size:,} | {events:,} | {rows:,} | {seconds:.1f} | {megabytes:,.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.linking", description=__doc__)
    parser.add_argument("sizes", type=int, nargs="+", metavar="ROWS")
    sizes = parser.parse_args().sizes
    print("| Rows in | Real events | Rows out | CPU seconds | Peak MB |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        # The first run may have to compile the domain.
        measure(10, Path(folder))
        for size in sizes:
            print(measure(size, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
