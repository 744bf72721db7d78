"""The tagger's stages in order. Extraction and training both run them, with different judges."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from attrs import frozen

from cascade.extraction.tagger.arguments import Pairs, pairs_of, role_features, topics_of
from cascade.extraction.tagger.features import Features, probability
from cascade.extraction.tagger.rescoring import Proposal, rescoring_features
from cascade.extraction.tagger.spans import Spans, boundary_features, likely_spans, span_features
from cascade.extraction.tagger.table import Floats, Ints, Table
from cascade.extraction.tagger.triggers import (
    Extents,
    Triggers,
    anchor_features,
    extent_features,
    extents,
)

STAGES = ("triggers", "extents", "attributes", "starts", "ends", "spans", "roles", "fills")
# The lowest chance with which a candidate goes on to the next stage.
LEAST_TRIGGER = 0.06
LEAST_SPAN = 0.04
LEAST_ROLE = 0.025
MOST_GAIN = 4
"""How many times likelier than its trigger a fill can be. Where training met no false triggers, the
later stages have not learned to doubt one."""
IMPOSSIBLE = -30.0
"""As log odds."""


@frozen
class Labels:
    """What a tagger can find."""

    types: Sequence[str]
    roles: Sequence[str]
    """The slots that spans fill."""
    attributes: Sequence[tuple[str, str]]
    """Slots of closed sets, each with one of its values."""
    roles_of: Sequence[Sequence[int]]
    """For each type, the roles that it has."""


class Candidates(NamedTuple):
    """What one stage weighs: stretches of rows, each perhaps in relation to a trigger."""

    stage: str
    features: Features
    first: Ints
    last: Ints
    anchor: Ints | None = None
    type: Ints | None = None
    role: Ints | None = None


class Judge(Protocol):
    def anchors(self, table: Table) -> Ints:
        """The rows that could be a trigger's anchor."""

    def scores(self, candidates: Candidates) -> Floats:
        """Log odds, with a row for each candidate and a column for each of the stage's labels."""


class Weighed(NamedTuple):
    """All that the stages found, before any threshold is applied."""

    triggers: Triggers
    trigger_features: Features
    extent_first: Ints
    extent_last: Ints
    attributes: Floats
    """For each trigger, the chance of each attribute."""
    pairs: Pairs
    role_features: Features
    proposals: Sequence[Proposal]
    chances: Floats
    """For each proposal."""


def weigh(table: Table, labels: Labels, judge: Judge) -> Weighed | None:
    """`None` if nothing is likely enough to be a trigger."""
    rows = judge.anchors(table)
    features = anchor_features(table, rows)
    scores = judge.scores(Candidates("triggers", features, rows, rows))
    likely = np.flatnonzero(probability(scores.max(1)) > LEAST_TRIGGER)
    if not len(likely):
        return None
    triggers = Triggers(rows[likely], scores[likely].argmax(1), scores[likely].max(1), likely)
    first, last = _best_extents(table, triggers, judge)
    attributes = _attributes(table, labels, triggers, judge)
    spans, span_odds = _spans(table, triggers, judge)

    pairs = pairs_of(table, triggers, spans)
    topics = topics_of(table, rows, probability(scores), triggers)
    type_names, role_names = (
        np.array([table.vocabulary[name] for name in names], np.int64)
        for names in (labels.types, labels.roles)
    )
    roles = role_features(table, type_names, triggers, topics, spans, span_odds, pairs)
    asked = Candidates(
        "roles",
        roles,
        spans.first[pairs.span],
        spans.last[pairs.span],
        triggers.row[pairs.trigger],
        triggers.type[pairs.trigger],
    )
    proposals = _proposals(labels, asked, judge)

    chosen = np.array([each.pair for each in proposals], np.int64)
    odds = {
        "trigger's odds": triggers.log_odds[pairs.trigger[chosen]] / 3,
        "span's odds": span_odds[pairs.span[chosen]] / 3,
    }
    fills = Candidates(
        "fills",
        rescoring_features(table, proposals, role_names, odds),
        asked.first[chosen],
        asked.last[chosen],
        triggers.row[pairs.trigger[chosen]],
        triggers.type[pairs.trigger[chosen]],
        np.array([each.role for each in proposals], np.int64),
    )
    ceiling = MOST_GAIN * probability(triggers.log_odds[pairs.trigger[chosen]])
    chances = np.minimum(probability(judge.scores(fills)[:, 0]), ceiling)
    return Weighed(triggers, features, first, last, attributes, pairs, roles, proposals, chances)


