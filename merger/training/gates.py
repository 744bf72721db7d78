"""Training the classifiers that gate the incremental merger."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeAlias

from attrs import evolve

from merger.policies.classifiers import Classifier, Features
from merger.policies.incremental import Attempts, Gated
from merger.policies.protocol import LearnedPolicy
from merger.tally import Tally, tallied
from merger.training.cases import Case, Instance, Settings, Trained, TrainingError
from merger.training.labels import merge_labels
from merger.training.learners import Table, grow_maxent, grow_tree
from merger.workspace import Partition, Workspace

Learner: TypeAlias = Callable[[Sequence[Instance], Settings], Classifier]
LEARNERS: dict[str, Learner] = {
    "tree": lambda found, settings: grow_tree(Table(found, settings.cost), settings.smallest_node),
    "maxent": lambda found, settings: grow_maxent(
        Table(found, settings.cost), settings.inverse_regularisation
    ),
}
THRESHOLDS = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.0)
"""The first wins a tie. The last lets a policy fall back on merging whatever unifies."""
_LABELLING = 0.3
"""The share of the time that goes to labelling."""
FEWEST_MERGES = 10


class Partitioner(LearnedPolicy, Protocol):
    def accepts(self, features: Features) -> bool: ...

    def partition(self, workspace: Workspace, attempts: Attempts | None = None) -> Partition: ...


def labelled(cases: Sequence[Case], settings: Settings) -> dict[Case, list[Instance]]:
    settings.progress("Labelling merges")
    f = tallied(case.baseline for case in cases).f
    labels = {}
    for number, case in enumerate(cases):
        settings.report("Labelling merges", _LABELLING * number / len(cases))
        if case.merges is None:
            case.merges = [each for each in merge_labels(case, f) if each.gain]
        labels[case] = case.merges
    _enough(sum(map(len, labels.values())))
    return labels


def _enough(merges: int) -> None:
    if merges < FEWEST_MERGES:
        raise TrainingError(
            f"Training needs {FEWEST_MERGES} merges or more that are known to be right or wrong, "
            f"and has {merges}."
        )


def is_grouped(cases: Sequence[Case]) -> bool:
    return any(case.events is not None for case in cases)


def thresholds_for(cases: Sequence[Case], settings: Settings) -> Sequence[float]:
    """Labels from a grouping are not in points of the score, so they always need tuning."""
    return THRESHOLDS if settings.tune_threshold or is_grouped(cases) else THRESHOLDS[:1]


def train_gate(name: str, cases: Sequence[Case], settings: Settings) -> Trained:
    folds = settings.fold_of(cases)
    labels = labelled(cases, settings)

    thresholds = thresholds_for(cases, settings)

    def fit(some: Sequence[Case]) -> list[Gated]:
        classifier = LEARNERS[name]([each for case in some for each in labels[case]], settings)
        return [Gated(classifier, threshold) for threshold in thresholds]

    return cross_validated(fit, labels, folds, settings)


def train_gate_on_labels(name: str, instances: Sequence[Instance], settings: Settings) -> Trained:
    """As the paper did: from labelled merges alone, with no keys."""
    _enough(len(instances))
    # A person's labels are clean enough to be fitted closely.
    settings = evolve(settings, inverse_regularisation=1.0)
    errors = 0
    for fold in range(settings.folds):
        rest = [each for n, each in enumerate(instances) if n % settings.folds != fold]
        classifier = LEARNERS[name](rest, settings)
        for features, gain in instances[fold :: settings.folds]:
            errors += (classifier.probability(features) > 0.5) != (gain > 0)
    wrong = sum(each.gain < 0 for each in instances)
    return Trained(Gated(LEARNERS[name](instances, settings)), (), errors, wrong, len(instances))


def tallies(policy: Partitioner, cases: Sequence[Case]) -> Iterator[Tally]:
    return (case.tally(policy.partition(case.workspace)) for case in cases)


def cross_validated(
    fit: Callable[[Sequence[Case]], Sequence[Partitioner]],
    labels: dict[Case, list[Instance]],
    folds: Sequence[int],
    settings: Settings,
) -> Trained:
    """`fit` gives one model at each threshold, and end-to-end F out of fold chooses among them.

    The score of a fold is at the threshold that the other folds choose.
    """
    cases, settings = list(labels), settings.part(_LABELLING, 1)
    settings.step("Fitting all the stories", 0)
    final = fit(cases)
    if not settings.cross_validate and len(final) == 1:
        return Trained(final[0])
    models, scores = [], {}
    for fold in range(settings.folds):
        settings.step(f"Fold {fold + 1} of {settings.folds}", (fold + 1) / (settings.folds + 1))
        models.append(fit([case for case, its in zip(cases, folds, strict=True) if its != fold]))
        for case, its in zip(cases, folds, strict=True):
            if its == fold:
                scores[case] = [case.tally(m.partition(case.workspace)) for m in models[fold]]

    def best(left_out: int | None) -> int:
        rows = [scores[case] for case, its in zip(cases, folds, strict=True) if its != left_out]
        return max(range(len(final)), key=lambda option: tallied(row[option] for row in rows).f)

    if not settings.cross_validate:
        return Trained(final[best(None)])
    chosen = [best(fold) for fold in range(settings.folds)]
    judged = [
        (models[fold][chosen[fold]].accepts(each.features), each.gain > 0)
        for case, fold in zip(cases, folds, strict=True)
        for each in labels[case]
    ]
    return Trained(
        final[best(None)],
        [scores[case][chosen[fold]] for case, fold in zip(cases, folds, strict=True)],
        sum(said != right for said, right in judged),
        sum(not right for _, right in judged),
        len(judged),
        fold_policies=[models[fold][chosen[fold]] for fold in folds],
    )
