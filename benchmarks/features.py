"""Every other feature, from the command line and from Python, on a small input and a large one.

A command's time runs from start to exit, with the grammar already compiled. Python's is that of the
same work in a new process, after the imports and after the extractor is loaded. Each is one run.
"""

import json
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.bench import Bench, command_time, count_words, output_of, policies_of, texts_of
from cascade.formats import WRITERS, read_stories
from cascade.language.domain import built_in_domains, domain_folder, grammar_files
from cascade.language.models import BASELINE, LEARNED
from cascade.text.plurals import counted

HEADS = ("Feature", "Small input", "CLI", "Python", "Large input", "CLI", "Python")
PROGRAM = """
import io, time, cascade
from pathlib import Path
from cascade import diff, explain, learn, score, train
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


def _input(domain: str, texts: Path, keys: Path | str = "") -> Input:
    stories = texts_of(texts)
    number = counted(len(stories), "story", "stories")
    return Input(domain, f"{number}, {count_words(stories):,} words", str(texts), str(keys))


def _one(bench: Bench, domain: str) -> Input:
    """The first of the domain's own examples."""
    examples = domain_folder(domain) / "examples" / "stories.jsonl"
    path = bench.scratch / f"one-{domain}.jsonl"
    path.write_text(examples.read_text(encoding="utf-8").split("\n")[0], encoding="utf-8")
    return _input(domain, path)


def _examples(domain: str) -> Input:
    folder = domain_folder(domain) / "examples"
    return _input(domain, folder / "stories.jsonl", folder / "stories.key")


def _keyed(bench: Bench, domain: str) -> Input:
    folder = bench.corpora / ("muc4" if domain == "terrorism" else domain)
    if domain == "terrorism":
        return _input(domain, bench.muc4_stories, folder / "dev")
    return _input(domain, folder / "train.jsonl", folder / "train.key")


def _many(bench: Bench, domain: str) -> Input:
    """A thousand stories of the domain's own kind, which repeat if there are fewer."""
    stories = list(read_stories(_keyed(bench, domain).texts))
    path = bench.scratch / f"many-{domain}.jsonl"
    with path.open("w") as stream:
        for number, story in enumerate(islice(stories * 1000, 1000)):
            date = story.date and story.date.isoformat()
            print(json.dumps({"id": str(number), "date": date, "text": story.text}), file=stream)
    return _input(domain, path)


def _loading(given: Input, policy: str | None = None) -> str:
    return f"extractor = cascade.load({given.domain!r}, {policy!r}); domain = extractor.domain"


def _extract(given: Input, policy: str, format: str) -> Job:
    options = ["--policy", policy, "--format", format]
    results = f"extractor.extract_all(read_stories({given.texts!r}))"
    call = f"WRITERS[{format!r}]({results}, domain, io.TextIOWrapper(io.BytesIO(), 'utf-8'))"
    arguments = ["extract", "-d", given.domain, *options, given.texts]
    return Job(given.name, arguments, _loading(given, policy), call)


def policies(bench: Bench) -> Iterator[Feature]:
    for domain in built_in_domains():
        inputs = _one(bench, domain), _many(bench, domain)
        for policy in policies_of(domain):
            small, large = (_extract(given, policy, "jsonl") for given in inputs)
            yield f"`extract`, `{domain}`, `{policy}`", small, large


def formats(bench: Bench) -> Iterator[Feature]:
    inputs = _one(bench, "succession"), _many(bench, "succession")
    for format in WRITERS:
        small, large = (_extract(given, BASELINE, format) for given in inputs)
        yield f"`extract --format {format}`, `succession`", small, large


