"""How a feature is timed from the command line and from Python, and the inputs that it is given.

A command's time runs from start to exit, with the grammar already compiled. Python's is that of the
same work in a new process, after the imports and after the extractor is loaded. Each is one run.
"""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from benchmarks.bench import Bench, command_time, count_words, output_of, texts_of
from cascade.formats import read_stories
from cascade.language.domain import built_in_domains, domain_folder
from cascade.text.plurals import counted

HEADS = ("Feature", "Small input", "CLI", "Python", "Large input", "CLI", "Python")
LARGE_WORDS = 40_000
PROGRAM = """
import io, time, cascade
from pathlib import Path
from cascade import convert, diff, explain, learn, link, score, train
from cascade.formats import WRITERS, read_stories
from cascade.regression import Suite
{setup}
started = time.process_time()
{call}
print(time.process_time() - started)
"""


class Input(NamedTuple):
    domain: str
    name: str
    texts: str
    keys: str = ""


class Job(NamedTuple):
    input: str
    arguments: list[str]
    setup: str
    call: str
    before: Callable[[], object] = lambda: None


Feature = tuple[str, Job, Job]
Group = Callable[[Bench], Iterator[Feature]]


def rows(bench: Bench, groups: Iterable[Group]) -> Iterator[list[str]]:
    for domain in built_in_domains():
        command_time("extract", "-d", domain, "-", given="A word.")
    for group in groups:
        for name, small, large in group(bench):
            yield [name, *_cells(small), *_cells(large)]


def _cells(job: Job) -> list[str]:
    job.before()
    command = command_time(*job.arguments)
    job.before()
    python = output_of([sys.executable, "-c", PROGRAM.format(setup=job.setup, call=job.call)])
    return [job.input, f"{command:.2f} s", f"{float(python):.3f} s"]


def described(domain: str, texts: Path, keys: Path | str = "") -> Input:
    stories = texts_of(texts)
    number = counted(len(stories), "story", "stories")
    return Input(domain, f"{number}, {count_words(stories):,} words", str(texts), str(keys))


def one_story(bench: Bench, domain: str) -> Input:
    """The first of the domain's own examples."""
    examples = domain_folder(domain) / "examples" / "stories.jsonl"
    path = bench.scratch / f"one-{domain}.jsonl"
    path.write_text(examples.read_text(encoding="utf-8").split("\n")[0], encoding="utf-8")
    return described(domain, path)


def examples(domain: str) -> Input:
    folder = domain_folder(domain) / "examples"
    return described(domain, folder / "stories.jsonl", folder / "stories.key")


def keyed(bench: Bench, domain: str) -> Input:
    """The domain's training stories. CASIE's are annotated, and so are their own keys."""
    if domain == "terrorism":
        return described(domain, bench.muc4_stories, bench.corpora / "muc4" / "dev")
    if domain == "cyber":
        annotated = bench.corpora / "casie" / "train.jsonl"
        return described(domain, annotated, annotated)
    folder = bench.corpora / domain
    return described(domain, folder / "train.jsonl", folder / "train.key")


def first_keyed(bench: Bench, domain: str, count: int) -> Input:
    """The first of those, for a domain whose training stories are JSON Lines."""
    whole, path = keyed(bench, domain), bench.scratch / f"first-{count}-{domain}.jsonl"
    path.write_bytes(b"\n".join(Path(whole.texts).read_bytes().splitlines()[:count]))
    return described(domain, path, path if whole.keys == whole.texts else whole.keys)


def many_stories(bench: Bench, domain: str) -> Input:
    """About `LARGE_WORDS` of the domain's training stories, which repeat if there are fewer."""
    path, words = bench.scratch / f"many-{domain}.jsonl", 0
    with path.open("w") as stream:
        for number, story in enumerate(cycle(read_stories(keyed(bench, domain).texts))):
            date = story.date and story.date.isoformat()
            print(json.dumps({"id": str(number), "date": date, "text": story.text}), file=stream)
            words += count_words([story.text])
            if words >= LARGE_WORDS:
                break
    return described(domain, path)
