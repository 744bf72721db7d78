"""The official scorer's rounded measures."""

from __future__ import annotations

from typing import NamedTuple

from cascade.scoring.verdicts import Counts


class OfficialMeasures(NamedTuple):
    """In percent. `None` is the official `*`, for a denominator of zero."""

    recall: int | None
    precision: int | None
    overgeneration: int | None
    f: float | None
    f_precision: float | None
    """2P&R, which favours precision."""
    f_recall: float | None
    """P&2R, which favours recall."""


def official_measures(counts: Counts) -> OfficialMeasures:
    halves = 2 * counts.cor + counts.par
    recall = percent(halves, 2 * counts.pos) if counts.pos else None
    precision = percent(halves, 2 * counts.act) if counts.act else None

    def f(weight: float) -> float | None:
        if recall is None or precision is None:
            return None
        if not recall or not precision:
            return 0.0
        return round(1 / (weight / precision + (1 - weight) / recall), 2)

    overgeneration = percent(counts.spu, counts.act) if counts.act else None
    return OfficialMeasures(recall, precision, overgeneration, f(0.5), f(0.8), f(0.2))


def percent(part: int, whole: int) -> int:
    """Truncated to tenths, and then rounded with a half going to the even neighbour."""
    return round(1000 * part // whole / 10)
