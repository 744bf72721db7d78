"""Fits one stage's classifier, and scores each candidate by a model that did not see its story."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from cascade.extraction.tagger.features import Features, unpacked, with_template
from cascade.extraction.tagger.stages import IMPOSSIBLE
from cascade.extraction.tagger.table import Floats, Ints
from cascade.extraction.tagger.vocabulary import UNKNOWN, Vocabulary
from cascade.extraction.tagger.weights import Weights

LEAST_COUNT = 2
"""A feature that is seen only once gets no weight."""
LEAST_WEIGHT = 0.02
"""Smaller ones are dropped, which leaves a model a tenth of the size and scores the same."""


def fit_stage(
    features: Features,
    truth: Ints,
    usable: Ints,
    folds: Ints,
    strength: float,
    vocabulary: Vocabulary,
    advance: Callable[[float], None],
) -> tuple[Weights, Floats]:
    """The weights from all the candidates, and each candidate's out-of-fold log odds.

    `truth` and `usable` have a row for each candidate and a column for each label. Each label is a
    logistic regression of its own, on its usable candidates. `strength` is the inverse of the
    regularisation. `advance` is told each share of the work that is done.
    """
    keys, matrix = _matrix(features)
    scores = np.full(truth.shape, IMPOSSIBLE)
    weights, bias = np.zeros((len(keys), truth.shape[1]), np.float32), np.zeros(truth.shape[1])
    for label in range(truth.shape[1]):
        for fold in np.unique(folds):
            learned = _regression(
                matrix, truth[:, label], usable[:, label] & (folds != fold), strength
            )
            held_out = np.flatnonzero(folds == fold)
            scores[held_out, label] = matrix[held_out] @ learned[0] + learned[1]
        weights[:, label], bias[label] = _regression(
            matrix, truth[:, label], usable[:, label], strength
        )
        advance((usable[:, label].sum() + 1) / (usable.sum() + truth.shape[1]))
    kept = weights.any(1)
    return Weights(features.templates, keys[kept], weights[kept], bias, vocabulary), scores


def _matrix(features: Features) -> tuple[Ints, Any]:
    """The keys of the features that are seen often enough, sorted, and each candidate's amounts."""
    everyone, exact = np.arange(features.count), len(features.keys) - len(features.amounts)
    templates = [
        (keys, everyone, features.amounts[at - exact] if at >= exact else np.ones(features.count))
        for at, keys in enumerate(features.keys)
    ]
    templates += [
        (bag.keys, np.repeat(everyone, np.diff(bag.bounds)), bag.amounts) for bag in features.bags
    ]
    all_keys, blocks = [], []
    for number, (keys, candidates, amounts) in enumerate(templates):
        distinct, columns, counts = np.unique(keys, return_inverse=True, return_counts=True)
        kept = (counts >= LEAST_COUNT) & (np.array(unpacked(distinct)[:3]) != UNKNOWN).all(0)
        shape = features.count, len(distinct)
        blocks.append(sparse.csc_matrix((amounts, (candidates, columns)), shape, float)[:, kept])
        all_keys.append(with_template(number, distinct[kept]))
    return np.concatenate(all_keys), sparse.hstack(blocks, "csc").tocsr()


def _regression(matrix: Any, truth: Ints, usable: Ints, strength: float) -> tuple[Floats, float]:
    """One label's weights and bias."""
    wanted = truth[usable]
    if wanted.all() or not wanted.any() or not matrix.shape[1]:
        # There is nothing to tell apart, so every candidate has the label's smoothed rate.
        odds = np.log((wanted.sum() + 0.5) / ((~wanted).sum() + 0.5))
        return np.zeros(matrix.shape[1]), float(odds) if wanted.any() else IMPOSSIBLE
    learner = LogisticRegression(
        C=strength, solver="liblinear", dual=True, tol=0.1, max_iter=30, random_state=0
    )
    with warnings.catch_warnings():
        # Stopping early costs no accuracy here, and bounds the time.
        warnings.simplefilter("ignore", ConvergenceWarning)
        learner.fit(matrix if usable.all() else matrix[usable], wanted)
    weights = learner.coef_[0]
    return np.where(np.abs(weights) < LEAST_WEIGHT, 0, weights), float(learner.intercept_[0])
