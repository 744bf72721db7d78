"""The features of the stages that find the stretches of tokens which could be arguments."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from cascade.extraction.tagger.features import (
    Bag,
    Features,
    Values,
    percent,
    probability,
    ranges,
)
from cascade.extraction.tagger.table import Floats, Ints, Table

LONGEST_SPAN = 14
"""In tokens."""
LEAST_CHANCE = 0.006
"""For a span to be weighed: the chance of its start, times that of its end, less for its length."""


class Spans(NamedTuple):
    """In order of their first rows."""

    first: Ints
    last: Ints
    phrase: Ints
    """The rule of the phrase that a span is exactly, if it is one."""

    def chosen(self, which: Ints) -> Spans:
        return Spans(self.first[which], self.last[which], self.phrase[which])


def boundary_features(table: Table, rows: Ints) -> Features:
    exact: dict[str, Values] = {
        name: table[name][rows] for name in ("suffix", "prefix", "head", "phrase", "seen", "entity")
    }
    for step, side in ((-1, " before"), (0, ""), (1, " after")):
        near = rows + step
        for name in ("word", "shape", "pos", "kind", "place", "class", "rule"):
            exact[name + side] = table[name][near]
    for name in ("lemma", "place", "shape", "pos"):
        column = table[name]
        exact[f"{name} before & {name}"] = column[rows - 1], column[rows]
        exact[f"{name} & {name} after"] = column[rows], column[rows + 1]
    exact["second word before"] = table["lemma"][rows - 2]
    exact["second word after"] = table["lemma"][rows + 2]
    exact["verb before"] = table["head"][table.previous_verb[rows]]
    exact["verb after"] = table["head"][table.next_verb[rows]]
    return Features(exact)


def likely_spans(table: Table, starts: Floats, ends: Floats) -> Spans:
    """`starts` and `ends` are each row's log odds."""
    start, end = probability(starts), probability(ends)
    rows = np.flatnonzero(start > LEAST_CHANCE)
    sizes = np.minimum(table.sentence_stop[rows] - rows, LONGEST_SPAN)
    first, last = np.repeat(rows, sizes), ranges(rows, sizes)
    likely = start[first] * end[last] > LEAST_CHANCE * (1 + (last - first) / 2)
    first, last = first[likely], last[likely]
    none, phrase_of = table.vocabulary[""], table.phrases.get
    phrase = [phrase_of(span, none) for span in zip(first.tolist(), last.tolist(), strict=True)]
    return Spans(first, last, np.array(phrase, np.int64))


def span_features(table: Table, spans: Spans, starts: Floats, ends: Floats) -> Features:
    first, last, phrase = spans
    lemma, shape, pos, kind, place = (table[n] for n in ("lemma", "shape", "pos", "kind", "place"))
    length = np.minimum(last - first + 1, 8)
    chunks = np.minimum(table.chunk[last] - table.chunk[first] + 1, 6)
    start, end = probability(starts), probability(ends)
    started, ended = (np.concatenate([[0], np.cumsum(each)]) for each in (start, end))
    opening, closing, before, after = lemma[first], lemma[last], lemma[first - 1], lemma[last + 1]
    exact: dict[str, Values] = {
        "phrase": phrase,
        "length": length,
        "phrase & length": (phrase, length),
        "% start": percent(start[first]),
        "% end": percent(end[last]),
        "% starts inside": percent((started[last + 1] - started[first + 1]) / 2),
        "% ends inside": percent((ended[last] - ended[first]) / 2),
        "chunks & place of first & place of last": (chunks, place[first], place[last]),
        "kind of first & kind of last & chunks": (kind[first], kind[last], chunks),
        "first & last": (opening, closing),
        "first & last & length": (opening, closing, length),
        "first & length": (opening, length),
        "last & length": (closing, length),
        "last & phrase": (closing, phrase),
        "pos of first & chunks": (pos[first], chunks),
        "shape of first & shape of last & length": (shape[first], shape[last], length),
        "word before & word after": (before, after),
        "word before & chunks": (before, chunks),
        "word after & chunks": (after, chunks),
        "word before & pos of first & chunks": (before, pos[first], chunks),
        "shape of first & last": (shape[first], closing),
        "shape before & shape of first & last": (shape[first - 1], shape[first], closing),
        "rule at first & rule at last": (table["rule"][first], table["rule"][last]),
    }
    bags = {
        "has word": Bag(lemma, first, last, 1.2),
        "has pos": Bag(pos, first, last + 1, 1.2),
        "has place": Bag(place, first, last + 1, 1.2),
    }
    return Features(exact, bags, {"start's odds": starts[first] / 3, "end's odds": ends[last] / 3})
