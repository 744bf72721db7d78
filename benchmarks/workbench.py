"""The time from an edit in the workbench to its first results, and to all of them.

    python -m benchmarks.workbench STORIES [DOMAIN...]

It edits a new sample domain and each built-in DOMAIN, over the first 200 stories. It also checks
that each edit's events are those of an extractor that has reused nothing.
"""

import gc
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import median

import cascade
from cascade.formats import read_stories
from cascade.language.domain import domain_folder, load_unsaved
from cascade.workbench.rules.edit_loop import EditLoop
from cascade.workbench.rules.files import DomainFiles
from cascade.workbench.session import Session

STORIES = 200
RULE = "phase domain\nrule timed{n} priority {n}\n    {pattern}\n    => nothing\n"
EDITS = {
    "a rule": RULE.replace("{pattern}", "Organization head:VG NG"),
    "a rule, with a new word": RULE.replace(
        "{pattern}", "clause(subject = NG, verb = verb({word}))"
    ),
    "a phrase rule": 'phase combine\nrule timed{n} -> NG {{ head:NG "versus" NG{{1,{n}}} }}\n',
}
WORDS = ("launch", "approve", "reject", "warn", "unveil")


def edit_loop(folder: Path, stories: Sequence[cascade.Story]) -> Iterator[tuple[str, float, float]]:
    """For each kind of edit, the median CPU seconds to the first answer and to the last."""
    files = DomainFiles(folder)
    loop = EditLoop(Session(folder, stories), files)
    name = max(files.names(), key=lambda each: len(files.read(each).text))
    saved = files.read(name).text

    def timed(texts: dict[str, str], rule: str) -> tuple[float, float]:
        start = time.process_time()
        answer = loop.step(texts, rule)
        first = time.process_time() - start
        while not answer["complete"]:
            answer = loop.step(texts, rule, answer["done"])
        assert not answer["errors"], answer["errors"]
        return first, time.process_time() - start

    yield "opening the page", *timed({}, loop.trial({}).grammar.domain_rules[0].name)
    for kind, edit in EDITS.items():
        times = []
        for n, word in enumerate(WORDS, 1):
            texts = {name: f"{saved}\n{edit.format(n=n, word=word)}"}
            times.append(timed(texts, f"timed{n}"))
        trial = loop.trial(texts)
        fresh = cascade.Extractor(load_unsaved(folder, trial.unsaved), trial.extractor.policy)
        assert all(trial.result(story) == fresh.extract(story) for story in stories)
        yield kind, median(first for first, _ in times), median(whole for _, whole in times)


def main(stories_file: str, *domains: str) -> None:
    # As the `cascade` command does.
    gc.set_threshold(2_000_000, 20, 100)
    stories = list(islice(read_stories(stories_file), STORIES))
    print("| Domain | Edit | First results | All results |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as temporary:
        cascade.new_domain(sample := Path(temporary, "sample"))
        for folder in (sample, *map(domain_folder, domains)):
            for kind, first, whole in edit_loop(folder, stories):
                print(f"| `{folder.name}` | {kind} | {first:.2f} s | {whole:.2f} s |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
