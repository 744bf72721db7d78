"""Rebuild the shipped models, and print the manual's table of policies.

CORPORA is a folder with muc4/{dev,tst1,tst2}, succession/ and microelectronics/.
"""

import argparse
import gc
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from cascade import Extractor, Result
from cascade.extraction.domain import Domain
from cascade.files.writing import write_atomically
from cascade.formats import WRITERS
from cascade.language.domain import load_domain
from cascade.language.models import BASELINE, model_path, write_model
from cascade.learning.policies.cases import cases_of
from cascade.learning.policies.train import train_on
from cascade.scoring.keyed import Keyed, read_keyed
from cascade.scoring.statistics import interval
from merger import Baseline, Policy, Tally, Template, tallied
from merger.training.cases import Settings


class Corpus(NamedTuple):
    texts: list[str]
    keys: list[str]
    test: tuple[str, str] | None
    """Scored, and never trained on."""
    policies: dict[str, dict[str, Any]]


MERGERS: dict[str, dict[str, Any]] = {
    "tree": {"cost": 2, "smallest_node": 150},
    "maxent": {"cost": 1.5},
    "cluster": {"folds": 3, "trials": 40},
    "wrapup": {},
}
CORPORA = {
    "terrorism": Corpus(
        ["muc4/dev", "muc4/tst1"],
        ["muc4/dev", "muc4/tst1"],
        ("muc4/tst2/tst2-muc4", "muc4/tst2/key-tst2.v4"),
        MERGERS,
    ),
    "succession": Corpus(
        ["succession/train.jsonl", "succession/modern.jsonl"],
        ["succession/train.key", "succession/modern.key"],
        ("succession/check.jsonl", "succession/check.key"),
        MERGERS,
    ),
    "microelectronics": Corpus(
        ["microelectronics/train.jsonl"], ["microelectronics/train.key"], None, {"wrapup": {}}
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.retrain", description=__doc__)
    parser.add_argument("corpora", type=Path, metavar="CORPORA")
    parser.add_argument("--domains", nargs="+", default=list(CORPORA), choices=CORPORA)
    parser.add_argument("--policies", nargs="+", help="only these")
    parser.add_argument("--responses", type=Path, help="a folder for wrapup's out-of-fold output")
    options = parser.parse_args()
    if options.responses:
        options.responses.mkdir(parents=True, exist_ok=True)
    gc.disable()
    print("| Domain | Policy | Merge errors | Recall | Precision | F | F, unread | F, test set |")
    print("|---" * 8 + "|")
    for name in options.domains:
        retrain(name, options.corpora, options.policies, options.responses)


def retrain(name: str, folder: Path, only: Sequence[str] | None, responses: Path | None) -> None:
    domain, corpus = load_domain(name), CORPORA[name]
    keyed = read_keyed(
        domain, [folder / t for t in corpus.texts], [folder / k for k in corpus.keys]
    )
    test = corpus.test and read_keyed(domain, [folder / corpus.test[0]], [folder / corpus.test[1]])
    cases_for = cache(lambda candidates: cases_of(domain, keyed, candidates=candidates))

    def row(label: str, policy: Policy | None, errors: str, tallies: Sequence[Tally]) -> None:
        total = tallied(tallies)
        tested = with_interval(scores(Extractor(domain, policy), test)) if test and policy else ""
        unread = [t for story, t in zip(keyed.stories, tallies, strict=True) if is_unread(story.id)]
        rates = f"{total.recall:.1f} | {total.precision:.1f} | {with_interval(tallies)}"
        rates += f" | {with_interval(unread) if unread else ''}"
        print(f"| `{name}` | {label} | {errors} | {rates} | {tested} |", flush=True)

    shown = False
    for policy, settings in corpus.policies.items():
        if only and policy not in only:
            continue
        cases = cases_for(policy == "wrapup")
        trained = train_on(policy, cases, Settings(**settings))
        write_model(model_path(domain, policy), domain, policy, trained.policy)
        errors = [
            "" if trained.merge_errors is None else f"{count:,} of {trained.merges:,}"
            for count in (trained.baseline_errors, trained.merge_errors or 0)
        ]
        if not shown:
            row(f"`{BASELINE}`", Baseline(), errors[0], [case.baseline for case in cases])
            shown = True
        row(f"`{policy}`", trained.policy, errors[1], trained.held_out)
        for stage, tallies in trained.stages:
            row(f"up to {stage}", None, "", tallies)
        if responses and trained.templates:
            write_response(responses / f"{name}.response", domain, keyed, trained.templates)


def write_response(
    path: Path, domain: Domain, keyed: Keyed, merged: Sequence[Sequence[Template]]
) -> None:
    grammar = domain.grammar
    results = (
        Result(story, events=grammar.events(grammar.read(story.text, story.date), templates))
        for story, templates in zip(keyed.stories, merged, strict=True)
    )
    with write_atomically(path) as stream:
        WRITERS["muc"](results, domain, stream)


def is_unread(story: str) -> bool:
    """Whether a MUC-4 story is among those that nobody read while writing the rules."""
    return "DEV-MUC3-0701" <= story <= "DEV-MUC3-1000"


def scores(extractor: Extractor, keyed: Keyed) -> list[Tally]:
    metric = keyed.metric
    results = extractor.extract_all(keyed.stories)
    return [metric.tally(keyed.keys[r.story.id], metric.answer(r.events)) for r in results]


def with_interval(tallies: Sequence[Tally]) -> str:
    low, high = interval(tallies)
    return f"{tallied(tallies).f:.1f} ({low:.1f} to {high:.1f})"


if __name__ == "__main__":
    main()
