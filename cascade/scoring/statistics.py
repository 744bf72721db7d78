"""How far an F can be trusted. Both methods resample whole stories, and are seeded."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from random import Random

from merger import Tally

SAMPLES = 1000
SEED = 0
_BITS = 48


def interval(tallies: Sequence[Tally]) -> tuple[float, float]:
    """The 95% bootstrap interval of F."""
    random = Random(SEED)
    packed = list(map(_packed, tallies))
    scores = sorted(_f(sum(random.choices(packed, k=len(packed)))) for _ in range(SAMPLES))
    return scores[SAMPLES // 40], scores[-1 - SAMPLES // 40]


def p_value(before: Sequence[Tally], after: Sequence[Tally]) -> float:
    """The chance of so large a change in F if each story's two tallies were interchangeable."""
    random = Random(SEED)
    olds, news = list(map(_packed, before)), list(map(_packed, after))
    changes = [new - old for old, new in zip(olds, news, strict=True) if new != old]
    old, new = sum(olds), sum(news)
    observed = abs(_f(new) - _f(old))
    as_large = 0
    for _ in range(SAMPLES):
        moved = sum(compress(changes, random.choices((False, True), k=len(changes))))
        as_large += abs(_f(new - moved) - _f(old + moved)) >= observed - 1e-9
    return (as_large + 1) / (SAMPLES + 1)


def _packed(tally: Tally) -> int:
    """The four sums, in halves, as one integer, so that one addition adds them all."""
    return sum(round(2 * value) << _BITS * at for at, value in enumerate(tally))


def _f(packed: int) -> float:
    return Tally(*(packed >> _BITS * at & (1 << _BITS) - 1 for at in range(4))).f
