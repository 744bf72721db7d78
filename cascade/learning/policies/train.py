"""Training a policy, and saying how well it does on stories that it was not trained on."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from attrs import field, frozen

from cascade.errors import InputError
from cascade.extraction.confidence import Confidence
from cascade.extraction.domain import Domain
from cascade.extraction.extractor import Extractor
from cascade.formats.readers.stories import Input
from cascade.language.confidence_file import confidence_data
from cascade.language.default_policy import check_changeable, set_default_policy
from cascade.language.domain import load_domain
from cascade.language.models import BASELINE, BEST, UNTRAINED, known_policy, model_path, write_model
from cascade.learning.confidence.examples import examples_of, extracted, judge_by_fills, out_of_fold
from cascade.learning.confidence.training import (
    DISCOUNT,
    ConfidenceTraining,
    TooFewEventsError,
    train_on_examples,
)
from cascade.learning.policies.cases import CaseMaker
from cascade.learning.policies.contest import WRAPUP, Entry, train_on, try_policies, winner
from cascade.learning.policies.held_out import with_held_out_mentions
from cascade.learning.policies.label_files import read_labels
from cascade.scoring import statistics
from cascade.scoring.keyed import Keyed, read_keyed
from cascade.scoring.metrics import PathLike
from merger import Tally, tallied
from merger.training.cases import Settings, Trained, TrainingError

_TAGGING = 0.15
_EXTRACTING = 0.1
"""The shares of the time that go to these steps."""


@frozen
class Training:
    """What `train` gives: the trained policy, and its scores beside the baseline's."""

    domain: Domain
    name: str
    trained: Trained | None
    """`None` if the best policy is one that needs no model."""
    baseline: Sequence[Tally] = ()
    warnings: Sequence[str] = ()
    entries: Mapping[str, Entry] = field(factory=dict)
    """With `best`, the result of each policy."""
    confidence: ConfidenceTraining | None = None
    """The confidence model, unless too few events were right or too few were wrong."""

    @property
    def extractor(self) -> Extractor:
        """One that uses the trained policy, or the baseline if there was nothing to learn."""
        confidence = Confidence(self.confidence.model) if self.confidence else None
        if self.trained and self.has_learned:
            return Extractor(self.domain, self.trained.policy, confidence)
        return Extractor(self.domain, UNTRAINED.get(self.name, UNTRAINED[BASELINE])(), confidence)

    @property
    def has_learned(self) -> bool:
        """Whether the model holds anything."""
        return self.trained is not None and not self.trained.policy.is_empty

    def save(self, path: PathLike) -> None:
        """Write the model, for `load(domain, model=path)` or `--model` to read.

        The confidence model goes inside the file, unless that is the domain's own.
        """
        policy = self.trained.policy if self.trained else None
        is_own = Path(path) == model_path(self.domain, self.name)
        inside = None
        if self.confidence and not is_own:
            inside = confidence_data(self.confidence.model, self.name, self.domain.view)
        write_model(Path(path), self.domain, self.name, policy, inside)
        if self.confidence and is_own:
            self.confidence.save()

    def make_default(self) -> None:
        """Save the model in the domain, and name its policy in `domain.toml`."""
        check_changeable(self.domain)
        if self.trained:
            self.save(model_path(self.domain, self.name))
        elif self.confidence:
            self.confidence.save()
        set_default_policy(self.domain, self.name)

    def lines(self, *, model: bool = False) -> Iterator[str]:
        """The scores. `model` puts the trees or weights before them."""
        trained = self.trained
        if model and trained:
            yield from (*trained.policy.lines(), "")
        if self.entries:
            yield "End to end, cross-validated:"
            for name, entry in self.entries.items():
                yield f"  {name:<9} {entry.remark or summary(entry.held_out)}"
            yield f"The best policy is '{self.name}'."
        elif trained:
            yield from self._scores(trained)

    def _scores(self, trained: Trained) -> Iterator[str]:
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
    discount: float = DISCOUNT,
    **options: Any,
) -> Training:
    """Train from keyed stories, or from a file of labelled merges. See `Settings` for options.

    The policy `best` tries them all, and gives the winner. Nothing is written until you call
    `save` or `make_default`. Keys also train the confidence model, with its `discount`.
    """
    if policy != BEST and known_policy(policy) in UNTRAINED:
        raise InputError(f"The policy '{policy}' needs no training.")
    loaded = load_domain(domain)
    settings = Settings(**options)
    try:
        if labels is not None:
            return Training(loaded, policy, _from_labels(policy, Path(labels), settings))
        if not keys:
            raise InputError("Training needs --keys, or else --labels.")
        return _from_keys(loaded, policy, read_keyed(loaded, texts, keys), settings, discount)
    except TrainingError as error:
        raise InputError(str(error)) from None
    except ModuleNotFoundError as error:
        raise InputError(
            f"Training needs '{error.name}': install Cascade's extra 'train'."
        ) from None


def _from_keys(
    domain: Domain, policy: str, keyed: Keyed, settings: Settings, discount: float
) -> Training:
    tagged = _TAGGING if domain.tagger else 0
    held_out_domain = with_held_out_mentions(domain, keyed, settings.part(0, tagged))
    maker = CaseMaker(held_out_domain, keyed)
    cases = maker.cases(settings.part(tagged, tagged + _EXTRACTING), candidates=policy == WRAPUP)
    baseline = [case.baseline for case in cases]
    settings = settings.part(tagged + _EXTRACTING, 1)
    entries: dict[str, Entry] = {}
    trained: Trained | None
    if policy == BEST:
        entries = try_policies(cases, partial(maker.case, candidates=True), settings)
        if domain.cluster:
            entries["cluster"] = Entry(remark="The weights in domain.toml would replace its model.")
        policy = winner(entries)
        trained = entries[policy].trained
    else:
        trained = train_on(policy, cases, settings)
    if trained:
        outputs = out_of_fold(held_out_domain, cases, trained)
    else:
        outputs = extracted(held_out_domain, UNTRAINED[policy](), keyed.stories)
    examples = examples_of(outputs, judge_by_fills(keyed))
    try:
        confidence = train_on_examples(domain, policy, examples, settings.part(1, 1), discount)
    except TooFewEventsError:
        confidence = None
    return Training(domain, policy, trained, baseline, keyed.warnings, entries, confidence)


def _from_labels(policy: str, path: Path, settings: Settings) -> Trained:
    from merger.training.gates import LEARNERS, train_gate_on_labels

    if policy not in LEARNERS:
        raise InputError(f"Only {' and '.join(LEARNERS)} can be trained from labelled merges.")
    return train_gate_on_labels(policy, read_labels(path), settings)
