"""A flat or a linked table, scored against an event key."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from attrs import frozen

from cascade.errors import InputError, Place
from cascade.extraction.domain import Domain
from cascade.files.reading import read_unpacked
from cascade.formats.readers.csv_rows import numbered_rows
from cascade.formats.readers.delimited import DELIMITERS
from cascade.formats.result_lines import converted
from cascade.language.domain import load_domain
from cascade.scoring.event_keys import RealEvent, read_event_key
from cascade.scoring.event_matching import RowMatcher, story_of
from cascade.scoring.metrics import PathLike
from merger import Tally

Row: TypeAlias = Mapping[str, Any]
NUMBER_TOLERANCE = 0.01


@frozen
class TableScore:
    is_linked: bool
    columns: Sequence[str]
    """The columns that a row had to have right."""
    right: Sequence[tuple[Row, RealEvent]]
    false_alarms: Sequence[Row]
    misses: Sequence[tuple[str | None, RealEvent]]
    """Each required event that no row told of, with its story unless the table is linked."""
    agreement: Mapping[str, float]
    """In a linked table, the percentage of right rows that also have each other column right."""

    @property
    def total(self) -> Tally:
        right = len(self.right)
        return Tally(right, right + len(self.misses), right, right + len(self.false_alarms))

    def to_dict(self) -> dict[str, Any]:
        total = self.total
        rates = {"recall": total.recall, "precision": total.precision, "f": total.f}
        counts = {"cor": len(self.right), "spu": len(self.false_alarms), "mis": len(self.misses)}
        return {"total": rates | counts, "linked": self.is_linked, "columns": dict(self.agreement)}

    def lines(self) -> Iterator[str]:
        total = self.total
        kind = "Linked rows" if self.is_linked else "Rows, story by story"
        yield f"{kind}, matched by {', '.join(self.columns)}:"
        yield (
            f"{len(self.right):,} right, {len(self.false_alarms):,} wrong, "
            f"{len(self.misses):,} missed"
        )
        yield f"Recall {total.recall:.1f}  Precision {total.precision:.1f}  F {total.f:.1f}"
        for column, share in self.agreement.items():
            yield f"Right rows with the right {column}: {share:.1f}%"

    def errors(self, most: int) -> Iterator[str]:
        """The first misses and false alarms, one to a line."""
        for story, event in self.misses[:most]:
            values = (next(iter(event.fields.get(name, ())), "") for name in self.columns)
            yield f"Missed in {story or event.stories[0]}: {' / '.join(map(str, values))}"
        for row in self.false_alarms[:most]:
            place = "" if self.is_linked else f" in {story_of(row)}"
            yield f"Wrong{place}: {' / '.join(str(row.get(name) or '') for name in self.columns)}"


def score_table(
    domain: PathLike | Domain,
    key: PathLike | Sequence[RealEvent],
    table: PathLike | Iterable[Row],
    identify: Sequence[str] | None = None,
) -> TableScore:
    """Score a table of events against an event key.

    Args:
        domain: A built-in name, a folder, or an extractor's `domain`.
        key: A file with one real event to a line, or its events.
        table: A file of CSV or JSON Lines, or its rows. With a `story_id` column it is scored
            story by story. Without one it is linked, and each event may have only one row.
        identify: The columns that must match, in place of those in the domain's `[link]` table.

    Returns:
        The score, with its `total`, its `misses` and its `false_alarms`.
    """
    matcher = RowMatcher(load_domain(domain), identify)
    events = read_event_key(key) if isinstance(key, str | os.PathLike) else key
    columns = matcher.columns(events)
    rows = read_table(table, columns) if isinstance(table, str | os.PathLike) else list(table)
    pairs = list(zip(rows, matcher.match(rows, events), strict=True))
    right = [(row, event) for row, event in pairs if event]
    is_linked = not rows or story_of(rows[0]) is None
    required: list[tuple[str | None, RealEvent]]
    if is_linked:
        required = [(None, event) for event in events if event.stories]
    else:
        required = [(story, event) for event in events for story in dict.fromkeys(event.stories)]
    found = {(story_of(row), event) for row, event in right}
    return TableScore(
        is_linked,
        columns,
        right,
        [row for row, event in pairs if not event],
        [each for each in required if each not in found],
        # A key gives each field as it stands at the last story, which earlier ones cannot know.
        _agreement(matcher, right) if is_linked and right else {},
    )


def _agreement(matcher: RowMatcher, right: Sequence[tuple[Row, RealEvent]]) -> dict[str, float]:
    """A field is compared with the column of its name, or of its name in the singular."""
    present = {column for row, _ in right for column in row}
    shares = {}
    for field in dict.fromkeys(name for _, event in right for name in event.fields):
        column = field if field in present else field.removesuffix("s")
        if column in present and column not in matcher.identify:
            agreed = (_agrees(matcher, row, column, e.fields.get(field, ())) for row, e in right)
            shares[column] = 100 * sum(agreed) / len(right)
    return shares


def _agrees(matcher: RowMatcher, row: Row, column: str, values: Sequence[Any]) -> bool:
    """A value may be a number, or a list of a number and a unit that is in another cell."""
    quantities = [
        each if isinstance(each, list) else [each]
        for each in values
        if each and isinstance(each, list | int | float)
    ]
    if not quantities:
        return matcher.says(row.get(column), values)
    try:
        given = float(row.get(column) or 0)
        return any(
            abs(given - number) <= abs(number) * NUMBER_TOLERANCE
            and all(unit in row.values() for unit in units)
            for number, *units in quantities
        )
    except (TypeError, ValueError):
        return False


def read_table(path: PathLike, needed: Sequence[str]) -> list[Row]:
    """The rows of a file of CSV or JSON Lines, which must have some columns."""
    text, file = read_unpacked(path), os.fspath(path)
    rows: list[Row]
    if text.lstrip().startswith("{"):
        rows = list(converted(text, file, dict, "This line is not a JSON object."))
    else:
        first_line = io.StringIO(text).readline()
        numbered = numbered_rows(iter([text]), max(DELIMITERS, key=first_line.count), file, 1)
        header, *below = [cells for _, cells in numbered if cells and any(cells)] or [[]]
        rows = [dict(zip(map(str.strip, header), cells, strict=False)) for cells in below]
    present = {column for row in rows for column in row}
    if rows and (lacking := [name for name in needed if name not in present]):
        advice = "Make it with 'cascade extract --view flat' or 'cascade link'."
        raise InputError(f"This table has no column '{lacking[0]}'. {advice}", Place(file, 1))
    return rows
