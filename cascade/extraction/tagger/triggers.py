"""The features of the stages that find triggers: their anchors, and how far they extend."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from cascade.extraction.tagger.features import Bag, Features, Values
from cascade.extraction.tagger.table import Floats, Ints, Table

SENTENCE_REACH = 30
"""How many tokens on each side of a candidate count as its sentence."""
EXTENT_REACH = 3
"""How many tokens of a trigger may lie on each side of its anchor."""


class Triggers(NamedTuple):
    """The anchors that are likely enough to look for arguments."""

    row: Ints
    type: Ints
    log_odds: Floats
    candidate: Ints
    """Each one's place among all the tokens that were weighed."""


def sentence_bag(table: Table, rows: Ints, weight: float, reach: int = SENTENCE_REACH) -> Bag:
    start = np.maximum(table.sentence_start[rows], rows - reach)
    stop = np.minimum(table.sentence_stop[rows], rows + reach + 1)
    return Bag(table["lemma"], start, stop, weight)


def anchor_features(table: Table, rows: Ints) -> Features:
    lemma, place = table["lemma"][rows], table["place"][rows]
    exact: dict[str, Values] = {"lemma": lemma, "place": place}
    for name in (
        "word",
        "prefix",
        "pos",
        "shape",
        "head",
        "factuality",
        "sentence",
        "class",
        "rule",
    ):
        exact[name] = table[name][rows]
    for name in ("place", "shape", "head", "factuality"):
        exact[f"lemma & {name}"] = lemma, table[name][rows]
    exact["place & factuality"] = place, table["factuality"][rows]
    for step, side in ((-2, "second before"), (-1, "before"), (1, "after"), (2, "second after")):
        exact[f"word {side}"] = table["lemma"][rows + step]
        exact[f"lemma & word {side}"] = lemma, table["lemma"][rows + step]
        exact[f"place & pos {side}"] = place, table["pos"][rows + step]
        if abs(step) == 1:
            exact[f"lemma & pos {side}"] = lemma, table["pos"][rows + step]
    start, stop = table.chunk_start[rows], table.chunk_stop[rows]
    neighbours = {
        "chunk before": start - 1,
        "chunk after": stop,
        "verb before": table.previous_verb[start],
        "verb after": table.next_verb[stop - 1],
        "noun before": table.previous_noun[start],
        "noun after": table.next_noun[stop - 1],
    }
    for name, other in neighbours.items():
        head, phrase = table["head"][other], table["phrase"][other]
        exact[name] = head
        exact[f"lemma & {name}"] = lemma, head
        exact[f"lemma & kind of {name}"] = lemma, phrase
        exact[f"place & kind of {name}"] = place, phrase
    whole = sentence_bag(table, rows, 1.5)
    bags = {
        "sentence has": whole,
        "sentence has class": whole._replace(column=table["class"], weight=1.0),
        "near": sentence_bag(table, rows, 1.3, reach=5),
    }
    return Features(exact, bags)


class Extents(NamedTuple):
    """The stretches of tokens that each trigger could be."""

    trigger: Ints
    first: Ints
    last: Ints


def extents(table: Table, anchors: Ints) -> Extents:
    steps = np.arange(EXTENT_REACH + 1)
    trigger, back, forth = (
        each.ravel() for each in np.meshgrid(np.arange(len(anchors)), steps, steps, indexing="ij")
    )
    row = anchors[trigger]
    first, last = row - back, row + forth
    inside = (first >= table.sentence_start[row]) & (last < table.sentence_stop[row])
    return Extents(trigger[inside], first[inside], last[inside])


def extent_features(table: Table, anchors: Ints, options: Extents) -> Features:
    row, first, last = anchors[options.trigger], options.first, options.last
    lemma, place = table["lemma"], table["place"]
    back, forth = row - first, last - row
    return Features(
        {
            "back & forth & place": (back, forth, place[row]),
            "back & forth & anchor": (back, forth, lemma[row]),
            "back & first": (back, lemma[first]),
            "forth & last": (forth, lemma[last]),
            "back & word before": (back, lemma[first - 1]),
            "forth & word after": (forth, lemma[last + 1]),
            "first & anchor": (lemma[first], lemma[row]),
            "last & anchor": (lemma[last], lemma[row]),
            "word before & anchor & back": (lemma[first - 1], lemma[row], back),
            "word after & anchor & forth": (lemma[last + 1], lemma[row], forth),
            "place of first & chunks & place": (
                place[first],
                table.chunk[row] - table.chunk[first],
                place[row],
            ),
            "place of last & chunks & place": (
                place[last],
                table.chunk[last] - table.chunk[row],
                place[row],
            ),
        }
    )
