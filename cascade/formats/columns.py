"""Tables whose columns have types."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

ColumnType: TypeAlias = Literal["text", "number", "integer", "date", "texts"]
"""A `date` is one day, as ISO text or a `datetime.date`. `texts` is a list of strings."""
ColumnTypes: TypeAlias = Mapping[str, ColumnType]
"""Each column's name and type, in the table's order. Any cell may be `None`."""
Row: TypeAlias = dict[str, Any]

LIST_SEPARATOR = " | "
"""Goes between the members of a list, in the formats that have only text."""
ESCAPES_IN_A_LIST = str.maketrans({"\\": r"\\", "|": r"\|"})
