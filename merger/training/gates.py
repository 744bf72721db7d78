"""Training the classifiers that gate the incremental merger."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol, TypeAlias

from attrs import evolve

from merger.policies.classifiers import Classifier, Features
from merger.policies.incremental import Attempts, Gated
from merger.policies.protocol import LearnedPolicy
from merger.tally import Tally, tallied
from merger.training.cases import Case, Settings, Trained, TrainingError
from merger.training.labels import Instance, merge_labels
from merger.training.learners import Table, grow_maxent, grow_tree
from merger.workspace import Partition, Workspace

Learner: TypeAlias = Callable[[Sequence[Instance], Settings], Classifier]
LEARNERS: dict[str, Learner] = {
    "tree": lambda found, settings: grow_tree(Table(found, settings.cost), settings.smallest_node),
    "maxent": lambda found, settings: grow_maxent(
        Table(found, settings.cost), settings.inverse_regularisation
    ),
}
THRESHOLDS = (0.5, 0.4, 0.6, 0.3, 0.7, 0.2)
FEWEST_MERGES = 10


class Partitioner(LearnedPolicy, Protocol):
    def accepts(self, features: Features) -> bool: ...

    def partition(self, workspace: Workspace, attempts: Attempts | None = None) -> Partition: ...


def labelled(cases: Sequence[Case], settings: Settings) -> dict[Case, list[Instance]]:
    settings.progress("Labelling merges")
    f = tallied(case.baseline for case in cases).f
    labels = {case: [each for each in merge_labels(case, f) if each.gain] for case in cases}
    _enough(sum(map(len, labels.values())))
    return labels


def _enough(merges: int) -> None:
    if merges < FEWEST_MERGES:
        raise TrainingError(
            f"Training needs {FEWEST_MERGES} merges or more that are known to be right or wrong, "
            f"and has {merges}."
        )


def train_gate(name: str, cases: Sequence[Case], settings: Settings) -> Trained:
    folds = settings.fold_of(cases)
    labels = labelled(cases, settings)

    def fit(some: Sequence[Case]) -> Gated:
        classifier = LEARNERS[name]([each for case in some for each in labels[case]], settings)
        options = [
            Gated(classifier, t) for t in THRESHOLDS[: None if settings.tune_threshold else 1]
        ]
        return max(options, key=lambda gated: tallied(tallies(gated, some)).f)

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
    fit: Callable[[Sequence[Case]], Partitioner],
    labels: dict[Case, list[Instance]],
    folds: Sequence[int],
    settings: Settings,
) -> Trained:
    if not settings.cross_validate:
        return Trained(fit(list(labels)))
    models = []
    for fold in range(settings.folds):
        settings.progress(f"Fold {fold + 1} of {settings.folds}")
        models.append(fit([case for case, its in zip(labels, folds, strict=True) if its != fold]))
    pairs = [(case, models[fold]) for case, fold in zip(labels, folds, strict=True)]
    judged = [(m.accepts(each.features), each.gain > 0) for c, m in pairs for each in labels[c]]
    settings.progress("All the stories")
    return Trained(
        fit(list(labels)),
        [case.tally(model.partition(case.workspace)) for case, model in pairs],
        sum(said != right for said, right in judged),
        sum(not right for _, right in judged),
        len(judged),
    )
