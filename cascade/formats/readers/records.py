"""A story from the named fields of a table's row or a JSON object."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from cascade.errors import InputError, Place, suggestion
from cascade.formats.escapes import inert
from cascade.formats.readers.markup import plain
from cascade.text.story import Story, is_missing

MOST_LISTED = 40
NEAR = 0.85
_PARTS = ("text", "id", "title", "date")


class Columns(NamedTuple):
    """The columns of CSV or Parquet, or fields of JSON Lines, that hold a story's parts.

    A part that is left unnamed is looked for under its own name.

    Example:
        >>> from pathlib import Path
        >>> from cascade.formats import read_stories
        >>> _ = Path("news.csv").write_text("ref,words\\n7,It rained.\\n")
        >>> [s.id for s in read_stories("news.csv", columns=Columns(text="words", id="ref"))]
        ['7']
    """

    text: str | None = None
    id: str | None = None
    title: str | None = None
    date: str | None = None
    date_format: str | None = None
    """As for `strptime`. Without it, dates are ISO."""

    def optional(self) -> dict[str, str]:
        """The parts that the user has named and that a story may lack, with their names."""
        parts = {"id": self.id, "title": self.title, "date": self.date}
        return {part: name for part, name in parts.items() if name}


def story(record: Mapping[str, Any], columns: Columns, default_id: str) -> Story:
    """Raises a `ValueError` that is fit to show."""
    text_name, id_name = _own(record, columns.text or "text"), _own(record, columns.id or "id")
    title_name = _own(record, columns.title or "title")
    date_name = _own(record, columns.date or "date")
    if text_name not in record:
        raise ValueError(f"The story has no '{text_name}'. {choices('text', text_name, record)}")
    for part, name in (("id", columns.id), ("title", columns.title), ("date", columns.date)):
        if name and _own(record, name) not in record and _is_misspelt(name, record):
            raise ValueError(f"The story has no '{name}'. {choices(part, name, record)}")
    text, identifier, title = (
        _value(record, text_name),
        _value(record, id_name),
        _value(record, title_name),
    )
    if type(identifier) is float and identifier.is_integer():
        # pandas makes floats of a column of integers that has a gap.
        identifier = int(identifier)
    if text is not None and not isinstance(text, str):
        raise ValueError(f"'{text_name}' must be a string.")
    if title is not None and not isinstance(title, str):
        raise ValueError(f"'{title_name}' must be a string.")
    if identifier is not None and type(identifier) not in (str, int):
        raise ValueError(f"'{id_name}' must be a string or an integer.")
    identifier = "" if identifier is None else str(identifier).strip()
    date = _date(_value(record, date_name), date_name, columns.date_format)
    # The offsets of an annotated story count its text as it stands, so its markup must stay.
    is_annotated = isinstance(record.get("events"), list)
    text = (text or "") if is_annotated else plain(text or "")
    return Story(text, identifier or default_id, plain(title or ""), date)


def positions(header: Sequence[str], columns: Columns, place: Place) -> dict[str, int]:
    """Where a table's header has each part of a story, by the name that was looked for."""
    places = {}
    for part in _PARTS:
        named = getattr(columns, part)
        wanted = named or part
        found = [at for at, cell in enumerate(header) if cell == wanted]
        found = found or [at for at, cell in enumerate(header) if folded(cell) == folded(wanted)]
        if len(found) > 1:
            raise InputError(f"Several columns are called '{wanted}'. Rename all but one.", place)
        if found:
            places[wanted] = found[0]
        elif named or part == "text":
            advice = choices(part, wanted, header)
            raise InputError(f"There is no column '{wanted}'. {advice}", place)
    return places


def _value(record: Mapping[str, Any], name: str) -> Any:
    value = record.get(name)
    return value if type(value) is str or not is_missing(value) else None


def folded(name: str) -> str:
    """Names of fields are the same whatever their letter case and spacing."""
    return " ".join(name.casefold().split())


def _own(record: Mapping[str, Any], name: str) -> str:
    """The name as the record spells it."""
    if name in record:
        return name
    wanted = folded(name)
    return next((each for each in record if folded(each) == wanted), name)


def _is_misspelt(name: str, present: Iterable[str]) -> bool:
    """A story may lack such a field, but then it has none of nearly that name."""
    from difflib import get_close_matches

    return bool(get_close_matches(name.casefold(), [each.casefold() for each in present], 1, NEAR))


def choices(part: str, wanted: str, present: Iterable[str]) -> str:
    """What to tell a user whose file lacks a column."""
    names = [inert(name[:60]) for name in present]
    listed = ", ".join(f"'{name}'" for name in names[:MOST_LISTED]) or "none"
    more = ", ..." if len(names) > MOST_LISTED else ""
    advice = f"Name the right one with --{part}-column.{suggestion(wanted, names)}"
    return f"The columns are {listed}{more}. {advice}"


def _date(value: Any, name: str, form: str | None) -> datetime.date | None:
    if type(value) is datetime.date:
        return value
    if isinstance(value, str):
        value = value.strip()
    if value is None or value == "":
        return None
    try:
        if form:
            return datetime.datetime.strptime(value, form).date()
        return datetime.datetime.fromisoformat(value).date()
    except (TypeError, ValueError, re.error):
        wanted = f"a date of the form {form}" if form else "an ISO date, like 1987-02-26"
        advice = "Give its form with --date-format, such as %d/%m/%Y."
        raise ValueError(f"'{name}' must be {wanted}, not {value!r:.60}. {advice}") from None
