"""Rebuild the shipped models, and print the manual's table of policies.

CORPORA is a folder with muc4/{dev,tst1,tst2}, succession/, acquisitions/, news/,
microelectronics/ and casie/. Each domain's confidence models are trained with its default policy.
With --quick, the same models are trained side by side on all cores, and nothing is scored.
"""

import argparse
import gc
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.event_sets import training_sets
from cascade import Extractor, Result
from cascade.extraction.domain import FLAT, Domain
from cascade.files.writing import write_atomically
from cascade.formats import WRITERS
from cascade.formats.keys.annotated import AnnotatedStory
from cascade.language.domain import load_domain
from cascade.language.models import BASELINE, LEARNED, UNTRAINED, model_path, write_model
from cascade.language.tagger_file import tagger_path
from cascade.learning.confidence.examples import examples_of, extracted, judge_by_fills, out_of_fold
from cascade.learning.confidence.training import DISCOUNT, TooFewEventsError, train_on_examples
from cascade.learning.policies.cases import cases_of
from cascade.learning.policies.contest import train_on
from cascade.learning.tagger.learned_phase import learn_phase
from cascade.learning.train_confidence import examples_from_event_keys
from cascade.scoring.keyed import Keyed, read_keyed
from cascade.scoring.statistics import interval
from merger import Baseline, Policy, Tally, Template, tallied
from merger.policies.protocol import LearnedPolicy
from merger.training.cases import Case, Settings, Trained


class Corpus(NamedTuple):
    texts: list[str]
    keys: list[str]
    test: tuple[str, str] | None
    """Scored, and never trained on."""
    policies: dict[str, dict[str, Any]]
    mentions: Callable[[Keyed, Path], Sequence[AnnotatedStory]] | None = None
    """What its learned phase is trained on, given its keyed stories and the folder of corpora."""
    flat: str | None = None
    """The kind of event in `news/` whose keys train the confidence of its flat view."""
    discount: float = DISCOUNT


