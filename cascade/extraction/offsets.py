"""Moves the offsets in a result from the visible text to the text as it was given."""

from __future__ import annotations

from typing import Any

import attrs

from cascade.extraction.result import Result
from cascade.text.invisible import OriginalOffsets
from cascade.text.story import Story
from merger import Evidence, Fill, Mention, Source


def relocated(result: Result, story: Story) -> Result:
    """The result for `story`, given the result for its text without invisible characters."""
    offsets = OriginalOffsets(story.text)
    # Decisions and rulings refer to the same templates many times over, so each is copied once.
    copies: dict[int, Any] = {id(result.story): story}

    def moved(value: Any) -> Any:
        if id(value) not in copies:
            copies[id(value)] = copy_of(value)
        return copies[id(value)]

    def copy_of(value: Any) -> Any:
        if isinstance(value, Evidence | Source | Mention):
            start, end = offsets.span(value.start, value.end)
            if isinstance(value, Source) and value.anchor:
                value = attrs.evolve(value, anchor=offsets.span(*value.anchor))
            return attrs.evolve(value, start=start, end=end)
        if type(value) in (tuple, list):
            return type(value)(map(moved, value))
        if isinstance(value, dict):
            return {name: moved(each) for name, each in value.items()}
        if isinstance(value, Fill) and value.mentions:
            return Fill(*map(moved, attrs.astuple(value, recurse=False)))
        if attrs.has(type(value)):
            # A field that is not compared holds a trained model, which has no offsets.
            fields = (field for field in attrs.fields(type(value)) if field.init and field.eq)
            return attrs.evolve(value, **{f.alias: moved(getattr(value, f.name)) for f in fields})
        return value

    relocated_result: Result = moved(result)
    return relocated_result
