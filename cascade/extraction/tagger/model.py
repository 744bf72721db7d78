"""A trained tagger, and its form in a model file."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from attrs import asdict, frozen

from cascade.extraction.tagger.mentions import Mention, Thresholds, mentions_of
from cascade.extraction.tagger.stages import Candidates, Labels, Weighed, weigh
from cascade.extraction.tagger.table import Floats, Ints, Table
from cascade.extraction.tagger.vocabulary import UNKNOWN, Vocabulary
from cascade.extraction.tagger.weights import Weights


@frozen(slots=False)
class Tagger:
    labels: Labels
    vocabulary: Vocabulary
    anchor_lemmas: Sequence[str]
    """The words that anchored a trigger in training. Verbs are weighed too, known or not."""
    stages: Mapping[str, Weights]
    thresholds: Thresholds

    def mentions(self, table: Table) -> list[Mention]:
        """The mentions in some stories, each with the features that decided it."""
        if (weighed := weigh(table, self.labels, self)) is None:
            return []
        found = mentions_of(self.labels, weighed, self.thresholds)
        self._add_reasons(found, weighed)
        return found

    @cached_property
    def _is_anchor(self) -> Ints:
        return lemma_flags(self.vocabulary, self.anchor_lemmas)

    def anchors(self, table: Table) -> Ints:
        return np.flatnonzero(self._is_anchor[table["lemma"]] | table.ends_verb)

    def scores(self, candidates: Candidates) -> Floats:
        return self.stages[candidates.stage].scores(candidates.features)

    def _add_reasons(self, mentions: Sequence[Mention], weighed: Weighed) -> None:
        triggers = np.array([mention.trigger for mention in mentions], np.int64)
        chosen = weighed.triggers.candidate[triggers], weighed.triggers.type[triggers]
        reasons = self.stages["triggers"].reasons(weighed.trigger_features, *chosen)
        for mention, its in zip(mentions, reasons, strict=True):
            mention.reasons = its
        if arguments := [argument for mention in mentions for argument in mention.arguments]:
            pairs = np.array([argument.pair for argument in arguments])
            roles = np.array([self.labels.roles.index(argument.role) for argument in arguments])
            reasons = self.stages["roles"].reasons(weighed.role_features, pairs, roles)
            for argument, its in zip(arguments, reasons, strict=True):
                argument.reasons = its

    def to_data(self) -> dict[str, Any]:
        strings = Vocabulary(self.anchor_lemmas, grows=True)
        stages = {name: weights.to_data(strings) for name, weights in self.stages.items()}
        return {
            "labels": asdict(self.labels),
            "thresholds": asdict(self.thresholds),
            "anchors": list(self.anchor_lemmas),
            "values": strings.strings[UNKNOWN + 1 :],
            "stages": stages,
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Tagger:
        vocabulary, listed = Vocabulary(data["values"]), data["labels"]
        attributes = [(slot, value) for slot, value in listed["attributes"]]
        labels = Labels(listed["types"], listed["roles"], attributes, listed["roles_of"])
        stages = {name: Weights.from_data(its, vocabulary) for name, its in data["stages"].items()}
        return cls(labels, vocabulary, data["anchors"], stages, Thresholds(**data["thresholds"]))


def lemma_flags(vocabulary: Vocabulary, lemmas: Iterable[str]) -> Ints:
    """For each number of the vocabulary, whether it is one of these."""
    numbers = [vocabulary[lemma] for lemma in lemmas]
    flags = np.zeros(len(vocabulary.strings), bool)
    flags[numbers] = True
    flags[UNKNOWN] = False
    return flags
