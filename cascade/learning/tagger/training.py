"""Trains a tagger's stages in order, each on the out-of-fold output of those before it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from cascade.extraction.tagger.mentions import Mention, Thresholds, mentions_of
from cascade.extraction.tagger.model import Tagger, lemma_flags
from cascade.extraction.tagger.stages import IMPOSSIBLE, Candidates, Weighed, weigh
from cascade.extraction.tagger.table import Floats, Ints, Table
from cascade.extraction.tagger.weights import Weights
from cascade.learning.tagger.fitting import fit_stage
from cascade.learning.tagger.gold import Gold
from merger import Tally

FOLDS = 3
FEW_STORIES = 200
MORE_FOLDS = 5
"""With few stories, a fold leaves out less, so that its scores are like the whole model's."""
RUNS = 12
"""A fold is this many runs of stories. Neighbours often tell the same news, so they stay together,
but a file may be sorted by type of event, so a fold is not one run."""
TRIGGER_THRESHOLD = 0.4
FILL_THRESHOLDS = (0.5, 0.4, 0.35, 0.3, 0.25, 0.2, 0.15, 0.1)
"""Of those that score the same, the first is taken."""


class _Stage(NamedTuple):
    strength: float
    """The inverse of the regularisation."""
    share: float
    """Roughly its part of the training time."""


_STAGES = {
    "triggers": _Stage(0.25, 0.15),
    "extents": _Stage(0.3, 0.02),
    "attributes": _Stage(0.25, 0.0),
    "starts": _Stage(0.1, 0.06),
    "ends": _Stage(0.1, 0.06),
    "spans": _Stage(0.1, 0.06),
    "roles": _Stage(0.1, 0.63),
    "fills": _Stage(0.3, 0.02),
}


class TrainedTagger(NamedTuple):
    tagger: Tagger
    held_out: Sequence[Mention]
    """The mentions of the training stories, each from models that did not see its story."""
    triggers: Tally
    fills: Tally
    """How right those mentions are."""


def train_tagger(
    table: Table, gold: Gold, advance: Callable[[str, float], None]
) -> TrainedTagger | None:
    """`None` if too few triggers recur. `advance` is told each stage and share of the work."""
    trainer = _Trainer(table, gold, advance)
    weighed = weigh(table, gold.labels, trainer)
    if weighed is None:
        return None
    options = [Thresholds(p, TRIGGER_THRESHOLD, gold.shares_arguments) for p in FILL_THRESHOLDS]
    thresholds = max(options, key=lambda option: _fill_tally(gold, weighed, option).f)
    tagger = Tagger(gold.labels, table.vocabulary, trainer.lemmas(), trainer.stages, thresholds)
    mentions = mentions_of(gold.labels, weighed, thresholds)
    fills = _fill_tally(gold, weighed, thresholds)
    # What is used is what a file will hold.
    return TrainedTagger(
        Tagger.from_data(tagger.to_data()), mentions, _trigger_tally(gold, mentions), fills
    )


class _Trainer:
    """A judge that learns each stage when it is asked for its scores."""

    def __init__(self, table: Table, gold: Gold, advance: Callable[[str, float], None]) -> None:
        self.stages: dict[str, Weights] = {}
        self._table = table
        self._gold = gold
        self._advance = advance
        stories = len(table.story_start) - 1
        folds = FOLDS if stories > FEW_STORIES else MORE_FOLDS
        self._fold = table.story * min(folds * RUNS, stories) // stories % folds

    def lemmas(self, without_fold: int = -1) -> list[str]:
        table = self._table
        rows = [row for row in self._gold.anchors if self._fold[row] != without_fold]
        return sorted({table.vocabulary.strings[number] for number in table["lemma"][rows]})

    def _is_weighed(self, without_fold: int = -1) -> Ints:
        known = lemma_flags(self._table.vocabulary, self.lemmas(without_fold))
        weighed: Ints = known[self._table["lemma"]] | self._table.ends_verb
        return weighed

    def anchors(self, table: Table) -> Ints:
        return np.flatnonzero(self._is_weighed())

    def scores(self, candidates: Candidates) -> Floats:
        stage, folds = candidates.stage, self._fold[candidates.first]
        strength, share = _STAGES[stage]
        self.stages[stage], scores = fit_stage(
            candidates.features,
            *self._gold.answers(candidates),
            folds,
            strength,
            self._table.vocabulary,
            lambda done: self._advance(stage, done * share),
        )
        for fold in np.unique(folds) if stage == "triggers" else ():
            # A model that had not seen this fold would not have weighed these words at all.
            scores[(folds == fold) & ~self._is_weighed(fold)[candidates.first]] = IMPOSSIBLE
        return scores


def _fill_tally(gold: Gold, weighed: Weighed, thresholds: Thresholds) -> Tally:
    """A fill is right if the key has that span in that slot for that type of event."""
    labels = gold.labels
    found = {
        (labels.types.index(mention.type), each.first, each.last): labels.roles.index(each.role)
        for mention in mentions_of(labels, weighed, thresholds)
        for each in mention.arguments
    }
    right = sum(gold.roles.get(key) == role for key, role in found.items())
    made = sum(key in gold.roles or key not in gold.doubtful for key in found)
    return Tally(right, gold.fills, right, made)


def _trigger_tally(gold: Gold, mentions: Sequence[Mention]) -> Tally:
    types = gold.labels.types
    wanted = {(types[event.type], *rows) for event in gold.events for rows in event.triggers}
    right = sum((mention.type, mention.first, mention.last) in wanted for mention in mentions)
    return Tally(right, len(wanted), right, len(mentions))
