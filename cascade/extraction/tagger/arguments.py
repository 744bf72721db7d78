"""The features of the stage that says which slot of a trigger's event a span fills."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from cascade.extraction.tagger.features import (
    Bag,
    Features,
    Values,
    bucket,
    percent,
    probability,
    ranges,
)
from cascade.extraction.tagger.spans import Spans
from cascade.extraction.tagger.table import Floats, Ints, Table
from cascade.extraction.tagger.triggers import Triggers, sentence_bag

ARGUMENT_REACH = 60
"""How many tokens from its trigger an argument may start."""
LONGEST_PATH = 4
"""In chunks. A longer path between a trigger and a span goes by its ends."""


class Pairs(NamedTuple):
    """Each trigger with each span near it in its sentence, by their places in those lists."""

    trigger: Ints
    span: Ints


class Topics(NamedTuple):
    """For each trigger, how much else speaks of events."""

    in_story: Floats
    """Its type's share of all the story's triggers."""
    same_type: Floats
    other_types: Floats
    """The summed chances of the other triggers of its sentence."""


def pairs_of(table: Table, triggers: Triggers, spans: Spans) -> Pairs:
    rows = triggers.row
    low = np.searchsorted(
        spans.first, np.maximum(table.sentence_start[rows], rows - ARGUMENT_REACH)
    )
    high = np.searchsorted(
        spans.first, np.minimum(table.sentence_stop[rows], rows + ARGUMENT_REACH)
    )
    return Pairs(np.repeat(np.arange(len(rows)), high - low), ranges(low, high - low))


def topics_of(table: Table, rows: Ints, chances: Floats, triggers: Triggers) -> Topics:
    """`chances` has, for each of the `rows` that were weighed as anchors, that of each type."""
    sums = []
    for groups in (table.story, table.sentence):
        total = np.zeros((groups[-1] + 1, chances.shape[1]))
        np.add.at(total, groups[rows], chances)
        its = total[groups[triggers.row]]
        sums += [its[np.arange(len(its)), triggers.type], its.sum(1)]
    in_story, whole_story, in_sentence, whole_sentence = sums
    same_type = in_sentence - probability(triggers.log_odds)
    return Topics(in_story / whole_story, same_type, whole_sentence - in_sentence)


def role_features(
    table: Table,
    type_names: Ints,
    triggers: Triggers,
    topics: Topics,
    spans: Spans,
    span_odds: Floats,
    pairs: Pairs,
) -> Features:
    """`type_names` has the vocabulary's number for each type of event."""
    row, event = triggers.row[pairs.trigger], type_names[triggers.type[pairs.trigger]]
    first, last = spans.first[pairs.span], spans.last[pairs.span]
    trigger_odds, span_odds = triggers.log_odds[pairs.trigger], span_odds[pairs.span]
    exact: dict[str, Values] = {
        "type": event,
        "% trigger": percent(probability(trigger_odds)),
        "% span": percent(probability(span_odds)),
        "% of the story's triggers": percent(topics.in_story[pairs.trigger]),
        "% like triggers beside": percent(topics.same_type[pairs.trigger] / 2),
        "% other triggers beside": percent(topics.other_types[pairs.trigger] / 2),
        "sentence": table["sentence"][row],
        "factuality": table["factuality"][row],
    }
    exact |= _span_alone(table, event, spans, pairs.span)
    exact |= _surroundings(table, event, first, last)
    relation, between = _relation(table, event, row, first, last)
    bags = {
        "has word": Bag(table["lemma"], first, last + 1),
        "has class": Bag(table["class"], first, last + 1),
        "between": between,
        "sentence has": sentence_bag(table, row, 1.0),
    }
    amounts = {"trigger's odds": trigger_odds / 2, "span's odds": span_odds / 2}
    return Features(exact | relation, bags, amounts)


def _span_alone(table: Table, event: Ints, spans: Spans, which: Ints) -> dict[str, Values]:
    number, bounds = table.vocabulary, zip(spans.first.tolist(), spans.last.tolist(), strict=True)
    whole = np.array([number[table.text(a, b) if b - a < 4 else ""] for a, b in bounds], np.int64)
    words, (first, last, phrase) = whole[which], spans.chosen(which)
    found: dict[str, Values] = {"words": words, "type & words": (event, words), "phrase": phrase}
    for side, rows in (("first", first), ("last", last)):
        found[f"{side} word"] = table["lemma"][rows]
        found[f"type & {side} word"] = event, table["lemma"][rows]
        for name in ("kind", "shape", "pos", "rule"):
            found[f"{name} of {side}"] = table[name][rows]
    for name in ("suffix", "prefix", "place", "head", "class"):
        found[f"{name} of last"] = table[name][last]
    found["length"] = np.minimum(last - first + 1, 8)
    found["type & kind"] = event, table["kind"][last]
    found["shape of first & shape of last"] = table["shape"][first], table["shape"][last]
    found["seen before & kind"] = table["seen"][first], table["kind"][last]
    found["entity"] = table["entity"][last]
    found["type & entity & kind"] = event, table["entity"][last], table["phrase"][last]
    found["sentence & kind"] = table["sentence"][first], table["kind"][last]
    return found


