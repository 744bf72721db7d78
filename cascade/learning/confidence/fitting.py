"""Fitting and calibrating a confidence model, and measuring it by cross-validation.

A penalised logistic regression is flattened as far as its own out-of-fold predictions ask (Platt
scaling), and is then lowered by the discount.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from cascade.extraction.confidence import ABSENT, DIGITS, ConfidenceModel
from cascade.learning.confidence.examples import Example

INVERSE_REGULARISATION = 0.2
FEWEST_STORIES_OF_A_VALUE = 3
"""A rarer value gets no weight, and so counts as average."""
_WIDEST_LOG_ODDS = 30.0


def fit(examples: Sequence[Example], discount: float, folds: int, seed: int) -> ConfidenceModel:
    """The calibrated model. Its mean on these examples is their precision, less the discount."""
    labels = [each.is_right for each in examples]
    held_out = np.zeros(len(examples))
    for rest, numbers in _splits(examples, folds, seed):
        model = _regression(rest)
        # The bias is left out, because a fold with many errors leaves the others with few.
        held_out[numbers] = [model.log_odds(examples[n].features) - model.bias for n in numbers]
    slope = 0.0
    if len(set(labels)) > 1:
        scaling = LogisticRegression(C=10).fit(held_out[:, None], labels)
        slope = float(np.clip(scaling.coef_[0, 0], 0, 1))
    wanted = (sum(labels) + 1) / (len(labels) + 2) * (1 - discount)
    bias = brentq(
        lambda bias: expit(bias + slope * held_out).mean() - wanted,
        -_WIDEST_LOG_ODDS,
        _WIDEST_LOG_ODDS,
    )
    weights = {
        name: {value: round(slope * weight, DIGITS) for value, weight in its.items()}
        for name, its in _regression(examples).weights.items()
    }
    used = {name: its for name, its in weights.items() if any(its.values())}
    return ConfidenceModel(round(float(bias), DIGITS), used)


def cross_validated(
    examples: Sequence[Example], discount: float, folds: int, seed: int
) -> list[float]:
    """Each example's probability, by a model fitted and calibrated without its story."""
    found: dict[int, float] = {}
    for rest, numbers in _splits(examples, folds, seed):
        model = fit(rest, discount, folds, seed)
        found |= {number: model.probability(examples[number].features) for number in numbers}
    return [found[number] for number in range(len(examples))]


def _splits(
    examples: Sequence[Example], folds: int, seed: int
) -> Iterator[tuple[list[Example], list[int]]]:
    """For each fold, the other folds' examples and the numbers of its own. A story stays whole."""
    stories = sorted({each.story for each in examples})
    Random(seed).shuffle(stories)
    fold_of = {story: number % folds for number, story in enumerate(stories)}
    for fold in range(min(folds, len(stories))):
        yield (
            [each for each in examples if fold_of[each.story] != fold],
            [number for number, each in enumerate(examples) if fold_of[each.story] == fold],
        )


def _regression(examples: Sequence[Example]) -> ConfidenceModel:
    """The uncalibrated model, with each feature's weights centred on zero."""
    labels = [each.is_right for each in examples]
    names = sorted({name for each in examples for name, its in each.features.items() if its})
    rows = [_shares(each, names) for each in examples]
    seen = {(e.story, column) for e, row in zip(examples, rows, strict=True) for column in row}
    stories = Counter(column for _, column in seen)
    rows = [
        {
            column: share
            for column, share in row.items()
            if stories[column] >= FEWEST_STORIES_OF_A_VALUE
        }
        for row in rows
    ]
    if len(set(labels)) < 2 or not any(rows):
        return ConfidenceModel(0.0, {})
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform(rows)
    learner = LogisticRegression(C=INVERSE_REGULARISATION, max_iter=500).fit(table, labels)
    frequencies = np.asarray(table.mean(axis=0)).ravel()
    by_feature: dict[str, list[tuple[str, float, float]]] = {}
    for (name, value), weight, frequency in zip(
        vectorizer.feature_names_, learner.coef_[0], frequencies, strict=True
    ):
        by_feature.setdefault(name, []).append((value, float(weight), float(frequency)))
    bias, weights = float(learner.intercept_[0]), {}
    for name, its in by_feature.items():
        mean = sum(weight * share for _, weight, share in its) / sum(share for *_, share in its)
        weights[name] = {value: weight - mean for value, weight, _ in its}
        bias += mean
    return ConfidenceModel(bias, weights)


def _shares(example: Example, names: Sequence[str]) -> dict[tuple[str, str], float]:
    """An example's row, in which the values of one feature sum to one."""
    row = {}
    for name in names:
        values = example.features.get(name) or (ABSENT,)
        for value in sorted(values):
            row[name, value] = 1 / len(values)
    return row