MERGERS: dict[str, dict[str, Any]] = {
    "tree": {"cost": 2, "smallest_node": 150},
    "maxent": {"cost": 1.5},
    "cluster": {"folds": 3},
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
        flat="changes",
    ),
    "acquisitions": Corpus(
        ["acquisitions/train.jsonl"],
        ["acquisitions/train.key"],
        None,
        {},
        flat="deals",
    ),
    "microelectronics": Corpus(
        ["microelectronics/train.jsonl"], ["microelectronics/train.key"], None, {"wrapup": {}}
    ),
    "cyber": Corpus(
        [],
        ["casie/train.jsonl"],
        ("casie/check.jsonl", "casie/check.jsonl"),
        {"tree": {}, "maxent": {}, "cluster": {}},
        lambda keyed, _: keyed.annotated(),
        # Its events come from the learned phase, whose output is out of fold already.
        discount=0,
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.retrain", description=__doc__)
    parser.add_argument("corpora", type=Path, metavar="CORPORA")
    parser.add_argument("--domains", nargs="+", default=list(CORPORA), choices=CORPORA)
    parser.add_argument("--policies", nargs="+", help="only these; baseline has only confidence")
    parser.add_argument("--responses", type=Path, help="a folder for wrapup's out-of-fold output")
    parser.add_argument("--quick", action="store_true", help="only train and write the models")
    options = parser.parse_args()
    if options.quick:
        retrain_quickly(options.domains, options.corpora, options.policies)
        return
    if options.responses:
        options.responses.mkdir(parents=True, exist_ok=True)
    gc.disable()
    print("| Domain | Policy | Merge errors | Recall | Precision | F | F, unread | F, test set |")
    print("|---" * 8 + "|")
    for name in options.domains:
        retrain(name, options.corpora, options.policies, options.responses)


def retrain_quickly(names: Sequence[str], folder: Path, only: Sequence[str] | None) -> None:
    """Each domain is a job of its own."""
    with ProcessPoolExecutor() as pool:
        jobs = {pool.submit(train_only, name, folder, only): name for name in names}
        for job in as_completed(jobs):
            for policy, model in job.result().items():
                save(load_domain(jobs[job]), policy, LEARNED[policy](model))


def train_only(name: str, folder: Path, only: Sequence[str] | None) -> dict[str, dict[str, Any]]:
    """The data of each policy's model."""
    gc.disable()
    domain, keyed = with_fresh_tagger(name, folder)
    cases_for = cache(lambda candidates: cases_of(domain, keyed, candidates=candidates))
    models = {}
    for policy, options in CORPORA[name].policies.items():
        if not only or policy in only:
            # The confidence model needs the default policy's output out of fold.
            settings = Settings(**options, cross_validate=policy == domain.policy)
            cases = cases_for(policy == "wrapup")
            trained = train_on(policy, cases, settings)
            models[policy] = trained.policy.to_data()
            if policy == domain.policy:
                retrain_confidence(name, folder, domain, keyed, (cases, trained))
    if domain.policy in UNTRAINED and (not only or domain.policy in only):
        retrain_confidence(name, folder, domain, keyed)
    return models


def retrain_confidence(
    name: str,
    folder: Path,
    domain: Domain,
    keyed: Keyed,
    learned: tuple[Sequence[Case], Trained] | None = None,
) -> None:
    """Train and save each view's model. `learned` is the default policy, if it needs training."""
    corpus = CORPORA[name]
    policy: Policy
    if learned:
        policy = Baseline() if learned[1].policy.is_empty else learned[1].policy
        outputs = out_of_fold(domain, *learned)
    else:
        policy = UNTRAINED[domain.policy]()
        outputs = extracted(domain, policy, keyed.stories)
    views = [(domain, examples_of(outputs, judge_by_fills(keyed)))]
    if corpus.flat:
        flat, sets = domain.with_view(FLAT), training_sets(corpus.flat, folder).values()
        stories = [story for each in sets for story in each.stories]
        keys = list(dict.fromkeys(each.key for each in sets))
        examples, _ = examples_from_event_keys(flat, policy, stories, keys)
        views.append((flat, examples))
    for viewed, examples in views:
        try:
            fitted = train_on_examples(viewed, domain.policy, examples, Settings(), corpus.discount)
            fitted.save()
            lines = list(fitted.lines())
        except TooFewEventsError as error:
            lines = [str(error)]
        heading = f"{domain.name}, {viewed.view or 'default'} view:"
        print(heading, *lines, sep="\n", file=sys.stderr, flush=True)


def with_fresh_tagger(name: str, folder: Path) -> tuple[Domain, Keyed]:
    """Train and save a domain's learned phase, if it has one.

    The domain that is returned reads each of the tagger's training stories with a model that did
    not see it.
    """
    domain, corpus = load_domain(name), CORPORA[name]
    keyed = training_set(domain, corpus, folder)
    if corpus.mentions is None:
        return domain, keyed
    phase = learn_phase(domain.grammar, corpus.mentions(keyed, folder))
    phase.save(tagger_path(domain.folder))
    print(*(f"{name}, learned phase: {line}" for line in phase.lines()), sep="\n", file=sys.stderr)
    return phase.cross_validated(domain), keyed


def training_set(domain: Domain, corpus: Corpus, folder: Path) -> Keyed:
    return read_keyed(domain, [folder / t for t in corpus.texts], [folder / k for k in corpus.keys])


def save(domain: Domain, name: str, policy: LearnedPolicy) -> None:
    write_model(model_path(domain, name), domain, name, policy)
    outcome = "nothing to learn, so it runs as the baseline" if policy.is_empty else "model written"
    print(f"{domain.name}, {name}: {outcome}", file=sys.stderr, flush=True)


def retrain(name: str, folder: Path, only: Sequence[str] | None, responses: Path | None) -> None:
    (domain, keyed), corpus = with_fresh_tagger(name, folder), CORPORA[name]
    test = corpus.test and read_keyed(domain, [folder / corpus.test[0]], [folder / corpus.test[1]])
    cases_for = cache(lambda candidates: cases_of(domain, keyed, candidates=candidates))

    def row(label: str, policy: Policy | None, errors: str, tallies: Sequence[Tally]) -> None:
        total = tallied(tallies)
        tested = with_interval(scores(Extractor(domain, policy), test)) if test and policy else ""
        unread = [t for story, t in zip(keyed.stories, tallies, strict=True) if is_unread(story.id)]
        rates = f"{total.recall:.1f} | {total.precision:.1f} | {with_interval(tallies)}"
        rates += f" | {with_interval(unread) if unread else ''}"
        print(f"| `{name}` | {label} | {errors} | {rates} | {tested} |", flush=True)

    if domain.policy in UNTRAINED and (not only or domain.policy in only):
        retrain_confidence(name, folder, domain, keyed)
    shown = False
    for policy, settings in corpus.policies.items():
        if only and policy not in only:
            continue
        cases = cases_for(policy == "wrapup")
        trained = train_on(policy, cases, Settings(**settings))
        save(domain, policy, trained.policy)
        if policy == domain.policy:
            retrain_confidence(name, folder, domain, keyed, (cases, trained))
        errors = [
            "" if trained.merge_errors is None else f"{count:,} of {trained.merges:,}"
            for count in (trained.baseline_errors, trained.merge_errors or 0)
        ]
        if not shown:
            row(f"`{BASELINE}`", Baseline(), errors[0], [case.baseline for case in cases])
            shown = True
        if trained.policy.is_empty:
            print(
                f"| `{name}` | `{policy}` | Nothing to learn: it runs as the baseline | | | | | |"
            )
            continue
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
        Result(
            story,
            events=grammar.events(grammar.read(story.text, story.date, story.title), templates),
        )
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