def _surroundings(table: Table, event: Ints, first: Ints, last: Ints) -> dict[str, Values]:
    lemma, head, phrase = table["lemma"], table["head"], table["phrase"]
    start, stop = table.chunk_start[first], table.chunk_stop[last]
    before, after = head[start - 1], head[stop]
    verb_before, verb_after = table.previous_verb[first], table.next_verb[last]
    return {
        "word before": lemma[first - 1],
        "word after": lemma[last + 1],
        "second word before": lemma[first - 2],
        "second word after": lemma[last + 2],
        "second word before & word before": (lemma[first - 2], lemma[first - 1]),
        "word after & second word after": (lemma[last + 1], lemma[last + 2]),
        "chunk before": before,
        "chunk after": after,
        "type & chunk before": (event, before),
        "type & chunk after": (event, after),
        "chunk before & kind": (before, table["kind"][last]),
        "chunk before & last word": (before, lemma[last]),
        "second chunk before & chunk before": (head[table.chunk_start[start - 1] - 1], before),
        "verb before": head[verb_before],
        "type & verb before": (event, head[verb_before]),
        "verb before & form & link": (
            head[verb_before],
            phrase[verb_before],
            lemma[table.previous_other[first]],
        ),
        "verb after": head[verb_after],
        "verb after & form": (head[verb_after], phrase[verb_after]),
        "type & verb after": (event, head[verb_after]),
        "noun before": head[table.previous_noun[start]],
        "noun after": head[table.next_noun[stop - 1]],
    }


def _relation(
    table: Table, event: Ints, row: Ints, first: Ints, last: Ints
) -> tuple[dict[str, Values], Bag]:
    """How a span stands to its trigger, and the words between them."""
    number = table.vocabulary
    precedes, follows = last < row, first > row
    side = np.select([precedes, follows], [number["before"], number["after"]], number["around"])
    start = np.where(precedes, last + 1, row + 1)
    stop = np.where(precedes, row, np.where(follows, first, row + 1))
    chunks = bucket(np.abs(table.chunk[np.where(precedes, last, first)] - table.chunk[row]))
    verbs = np.minimum(table.verbs_before[stop] - table.verbs_before[start], 3)
    nouns = np.minimum(table.nouns_before[stop] - table.nouns_before[start], 4)
    commas = np.minimum(table.commas_before[stop] - table.commas_before[start], 2)
    path = _paths(table, start, stop)
    trigger, place = table["lemma"][row], table["place"][row]
    form, kind, word = table["phrase"][row], table["kind"][last], table["lemma"][last]
    link = table["head"][table.chunk_start[first] - 1]
    relation: dict[str, Values] = {
        "side & chunks away": (side, chunks),
        "side & tokens away": (side, bucket(stop - start)),
        "side & verbs between": (side, verbs),
        "side & nouns between": (side, nouns),
        "side & commas between": (side, commas),
        "side & verbs between & nouns between": (side, verbs, nouns),
        "type & side & chunks away": (event, side, chunks),
        "type & side & verbs between": (event, side, verbs),
        "trigger's form & side & chunks away": (form, side, chunks),
        "type & trigger's form & side": (event, form, side),
        "side & path": (side, path),
        "trigger's place & side & path": (place, side, path),
        "trigger's form & side & path": (form, side, path),
        "type & side & path": (event, side, path),
        "trigger & side & path": (trigger, side, path),
        "trigger & side & entity": (trigger, side, table["entity"][last]),
        "trigger & side": (trigger, side),
        "trigger & trigger's form & side": (trigger, form, side),
        "trigger & side & chunks away": (trigger, side, chunks),
        "trigger & side & chunk before": (trigger, side, link),
        "trigger & last word": (trigger, word),
        "trigger & side & kind": (trigger, side, kind),
        "type & side & kind": (event, side, kind),
        "type & side & last word": (event, side, word),
        "trigger's form & side & chunk before": (form, side, link),
    }
    return relation, Bag(table["lemma"], start, stop, 0.7)


def _paths(table: Table, start: Ints, stop: Ints) -> Ints:
    """The chunks that start between two rows, such as "passive verb, by"."""
    labels, number = table.chunk_labels, table.vocabulary
    bounds = (table.chunk[start - 1] + 1).tolist(), (table.chunk[stop - 1] + 1).tolist()
    paths = [
        ", ".join(labels[a:b]) if b - a <= LONGEST_PATH else f"{labels[a]} ... {labels[b - 1]}"
        for a, b in zip(*bounds, strict=True)
    ]
    return np.array([number[path] for path in paths], np.int64)
