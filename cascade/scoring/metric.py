"""The one protocol behind which a metric and its file format stand."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Mapping, Sequence, Set
from typing import Generic, Protocol, TypeVar

from attrs import frozen

from cascade.errors import InputError, Place, Problem
from cascade.scoring.verdicts import StoryScore
from cascade.text.spelling import plain
from merger import Schema, Tally, Template

Answer = TypeVar("Answer")
"""One story's key or response, in whatever form a metric finds quickest to compare."""

ALL_TEMPLATES = "ALL TEMPLATES"
TEXT_FILTERING = "TEXT FILTERING"
MOST_TEMPLATES = 200
"""Of one type in one story. Aligning compares each key template with each response template."""


def check_size(templates: int, story: str = "", path: str | os.PathLike[str] | None = None) -> None:
    """Refuse a story that has too many templates of one type to be scored."""
    if templates > MOST_TEMPLATES:
        subject = f"The story {story!r}" if story else "A story"
        raise InputError(
            f"{subject} has {templates:,} templates of one type, and scoring takes at most "
            f"{MOST_TEMPLATES}. Split it into shorter stories.",
            None if path is None else Place(os.fspath(path)),
        )


def comparable(text: str) -> str:
    """A fill's text with its quotes, dashes, spaces and accents in one form, however typed."""
    return text if text.isascii() else unicodedata.normalize("NFC", plain(text))


@frozen
class Answers(Generic[Answer]):
    stories: Mapping[str, Answer]
    """By story id, in the file's order."""
    warnings: Sequence[Problem] = ()
    """Stray lines, unparsable fills, and key syntax in a response."""


class Metric(Protocol[Answer]):
    @property
    def schema(self) -> Schema:
        """The domain's."""

    @property
    def signature(self) -> str:
        """The metric's name and every setting that bears on a score, as `name:value|...`."""

    @property
    def rows(self) -> Sequence[Sequence[str]]:
        """The table's rows in order, in groups. `ALL_TEMPLATES` is the headline."""

    def read(self, path: str | os.PathLike[str], *, is_key: bool) -> Answers[Answer]:
        """A file of keys or responses. Raises `InputError` if it cannot be scored."""

    def answer(self, events: Sequence[Template]) -> Answer:
        """What writing a result's events and reading them back gives, but keeping their fills."""

    def strings(self, key: Answer) -> Mapping[str, Set[str]]:
        """Every spelling of every fill, by the name of its slot in lower case."""

    def score(self, story: str, key: Answer | None, response: Answer | None) -> StoryScore:
        """`None` stands for a story that is not in the file."""

    def tally(self, key: Answer | None, response: Answer | None) -> Tally:
        """The same as `score(...).tally`, as fast as it can be had. Trainers call it often."""
