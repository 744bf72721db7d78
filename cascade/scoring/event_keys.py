"""Reads event keys: JSON Lines with one real event to a line, however many stories tell of it."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from attrs import frozen

from cascade.errors import InputError, Place
from cascade.files.reading import first_lines, read_unpacked
from cascade.formats.result_lines import converted

_ABOUT_THE_EVENT = ("stories", "mentions", "either_way")


@frozen(eq=False)
class RealEvent:
    fields: Mapping[str, tuple[Any, ...]]
    """Each field's acceptable values, such as the spellings of a name."""
    stories: tuple[str, ...]
    """The stories that state it. With none, the event is optional."""
    mentions: tuple[str, ...] = ()
    """The stories in which finding it earns credit, and missing it costs nothing."""
    either_way: bool = False
    """Whether the first two identifying columns may change places."""


def holds_real_events(path: str | os.PathLike[str]) -> bool:
    """Whether a file is an event key, and not a MUC key or annotated stories."""
    if not os.path.isfile(path):
        return False
    first = next(filter(None, first_lines(path)), b"")
    return first.startswith(b"{") and b'"stories"' in first and b'"events"' not in first


def read_event_key(path: str | os.PathLike[str]) -> list[RealEvent]:
    """The events of a key, in its order."""
    complaint = "An event must be a JSON object with a list of its 'stories'."
    events = list(converted(read_unpacked(path), os.fspath(path), _event, complaint))
    if not events:
        raise InputError("This key has no events.", Place(os.fspath(path), 1))
    return events


def _event(data: Any) -> RealEvent:
    fields = {name: _values(value) for name, value in data.items() if name not in _ABOUT_THE_EVENT}
    stories, mentions = _values(data["stories"]), _values(data.get("mentions"))
    return RealEvent(
        fields, tuple(map(str, stories)), tuple(map(str, mentions)), bool(data.get("either_way"))
    )


def _values(value: Any) -> tuple[Any, ...]:
    if isinstance(value, list):
        return tuple(value)
    return () if value is None else (value,)
