"""The peak resident memory of `cascade extract` while newswire streams through standard input.

The stories go round and round, but each has a new id and its rare words, names among them, are
spelt anew every time. So the vocabulary never stops growing, and an unbounded cache would show.
"""

import json
import re
import subprocess
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path

from benchmarks.bench import CASCADE, Bench, BenchmarkError, Row

RARE = 20
SHARES = (0.1, 0.25, 0.5, 0.75, 1)
WORD = re.compile("[A-Za-z]{4,}")
LETTERS = str.maketrans("0123456789", "bcdfghklmn")


def streaming(bench: Bench, domain: str = "succession") -> Iterator[Row]:
    command = [*CASCADE, "extract", "-d", domain, "--input-format", "jsonl", "-"]
    # Compiling takes memory of its own.
    subprocess.run(command, input=b'{"text": "A word."}', stdout=subprocess.DEVNULL, check=True)
    stories, sent, peaks = _stories(bench.news), 0, []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        assert process.stdin
        for share in SHARES:
            while sent < share * bench.words:
                line, words = next(stories)
                process.stdin.write(line)
                sent += words
            process.stdin.flush()
            peaks.append(_peak(process.pid))
    if process.returncode:
        raise BenchmarkError(f"The stream ended with status {process.returncode}.")
    course = ", ".join(f"{peak} at {share:.0%}" for share, peak in zip(SHARES, peaks, strict=True))
    work = f"Peak memory, `{domain}` streaming {bench.words:,} words with ever-new names"
    yield Row(work, f"MB: {course}", "", f"{peaks[-1]} MB", "400 MB, flat", "200 MB")


def _stories(texts: Sequence[str]) -> Iterator[tuple[bytes, int]]:
    counts = Counter(word for text in texts for word in WORD.findall(text))

    def marked(word: re.Match[str]) -> str:
        return f"{word[0][:2]}\0{word[0][2:]}" if counts[word[0]] < RARE else word[0]

    forms = [(json.dumps(WORD.sub(marked, text)), len(text.split())) for text in texts]
    for number, (form, words) in enumerate(cycle(forms)):
        text = form.replace("\\u0000", str(number).translate(LETTERS))
        yield f'{{"id": "{number}", "text": {text}}}\n'.encode(), words


def _peak(process: int) -> int:
    # The figure from `wait4` would start at the size of this process, which forked it.
    found = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{process}/status").read_text())
    if not found:
        raise BenchmarkError("The process ended before its input did.")
    return round(int(found[1]) * 1024 / 1e6)