def _best_extents(table: Table, triggers: Triggers, judge: Judge) -> tuple[Ints, Ints]:
    options: Extents = extents(table, triggers.row)
    features = extent_features(table, triggers.row, options)
    anchor, event = triggers.row[options.trigger], triggers.type[options.trigger]
    scores = judge.scores(
        Candidates("extents", features, options.first, options.last, anchor, event)
    )
    order = np.lexsort((-scores[:, 0], options.trigger))
    best = order[np.searchsorted(options.trigger, np.arange(len(triggers.row)))]
    return options.first[best], options.last[best]


def _attributes(table: Table, labels: Labels, triggers: Triggers, judge: Judge) -> Floats:
    rows = triggers.row
    if not labels.attributes:
        return np.zeros((len(rows), 0))
    features = anchor_features(table, rows)
    asked = Candidates("attributes", features, rows, rows, rows, triggers.type)
    return probability(judge.scores(asked))


def _spans(table: Table, triggers: Triggers, judge: Judge) -> tuple[Spans, Floats]:
    """The likely arguments of the sentences that have a trigger, with their log odds."""
    has_trigger = np.zeros(table.sentence[-1] + 1, bool)
    has_trigger[table.sentence[triggers.row]] = True
    rows = np.flatnonzero(has_trigger[table.sentence])
    features = boundary_features(table, rows)
    starts, ends = np.full((2, len(table)), IMPOSSIBLE)
    starts[rows] = judge.scores(Candidates("starts", features, rows, rows))[:, 0]
    ends[rows] = judge.scores(Candidates("ends", features, rows, rows))[:, 0]
    spans = likely_spans(table, starts, ends)
    features = span_features(table, spans, starts, ends)
    odds = judge.scores(Candidates("spans", features, spans.first, spans.last))[:, 0]
    likely = probability(odds) > LEAST_SPAN
    return spans.chosen(likely), odds[likely]


def possible_roles(labels: Labels) -> Ints:
    """Whether each type has each role."""
    possible = np.zeros((len(labels.types), len(labels.roles)), bool)
    for row, roles in zip(possible, labels.roles_of, strict=True):
        row[list(roles)] = True
    return possible


def _proposals(labels: Labels, pairs: Candidates, judge: Judge) -> list[Proposal]:
    """One for each type and span that some trigger gives a role, the likeliest first."""
    assert pairs.type is not None
    if not labels.roles:
        return []
    scores = np.minimum(judge.scores(pairs), -IMPOSSIBLE)
    odds = np.exp(scores) * possible_roles(labels)[pairs.type]
    chances = odds / (1 + odds.sum(1, keepdims=True))
    role, chance = chances.argmax(1), chances.max(1)
    likely = np.flatnonzero(chance > LEAST_ROLE)
    likely = likely[np.argsort(-chance[likely], kind="stable")]
    columns = (pairs.type, role, pairs.first, pairs.last, chance)
    found: dict[tuple[int, int, int], Proposal] = {}
    for pair, *row in zip(likely.tolist(), *(c[likely].tolist() for c in columns), strict=True):
        event, its_role, first, last, its_chance = row
        if (best := found.get((event, first, last))) is None:
            found[event, first, last] = Proposal(pair, event, its_role, first, last, its_chance, [])
            continue
        best.support += its_chance
        if its_role == best.role:
            best.others.append((pair, its_chance))
    return list(found.values())