def scoring(bench: Bench) -> Iterator[Feature]:
    def jobs(given: Input) -> Iterator[Job]:
        files = [given.keys]
        for policy in (BASELINE, "wrapup"):
            files.append(str(bench.scratch / f"{policy}-{given.name}.muc"))
            command_time(*_extract(given, policy, "muc").arguments, "-o", files[-1])
        for command, paths in (("score", files[:2]), ("diff", files)):
            figure = "interval" if command == "score" else "change_in_f"
            call = f"{command}(domain, *{paths!r}).{figure}"
            yield Job(given.name, [command, "-d", given.domain, *paths], _loading(given), call)

    for domain in ("succession", "terrorism"):
        names = (f"`{command}`, `{domain}`" for command in ("score", "diff"))
        yield from zip(names, jobs(_examples(domain)), jobs(_keyed(bench, domain)), strict=True)


def _taught(given: Input, command: str, options: list[str], call: str) -> Job:
    arguments = [command, "-d", given.domain, "--texts", given.texts, "--keys", given.keys]
    setup = f"{_loading(given)}; texts, keys = [{given.texts!r}], [{given.keys!r}]"
    return Job(given.name, [*arguments, *options], setup, call)


def testing(bench: Bench) -> Iterator[Feature]:
    def job(given: Input) -> Job:
        baseline = str(bench.scratch / f"{given.name}.baseline")
        call = f"Suite(extractor, texts, keys, Path({baseline!r})).run()"
        made = _taught(given, "test", ["--baseline", baseline], call)
        command_time(*made.arguments, "--accept")
        return made

    for domain in ("succession", "terrorism"):
        name = f"`test`, `{domain}`, with its rule examples"
        yield name, job(_examples(domain)), job(_keyed(bench, domain))


def explaining(bench: Bench) -> Iterator[Feature]:
    def job(given: Input) -> Job:
        call = f"for story in read_stories({given.texts!r}): list(explain(extractor, story))"
        return Job(given.name, ["explain", "-d", given.domain, given.texts], _loading(given), call)

    yield "`explain`, `succession`", job(_one(bench, "succession")), job(_many(bench, "succession"))


def learning(bench: Bench) -> Iterator[Feature]:
    options = ["--force", "-o", str(bench.scratch / "learned.grammar")]
    inputs = _examples("succession"), _keyed(bench, "succession")
    call = "learn('succession', texts, keys)"
    small, large = (_taught(given, "learn", options, call) for given in inputs)
    yield "`learn`, `succession`", small, large


def training(bench: Bench) -> Iterator[Feature]:
    keyed, few = _keyed(bench, "succession"), bench.scratch / "few.jsonl"
    few.write_bytes(b"\n".join(Path(keyed.texts).read_bytes().splitlines()[:40]))
    inputs = _input("succession", few, keyed.keys), keyed
    for policy in LEARNED:
        options = ["--policy", policy, "--folds", "2", "-o", str(bench.scratch / "model.json")]
        call = f"train(domain, {policy!r}, texts, keys, folds=2)"
        small, large = (_taught(given, "train", options, call) for given in inputs)
        yield f"`train --policy {policy} --folds 2`, `succession`", small, large


def editing(bench: Bench) -> Iterator[Feature]:
    def job(domain: str, name: str, cold: bool) -> Job:
        folder = bench.scratch / f"edited-{domain}"
        shutil.copytree(domain_folder(domain), folder, dirs_exist_ok=True)
        one, file = _one(bench, domain).texts, grammar_files(folder).paths[0]
        arguments = ["extract", "-d", str(folder), "--policy", BASELINE, one]

        def edit() -> None:
            with file.open("a") as stream:
                stream.write(f"\nwords Edit{file.stat().st_size} = edit\n")
            if cold:
                shutil.rmtree(bench.scratch / "cache")

        command_time(*arguments)
        call = f"list(cascade.load({str(folder)!r}, 'baseline').extract_all(read_stories({one!r})))"
        return Job(name, arguments, "", call, edit)

    for domain in built_in_domains():
        small, large = job(domain, "One file edited", False), job(domain, "Nothing cached", True)
        yield f"First run after an edit, `{domain}`", small, large


GROUPS: dict[str, Group] = {
    "policies": policies,
    "formats": formats,
    "score": scoring,
    "test": testing,
    "explain": explaining,
    "learn": learning,
    "train": training,
    "edit": editing,
}
