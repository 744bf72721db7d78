"""The process that retrains a domain. It leaves its models in a staging folder.

Each line that it prints is JSON: its progress, and at the end its outcome or an error.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import Any

from attrs import evolve

from cascade.errors import CascadeError, InputError
from cascade.extraction.domain import Domain
from cascade.extraction.extractor import Extractor
from cascade.language.loading import load
from cascade.language.models import BEST, model_path
from cascade.language.tagger_file import StoredTagger, tagger_path
from cascade.learning.learn import learn
from cascade.learning.policies.held_out import with_held_out_mentions
from cascade.learning.policies.train import train
from cascade.scoring.keyed import Keyed, read_keyed
from cascade.workbench.labelling.retraining import KEYS, STORIES_FOR_A_POLICY
from merger import Policy, tallied
from merger.training.cases import Settings

Progress = Callable[[str, float], object]


def retrain(folder: Path, staging: Path, progress: Progress) -> dict[str, Any]:
    """Train the learned phase, and with enough stories the policy. No rule is ever written."""

    def part(start: float, end: float, name: str = "") -> Progress:
        return lambda activity, share: progress(name or activity, start + share * (end - start))

    keys = [staging / KEYS]
    current = load(folder)
    keyed = read_keyed(current.domain, (), keys)
    trains_policy = sum(bool(each.events) for each in keyed.annotated()) >= STORIES_FOR_A_POLICY
    learned_by = 0.6 if trains_policy else 0.95
    scoring = part(0, learned_by / 3, "Scoring the present model")
    scoring("", 0)
    held_out = with_held_out_mentions(current.domain, keyed, Settings(report=scoring))
    before = _score(held_out, current.policy, keyed)

    staged, notes, after, policy = evolve(current.domain, folder=staging), [], None, None
    try:
        learned = learn(folder, keys=keys, only="tagger", progress=part(learned_by / 3, learned_by))
    except InputError as error:
        if not trains_policy:
            raise
        notes.append(str(error))
    else:
        assert learned.phase is not None
        learned.phase.save(tagger_path(staging))
        staged = evolve(staged, tagger=StoredTagger(tagger_path(staging), staged.grammar))
        notes += learned.phase.lines()
        if paths := _dotted_paths(keyed):
            notes.append(f"The learned phase leaves dotted slots to rules: {', '.join(paths)}.")
        after = _score(learned.phase.cross_validated(staged), current.policy, keyed)
    if trains_policy:
        training = train(staged, BEST, keys=keys, report=part(learned_by, 1))
        if training.trained:
            training.save(model_path(staged, training.name))
        elif training.confidence:
            training.confidence.save()
        policy, after = training.name, tallied(training.entries[training.name].held_out).f
        notes.append(f"The best merge policy is '{policy}'.")
    else:
        notes.append(f"The policy is trained from {STORIES_FOR_A_POLICY} stories with events on.")
    stories = len(keyed.stories)
    return {"before": before, "after": after, "stories": stories, "policy": policy, "notes": notes}


def _dotted_paths(keyed: Keyed) -> list[str]:
    events = (event for key in keyed.keys.values() for event in key.annotated.events)
    return sorted({name for event in events for name in event.slots if "." in name})


def _score(domain: Domain, policy: Policy, keyed: Keyed) -> float:
    metric, results = keyed.metric, Extractor(domain, policy).extract_all(keyed.stories)
    tallies = [metric.tally(keyed.keys[r.story.id], metric.answer(r.events)) for r in results]
    return tallied(tallies).f


def _say(**message: object) -> None:
    print(json.dumps(message), flush=True)


def _end_with_parent() -> None:
    """Standard input closes when the workbench ends, even if it was killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    Thread(target=_end_with_parent, daemon=True).start()
    try:
        paths = Path(sys.argv[1]), Path(sys.argv[2])
        _say(outcome=retrain(*paths, lambda activity, share: _say(activity=activity, share=share)))
    except CascadeError as failure:
        _say(error=str(failure))
