"""Training a policy, and saying how well it does on stories that it was not trained on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from attrs import frozen

from cascade.errors import InputError, suggestion
from cascade.extraction.domain import Domain
from cascade.extraction.extractor import Extractor
from cascade.formats.readers.stories import Input
from cascade.language.domain import load_domain
from cascade.language.models import BASELINE, known_policy, write_model
from cascade.learning.policies.cases import cases_of
from cascade.learning.policies.label_files import read_labels
from cascade.scoring import statistics
from cascade.scoring.keyed import read_keyed
from cascade.scoring.metrics import PathLike
from merger import Baseline, Tally, tallied
from merger.training.cases import Case, Settings, Trained, TrainingError


@frozen
class Training:
    """What `train` gives: the trained policy, and its scores beside the baseline's."""

    domain: Domain
    name: str
    trained: Trained
    baseline: Sequence[Tally] = ()
    warnings: Sequence[str] = ()

    @property
    def extractor(self) -> Extractor:
        """One that uses the trained policy, or the baseline if there was nothing to learn."""
        return Extractor(self.domain, self.trained.policy if self.has_learned else Baseline())

    @property
    def has_learned(self) -> bool:
        """Whether the model holds anything."""
        return not self.trained.policy.is_empty

    def save(self, path: PathLike) -> None:
        """Write the model, for `load(domain, model=path)` or `--model` to read."""
        write_model(Path(path), self.domain, self.name, self.trained.policy)

    def lines(self, *, model: bool = False) -> Iterator[str]:
        """The scores. `model` puts the trees or weights before them."""
        trained = self.trained
        if model:
            yield from (*trained.policy.lines(), "")
        if trained.merge_errors is not None:
            yield (
                f"Cross-validated merge errors: {trained.merge_errors:,} of {trained.merges:,}. "
                f"The baseline makes {trained.baseline_errors:,}."
            )
        for stage, tallies in trained.stages:
            yield f"Up to {stage}: {summary(tallies)}"
        if trained.held_out:
            yield f"End to end, cross-validated: {summary(trained.held_out)}"
            yield f"The baseline:                {summary(self.baseline)}"
        if not self.has_learned:
            yield f"Training found nothing to learn, so '{self.name}' runs as the baseline."


def summary(tallies: Sequence[Tally]) -> str:
    total, (low, high) = tallied(tallies), statistics.interval(tallies)
    return (
        f"F {total.f:.1f} ({low:.1f} to {high:.1f}), "
        f"recall {total.recall:.1f}, precision {total.precision:.1f}"
    )


def train(
    domain: PathLike | Domain,
    policy: str,
    texts: Iterable[Input] = (),
    keys: Iterable[PathLike] = (),
    labels: PathLike | None = None,
    **options: Any,
) -> Training:
    """Train from texts and keys, or from a file of labelled merges. See `Settings` for options."""
    if known_policy(policy) == BASELINE:
        raise InputError(f"The policy '{BASELINE}' needs no training.")
    loaded = load_domain(domain)
    settings = Settings(**options)
    try:
        if labels is not None:
            return Training(loaded, policy, _from_labels(policy, Path(labels), settings))
        if not texts or not keys:
            raise InputError("Training needs --texts and --keys, or else --labels.")
        keyed = read_keyed(loaded, texts, keys)
        settings.progress("Extracting")
        cases = cases_of(loaded, keyed, candidates=policy == "wrapup")
        trained = train_on(policy, cases, settings)
    except TrainingError as error:
        raise InputError(str(error)) from None
    except ModuleNotFoundError as error:
        raise InputError(
            f"Training needs '{error.name}': install Cascade's extra 'train'."
        ) from None
    return Training(loaded, policy, trained, [case.baseline for case in cases], keyed.warnings)


def _from_labels(policy: str, path: Path, settings: Settings) -> Trained:
    from merger.training.gates import LEARNERS, train_gate_on_labels

    if policy not in LEARNERS:
        raise InputError(f"Only {' and '.join(LEARNERS)} can be trained from labelled merges.")
    return train_gate_on_labels(policy, read_labels(path), settings)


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
    if policy == "wrapup":
        return wrapup.train_wrapup(cases, settings)
    if policy == "cluster":
        return train_clustering(cases, settings)
    return train_gate(policy, cases, settings)
