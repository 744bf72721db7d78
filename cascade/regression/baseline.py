"""The baseline file: a version, then each story's id and its fills, one to a line."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import get_args

from cascade.errors import InputError, Place
from cascade.files.reading import read_text
from cascade.files.writing import write_output
from cascade.regression.fills import UNSCORED, Line
from cascade.scoring.verdicts import Outcome

HEADING = "cascade baseline "
VERSION = 1
STORY = "story "
_VERDICTS = (*get_args(Outcome), UNSCORED)


def write(path: Path, stories: Mapping[str, Sequence[Line]]) -> None:
    with write_output(path, "baseline") as stream:
        stream.write(f"{HEADING}{VERSION}\n")
        for story in sorted(stories):
            stream.write(f"\n{STORY}{story}\n")
            stream.writelines("\t".join(line).rstrip("\t") + "\n" for line in stories[story])


def read(path: Path) -> dict[str, list[Line]]:
    first, *rest = read_text(path).split("\n")
    if first.strip() != f"{HEADING}{VERSION}":
        is_newer = first.startswith(HEADING) and first.removeprefix(HEADING).strip().isdecimal()
        cause = "is from a newer release" if is_newer else "is not a baseline"
        raise InputError(
            f"This file {cause}: it must start '{HEADING}{VERSION}'.", Place(str(path), 1)
        )
    stories: dict[str, list[Line]] = {}
    fills: list[Line] | None = None
    for number, line in enumerate(map(str.rstrip, rest), 2):
        columns = line.split("\t")
        if len(columns) == 1 and line.startswith(STORY):
            story = line.removeprefix(STORY)
            if story in stories:
                raise InputError(f"The story '{story}' is here twice.", Place(str(path), number))
            fills = stories[story] = []
        elif fills is not None and 3 <= len(columns) <= 5:
            if columns[2] not in _VERDICTS:
                message = f"The verdict {columns[2]!r} is none of {', '.join(_VERDICTS)}."
                raise InputError(message, Place(str(path), number))
            fills.append(Line(*[*columns, "", ""][:5]))
        elif line:
            message = "Expected 'story ID', or a fill's columns with tabs between."
            raise InputError(message, Place(str(path), number))
    return stories
