"""Reading CSV: a header, then one story to a row, with commas, semicolons or tabs."""

from __future__ import annotations

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from cascade.errors import InputError, Place
from cascade.formats import records
from cascade.formats.records import Columns, folded
from cascade.story import Story

DELIMITERS = ",;\t"
HEADER_WITHIN = 10
"""Lines. Spreadsheets often have a title above the header."""
_LONGEST_CELL = 2**31 - 1
_PARTS = ("text", "id", "title", "date")


def read(lines: Iterable[str], file: str, name: str, columns: Columns) -> Iterator[Story]:
    # The module has one limit for the whole process, and it is shorter than a long story.
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    lines = iter(lines)
    opening = list(islice(lines, HEADER_WITHIN))
    if not any(line.strip() for line in opening) and len(opening) < HEADER_WITHIN:
        return
    above, delimiter, header = _header(opening, columns.text or "text")
    positions = _positions(header, columns, Place(file, above))
    below = chain(opening[above:], lines)
    rows = csv.reader(below, delimiter=delimiter, skipinitialspace=True, strict=True)
    line, needed = above + 1, max(positions.values()) + 1
    try:
        for row in rows:
            if any(map(str.strip, row)):
                if len(row) < needed or any(map(str.strip, row[len(header) :])):
                    raise ValueError(
                        f"The header has {len(header)} cells, and this row has {len(row)}. "
                        f"A cell that holds {delimiter!r} or a line end must be in double quotes."
                    )
                cells = {column: row[at] for column, at in positions.items()}
                yield records.story(cells, columns, f"{name}-{line}")
            line = above + rows.line_num + 1
    except csv.Error as error:
        advice = "A quoted cell must be closed, and the quotes inside it doubled."
        raise InputError(f"Not CSV: {error}. {advice}", Place(file, line)) from None
    except ValueError as error:
        raise InputError(str(error), Place(file, line)) from None


def _header(opening: Sequence[str], text: str) -> tuple[int, str, list[str]]:
    """Its line, delimiter and cells: the first line to name the text, or else the likeliest."""
    readings = [
        (number, delimiter, [cell.strip() for cell in _cells(line, delimiter)])
        for number, line in enumerate(opening, 1)
        for delimiter in DELIMITERS
    ]
    naming = [each for each in readings if folded(text) in map(folded, each[2])]
    several = [each for each in readings if sum(map(bool, each[2])) > 1]
    likely = naming or several or readings
    return max(likely, key=lambda each: (-each[0], len(each[2])))


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _positions(header: Sequence[str], columns: Columns, place: Place) -> dict[str, int]:
    positions = {}
    for part in _PARTS:
        named = getattr(columns, part)
        wanted = named or part
        found = [at for at, cell in enumerate(header) if cell == wanted]
        found = found or [at for at, cell in enumerate(header) if folded(cell) == folded(wanted)]
        if len(found) > 1:
            raise InputError(f"Several columns are called '{wanted}'. Rename all but one.", place)
        if found:
            positions[wanted] = found[0]
        elif named or part == "text":
            advice = records.choices(part, wanted, header)
            raise InputError(f"There is no column '{wanted}'. {advice}", place)
    return positions
