"""The page of a linked table, in which each row opens on the stories behind it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import frozen

from cascade.page.rendering import render_template
from cascade.text.plurals import plural


@frozen
class ShownStory:
    id: str
    title: str = ""
    date: str = ""
    text: str = ""
    """Empty if the story is known only from the rows that were extracted from it."""


@frozen
class Member:
    """What one story says of a linked event."""

    story: ShownStory
    sentence: str
    values: Mapping[str, Any]


def render_linked_page(
    name: str, columns: Sequence[str], rows: Iterable[tuple[Mapping[str, Any], Iterable[Member]]]
) -> str:
    """The HTML for rows of plain values, each with its members. `name` is the domain's."""
    # A story is stored once, however many rows it is behind.
    numbers: dict[ShownStory, int] = {}
    shown = [
        {
            "cells": [row.get(column) for column in columns],
            "members": [
                {
                    "story": numbers.setdefault(member.story, len(numbers)),
                    "sentence": member.sentence,
                    # Pairs keep their order, which the keys of an object would lose.
                    "values": [pair for pair in member.values.items() if pair[1] is not None],
                }
                for member in members
            ],
        }
        for row, members in rows
    ]
    stories = [{"id": s.id, "title": s.title, "date": s.date, "text": s.text} for s in numbers]
    figures = {
        plural(len(shown), "event"): f"{len(shown):,}",
        plural(len(stories), "story", "stories"): f"{len(stories):,}",
    }
    data = {"columns": list(columns), "rows": shown, "stories": stories}
    return render_template("linked", name, figures, data)
