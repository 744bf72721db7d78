"""Choosing rules for a slot: the most precise first, each judged on what is not yet found."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cascade.learning.rules.evidence import Found, Option, Sighting
from cascade.learning.rules.forms import CLASSES, FORMS
from cascade.learning.rules.lessons import Lesson

DOUBT = 4
"""A rule is ranked as if it had made this many more mistakes, which favours support."""


class Proposal(NamedTuple):
    path: str
    option: Option
    right: int
    sightings: Sequence[Sighting]
    """The right ones, shortest first."""


def select(
    path: str,
    options: Mapping[Option, Found],
    lessons: Sequence[Lesson],
    support: int,
    precision: float,
) -> Iterator[Proposal]:
    wanted = {
        (number, text) for number, lesson in enumerate(lessons) for text in lesson.wanted(path)
    }
    left = {option: set(options[option]) for option in sorted(options, key=_plainness)}

    def rank(option: Option) -> float:
        return len(left[option] & wanted) / (len(left[option]) + DOUBT)

    while left := {option: its for option, its in left.items() if len(its & wanted) >= support}:
        best = max(left, key=rank)
        if rank(best) < precision:
            return
        found, taken = options[best], left[best]
        right = sorted((found[each] for each in wanted & found.keys()), key=_brevity)
        yield Proposal(path, best, len(right), right)
        left = {option: its - taken for option, its in left.items()}


def _plainness(option: Option) -> tuple[int, int, str]:
    form = list(FORMS).index(option.form) if option.form in FORMS else 0
    return form, CLASSES.index(option.tag) if option.tag else 0, option.context.name


def _brevity(sighting: Sighting) -> tuple[int, Sighting]:
    return len(sighting.sentence), sighting
