"""Trying every policy by cross-validation, to find the one that suits a corpus."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from attrs import evolve

from cascade.errors import InputError, suggestion
from cascade.language.models import BASELINE, NO_MERGING
from merger import Tally, tallied
from merger.training.cases import FEWEST_STORIES, Case, Settings, Trained, TrainingError

TIE = 0.2
"""A policy must beat every simpler one by more than so many points of F."""
WRAPUP = "wrapup"
SAMPLE_TEMPLATES = 1000
"""Wrap-Up is slow to train, so it is first tried on stories that have about so many templates."""
_SHARES = {"tree": (0.0, 0.2), "maxent": (0.2, 0.35), "cluster": (0.35, 0.55)}
"""When each is trained, as shares of the contest's time."""


class Entry(NamedTuple):
    """One policy's result."""

    held_out: Sequence[Tally] = ()
    """Each story's score. It is empty if the policy is out of the contest."""
    trained: Trained | None = None
    remark: str = ""


def train_on(policy: str, cases: Sequence[Case], settings: Settings) -> Trained:
    from merger.training import wrapup
    from merger.training.gates import train_gate
    from merger.training.search import SEARCHES, train_clustering

    if settings.search not in SEARCHES:
        raise InputError(
            f"Unknown search '{settings.search}'.{suggestion(settings.search, SEARCHES)}"
        )
    if settings.learner not in wrapup.LEARNERS:
        raise InputError(f"The learners are {' and '.join(wrapup.LEARNERS)}.")
    if policy == WRAPUP:
        return wrapup.train_wrapup(cases, settings)
    if policy == "cluster":
        return train_clustering(cases, settings)
    return train_gate(policy, cases, settings)


def try_policies(
    cases: Sequence[Case], with_candidates: Callable[[int], Case], settings: Settings
) -> dict[str, Entry]:
    """Each policy's result, the simplest first. `with_candidates` gives a case for Wrap-Up."""
    settings = evolve(settings, cross_validate=True, tune_threshold=True)
    settings.fold_of(cases)  # This refuses too few stories.
    entries = {
        NO_MERGING: Entry([case.tally(tuple(range(case.workspace.size))) for case in cases]),
        BASELINE: Entry([case.baseline for case in cases]),
    }
    for name, (start, end) in _SHARES.items():
        entries[name] = _entry(name, cases, settings.part(start, end, name))
    leader = winner(entries)
    sample = _sample(cases, settings.seed)
    rest = settings.part(_SHARES["cluster"][1], 1, WRAPUP)
    if len(sample) < len(cases):
        trial = _entry(WRAPUP, list(map(with_candidates, sample)), rest)
        ours = tallied(trial.held_out).f
        theirs = tallied(entries[leader].held_out[number] for number in sample).f
        if ours <= theirs + TIE:
            remark = f"On {len(sample)} stories its F is {ours:.1f}, and {leader}'s {theirs:.1f}."
            return entries | {WRAPUP: Entry(remark=trial.remark or remark)}
        rest = settings.part(len(sample) / len(cases), 1, f"{WRAPUP}, on all the stories")
    everything = list(map(with_candidates, range(len(cases))))
    return entries | {WRAPUP: _entry(WRAPUP, everything, rest)}


def winner(entries: Mapping[str, Entry]) -> str:
    """The simplest policy that ties with the highest score."""
    scores = {name: tallied(each.held_out).f for name, each in entries.items() if each.held_out}
    return next(name for name, f in scores.items() if f >= max(scores.values()) - TIE)


def _entry(name: str, cases: Sequence[Case], settings: Settings) -> Entry:
    try:
        trained = train_on(name, cases, settings)
    except TrainingError as error:
        return Entry(remark=str(error))
    if trained.policy.is_empty:
        return Entry(remark="Training found nothing to learn.")
    return Entry(trained.held_out, trained)


def _sample(cases: Sequence[Case], seed: int) -> list[int]:
    """The numbers of some stories, taken at random."""
    chosen: list[int] = []
    templates = 0
    for number in Random(seed).sample(range(len(cases)), len(cases)):
        if templates >= SAMPLE_TEMPLATES and len(chosen) >= FEWEST_STORIES:
            break
        chosen.append(number)
        templates += cases[number].workspace.size
    return sorted(chosen)
