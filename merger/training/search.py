"""Learning the clustering's weights from end-to-end F."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from math import log
from random import Random

from merger.comparison.questions import NEGATION, PAPER
from merger.policies.classifiers import Linear, logistic
from merger.policies.clustering import PAPER_THRESHOLD, Clustering
from merger.tally import tallied
from merger.training.cases import Case, Instance, Settings, Trained
from merger.training.gates import THRESHOLDS, cross_validated, is_grouped, labelled, tallies
from merger.training.learners import DIGITS, Table, grow_linear, grow_maxent

SEARCHES = ("auto", "cma", "hill")
PAPER_TRIALS = 4007
PAPER_STEP = 0.33
CMA_TRIALS = 60
CMA_STEP = 0.3
HELD_OUT = 4
"""One story in this many is kept from the search, and chooses among its results."""


def train_clustering(cases: Sequence[Case], settings: Settings) -> Trained:
    folds = settings.fold_of(cases)
    labels = labelled(cases, settings)

    def fit(some: Sequence[Case]) -> list[Clustering]:
        if settings.search == "hill":
            return [_climb(some, settings.trials or PAPER_TRIALS, settings.seed)]
        if settings.search == "cma" or settings.trials:
            return [_evolve(some, labels, settings)]
        # Labels from a grouping are many and clean enough to weigh every question.
        grow = grow_linear if is_grouped(cases) else grow_maxent
        table = Table([each for case in some for each in labels[case]], settings.cost)
        model = grow(table, settings.inverse_regularisation)
        return [_with_weights(model, threshold) for threshold in THRESHOLDS]

    return cross_validated(fit, labels, folds, settings)


def _with_weights(model: Linear, threshold: float) -> Clustering:
    """The clustering that merges where the model's probability is above a threshold."""
    if not threshold:
        return Clustering({})
    # A clustering has no constant term, so that moves into the threshold.
    return Clustering(model.weights, logistic(log(threshold / (1 - threshold)) - model.bias))


class _Objective:
    """F on some stories. One with fewer than two templates scores the same under any weights."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self._open = [case for case in cases if case.workspace.size > 1]
        self._fixed = tallied(case.baseline for case in cases if case.workspace.size < 2)

    def __call__(self, policy: Clustering) -> float:
        return tallied([self._fixed, *tallies(policy, self._open)]).f


def _climb(cases: Sequence[Case], trials: int, seed: int) -> Clustering:
    """The paper's search: from zero, move one weight at random, and keep only a strict gain."""
    random, f = Random(seed), _Objective(cases)
    weights = {prefix + question: 0.0 for question in PAPER for prefix in ("", NEGATION)}
    best = f(Clustering(weights, PAPER_THRESHOLD))
    for _ in range(trials):
        question = random.choice(list(weights))
        moved = round(weights[question] + random.uniform(-PAPER_STEP, PAPER_STEP), DIGITS)
        trial = weights | {question: moved}
        if (score := f(Clustering(trial, PAPER_THRESHOLD))) > best:
            weights, best = trial, score
    return Clustering({name: weight for name, weight in weights.items() if weight}, PAPER_THRESHOLD)


def _evolve(
    cases: Sequence[Case], labels: Mapping[Case, Sequence[Instance]], settings: Settings
) -> Clustering:
    """CMA-ES over the weights and the threshold, from the questions that maximum entropy picks."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It asks for a plotting library that we do not use.
        import cma

    start = grow_maxent(Table([each for case in cases for each in labels[case]]))
    names = list(dict.fromkeys([*start.weights, *PAPER]))

    def policy(point: Sequence[float]) -> Clustering:
        weights = {n: round(float(w), DIGITS) for n, w in zip(names, point[1:], strict=True)}
        return Clustering(weights, round(logistic(-float(point[0])), DIGITS))

    searched = _Objective([case for n, case in enumerate(cases) if n % HELD_OUT])
    held_out = _Objective(cases[::HELD_OUT])
    origin = [start.bias, *(start.weights.get(name, 0.0) for name in names)]
    # The threshold matters most, so it is placed first.
    shifted = ([origin[0] + shift, *origin[1:]] for shift in (0, 0.5, -0.5, 1, 2))
    origin = max(shifted, key=lambda point: searched(policy(point)))
    options = {"seed": settings.seed + 1, "verbose": -9, "popsize": 10}
    strategy = cma.CMAEvolutionStrategy(origin, CMA_STEP, options)
    # With no weights, the closest pair that unifies is always merged. The search must beat that.
    found = [Clustering({}), policy(origin)]
    while strategy.countevals < (settings.trials or CMA_TRIALS):
        points = strategy.ask()
        strategy.tell(points, [-searched(policy(point)) for point in points])
        found.append(policy(strategy.mean))
    return max(found, key=lambda each: (held_out(each), searched(each)))
