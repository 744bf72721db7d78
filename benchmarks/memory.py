"""The peak resident memory of `cascade extract` while news streams through standard input.

The archive comes first, and then copies of it. Each story of a copy has a new id, and its rare
words, names among them, are spelt anew. So the vocabulary never stops growing, and an unbounded
cache would show.
"""

import json
import re
import subprocess
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from benchmarks.bench import CASCADE, Bench, BenchmarkError, Row
from cascade.text.plurals import counted

RARE = 20
WORD = re.compile("[A-Za-z]{4,}")
LETTERS = str.maketrans("0123456789", "bcdfghklmn")


def streaming(bench: Bench) -> Iterator[Row]:
    domain = bench.memory_domain
    command = [*CASCADE, "extract", "-d", domain, "--input-format", "jsonl", "-"]
    # Compiling takes memory of its own.
    subprocess.run(command, input=b'{"text": "A word."}', stdout=subprocess.DEVNULL, check=True)
    stories = [json.loads(line) for line in bench.archive.read_bytes().splitlines()]
    peaks = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        assert process.stdin
        for batch in [stories, *_copies(stories, bench.copies)]:
            process.stdin.writelines(f"{json.dumps(story)}\n".encode() for story in batch)
            process.stdin.flush()
            peaks.append(_peak(process.pid))
    if process.returncode:
        raise BenchmarkError(f"The stream ended with status {process.returncode}.")
    copies = counted(bench.copies, "copy", "copies")
    work = f"Peak memory, `{domain}` on the news archive and then {copies} with new names"
    course = f"MB after each: {', '.join(map(str, peaks))}"
    yield Row(work, course, f"The archive alone: {peaks[0]} MB", f"{peaks[-1]} MB")


def _copies(stories: Sequence[dict[str, str]], count: int) -> list[Iterable[dict[str, str]]]:
    counts = Counter(word for story in stories for word in WORD.findall(story["text"]))

    def marked(word: re.Match[str]) -> str:
        return f"{word[0][:2]}\0{word[0][2:]}" if counts[word[0]] < RARE else word[0]

    forms = [WORD.sub(marked, story["text"]) for story in stories]

    def copy(first: int) -> Iterator[dict[str, str]]:
        for number, (story, form) in enumerate(zip(stories, forms, strict=True), first):
            text = form.replace("\0", str(number).translate(LETTERS))
            yield story | {"id": f"copy-{number}", "text": text}

    return [copy(each * len(stories)) for each in range(count)]


def _peak(process: int) -> int:
    # The figure from `wait4` would start at the size of this process, which forked it.
    found = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{process}/status").read_text())
    if not found:
        raise BenchmarkError("The process ended before its input did.")
    return round(int(found[1]) * 1024 / 1e6)
