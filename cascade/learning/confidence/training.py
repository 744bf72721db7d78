"""A trained confidence model, with its reliability on stories that it was not trained on."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from attrs import frozen

from cascade.errors import InputError
from cascade.extraction.confidence import ConfidenceModel
from cascade.extraction.domain import Domain
from cascade.language.confidence_file import confidence_data, write_confidence
from cascade.language.models import BASELINE, NO_MERGING, load_policy, write_model
from cascade.learning.confidence.examples import Example
from cascade.scoring.metrics import PathLike
from merger import Baseline, NoMerging
from merger.training.cases import FEWEST_STORIES, Settings

DISCOUNT = 0.1
"""The share of precision that is expected to be lost on stories that did not shape the rules."""
FEWEST_OF_EACH = 5
_BANDS = (0.0, 0.3, 0.5, 0.7, 0.8, 0.9, 1.0)


class TooFewEventsError(InputError):
    """The keys judge too few events right, or too few wrong, to tell the two apart."""


@frozen
class ConfidenceTraining:
    """What `train_confidence` gives."""

    domain: Domain
    """With the view that the model is for."""
    policy: str
    model: ConfidenceModel
    held_out: Sequence[tuple[float, bool]]
    """Each event's cross-validated confidence, and whether it is right."""
    discount: float
    warnings: Sequence[str] = ()

    def save(self, path: PathLike | None = None) -> Path:
        """Store the model in the domain, and say where.

        With a path, write a copy of the policy there with the model inside it, for `--model`.
        """
        if path is None:
            return write_confidence(self.domain, self.policy, self.model)
        policy = load_policy(self.domain, self.policy, None)
        name = {Baseline: BASELINE, NoMerging: NO_MERGING}.get(type(policy), self.policy)
        learned = policy if hasattr(policy, "to_data") else None
        data = confidence_data(self.model, name, self.domain.view)
        write_model(Path(path), self.domain, name, learned, data)  # type: ignore[arg-type]
        return Path(path)

    def lines(self, *, model: bool = False) -> Iterator[str]:
        """The reliability table. `model` puts the weights before it."""
        if model:
            yield from (*self.model.lines(), "")
        if not self.held_out:
            return
        yield "Confidence, cross-validated:"
        yield f"  {'Band':<10} {'Events':>7} {'Mean':>6} {'Right':>6}"
        bands: dict[int, list[tuple[float, bool]]] = {}
        for each in sorted(self.held_out):
            bands.setdefault(bisect_right(_BANDS[:-1], each[0]), []).append(each)
        for band, its in bands.items():
            yield _row(f"{_BANDS[band - 1]} to {_BANDS[band]}", its)
        yield _row("All", self.held_out)
        if self.discount:
            yield f"The mean is {self.discount:.0%} low on purpose, as new stories are harder."


def _row(label: str, events: Sequence[tuple[float, bool]]) -> str:
    mean, right = map(fmean, zip(*events, strict=True))
    return f"  {label:<10} {len(events):>7,} {mean:>6.2f} {right:>6.2f}"


def train_on_examples(
    domain: Domain,
    policy: str,
    examples: Sequence[Example],
    settings: Settings,
    discount: float = DISCOUNT,
) -> ConfidenceTraining:
    """Fit the model of a domain's current view, from events that are judged already."""
    from cascade.learning.confidence import fitting

    if not 0 <= discount < 1:
        raise InputError(f"The discount must be at least 0 and less than 1, not {discount}.")
    labels = [each.is_right for each in examples]
    right, wrong = labels.count(True), labels.count(False)
    stories = len({each.story for each in examples})
    if min(right, wrong) < FEWEST_OF_EACH or stories < FEWEST_STORIES:
        raise TooFewEventsError(
            f"A confidence model needs {FEWEST_OF_EACH} right and {FEWEST_OF_EACH} wrong events "
            f"in {FEWEST_STORIES} stories, and has {right:,} and {wrong:,} in {stories:,}."
        )
    settings.step("Fitting the confidence model", 0)
    options = discount, settings.folds, settings.seed
    held_out = []
    if settings.cross_validate:
        held_out = list(zip(fitting.cross_validated(examples, *options), labels, strict=True))
    return ConfidenceTraining(domain, policy, fitting.fit(examples, *options), held_out, discount)
