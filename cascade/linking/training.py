"""Trains the linker's weights from keys that list real events and their stories."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from attrs import frozen

from cascade.errors import InputError
from cascade.extraction.domain import Domain
from cascade.extraction.extractor import Extractor, OnFailure
from cascade.linking.aliases import Aliases, read_aliases
from cascade.linking.clustering import THRESHOLD, Clusterer
from cascade.linking.comparison import default_weights
from cascade.linking.inputs import Inputs, ReportReader
from cascade.linking.model import save_weights
from cascade.linking.names import Names
from cascade.scoring.event_keys import RealEvent, read_event_key
from cascade.scoring.event_matching import RowMatcher
from merger.policies.classifiers import Linear

PRIOR_VARIANCE = 1.0
"""How far a weight is expected to lie from its default. It keeps a small key from doing harm."""
STEPS = 500


@frozen
class TrainedLinker:
    """Trained weights, and how they did on the pairs that they were trained on."""

    domain: Domain
    weights: Linear
    pairs: int
    right_before: int
    right_after: int

    def save(self, path: str | os.PathLike[str] | None = None) -> Path:
        """Write the model to a file, or into the domain, and give its path."""
        return save_weights(self.domain, self.weights, path)


def train_linker(
    domain: str | os.PathLike[str] | Extractor,
    inputs: Inputs,
    keys: Iterable[str | os.PathLike[str]],
    aliases: Aliases | None = None,
    workers: int = 1,
    on_failure: OnFailure | None = None,
) -> TrainedLinker:
    """Train the weights that `link` uses. The other arguments are those of `link`.

    Args:
        keys: JSON Lines files with a line for each real event. A line has the ids of its
            `stories`, and for each slot that identifies it, a value or a list of spellings.

    Returns:
        The trained weights, with `save(path=None)`.

    Raises:
        InputError: A key is malformed, or settles no pair of the reports.
    """
    reader = ReportReader(domain, workers, on_failure)
    settings, defaults = reader.settings, default_weights(reader.settings)
    by_story: dict[str, list[RealEvent]] = {}
    for event in (event for path in keys for event in read_event_key(path)):
        for story in (*event.stories, *event.mentions):
            by_story.setdefault(story, []).append(event)
    matcher = RowMatcher(reader.domain, settings.identity)
    names = Names(reader.domain.grammar, read_aliases(aliases))
    clusterer = Clusterer(reader.reports(inputs), settings, names, defaults)
    events = [
        {
            event
            for report in cluster.reports
            for event in by_story.get(report.story_id, ())
            if matcher.tells_of(dict(zip(settings.slots, report.values, strict=True)), event)
        }
        for cluster in clusterer.clusters
    ]
    examples = [
        (features, not events[one].isdisjoint(events[other]))
        for one, other, features in clusterer.comparisons()
        if events[one] and events[other]
    ]
    if not examples:
        raise InputError(
            "There is nothing to learn: the keys cover no two reports whose names differ. "
            "Check that their 'stories' are the ids of the inputs."
        )
    trained = _fitted(examples, defaults)
    before, after = (
        sum((model.probability(features) > THRESHOLD) == same for features, same in examples)
        for model in (defaults, trained)
    )
    return TrainedLinker(reader.domain, trained, len(examples), before, after)


def _fitted(examples: Sequence[tuple[frozenset[str], bool]], prior: Linear) -> Linear:
    """Logistic regression with a Gaussian prior that is centred on the default weights."""
    import numpy as np

    names = sorted(prior.weights)
    x = np.array([[1.0, *(name in features for name in names)] for features, _ in examples])
    y = np.array([same for _, same in examples])
    weights = centre = np.array([prior.bias, *(prior.weights[name] for name in names)])
    # This bounds the curvature everywhere, so that every step is an improvement.
    step = np.linalg.inv(x.T @ x / 4 + np.eye(len(centre)) / PRIOR_VARIANCE)
    for _ in range(STEPS):
        errors = y - 1 / (1 + np.exp(-x @ weights))
        weights = weights + step @ (x.T @ errors - (weights - centre) / PRIOR_VARIANCE)
    bias, *rest = (round(float(weight), 3) for weight in weights)
    return Linear(bias, dict(zip(names, rest, strict=True)))
