"""The user's own table of other names for one company or person."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TypeAlias

from cascade.errors import InputError, Place
from cascade.formats import input_files
from cascade.formats.readers.typed_rows import read_rows

Aliases: TypeAlias = Mapping[str, str] | str | os.PathLike[str]


def read_aliases(aliases: Aliases | None) -> Mapping[str, str]:
    """Each alias with the name that it stands for, from a table with those two columns."""
    if aliases is None or isinstance(aliases, Mapping):
        return aliases or {}
    found: dict[str, str] = {}
    for file in input_files(aliases):
        rows = list(read_rows(file))
        advice = "A table of aliases starts with the line 'alias,name', and has a pair on each row."
        if not rows:
            raise InputError(f"There are no aliases here. {advice}", Place(file.label))
        for line, row in rows:
            cells = {column.strip().casefold(): cell for column, cell in row.items()}
            alias, name = (str(cells.get(column) or "").strip() for column in ("alias", "name"))
            place = Place(file.label, line)
            if not (alias and name):
                raise InputError(f"This row lacks an alias or a name. {advice}", place)
            if found.setdefault(alias, name) != name:
                raise InputError(f"'{alias}' is already an alias of '{found[alias]}'.", place)
    return found
