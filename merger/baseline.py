"""The policy that needs no training: merge whatever can be merged, nearest first."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from attrs import frozen

from merger.candidates import candidate_pairs
from merger.constraints import combine
from merger.policy import Decision, Merged
from merger.schema import Schema
from merger.template import Template


@frozen
class Baseline:
    """Merges each template into the nearest earlier one that it combines with.

    A merged template is as near as its latest part, and is listed where its first part was.
    """

    def merge(self, schema: Schema, templates: Sequence[Template], text: str) -> Merged:
        if len(templates) < 2:
            return Merged(tuple(templates))
        standing = dict(enumerate(templates))
        homes = list(standing)
        decisions = []
        for later, pairs in groupby(candidate_pairs(templates), key=itemgetter(1)):
            for home in dict.fromkeys(homes[earlier] for earlier, _ in pairs):
                outcome = combine(schema, standing[home], templates[later])
                decisions.append(Decision(standing[home], templates[later], outcome))
                if isinstance(outcome, Template):
                    standing[home] = outcome
                    homes[later] = home
                    del standing[later]
                    break
        return Merged(tuple(standing.values()), tuple(decisions))
