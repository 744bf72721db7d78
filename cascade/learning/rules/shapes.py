"""The shapes of codes, such as serial numbers, as regular expressions."""

from __future__ import annotations

import re

_CODE = re.compile(r"(?=.*\d)[A-Z]{2,}[A-Z\d]*(?:[-_.][A-Z\d]+)*")


def shape_of(token: str) -> str | None:
    r"""A code keeps its letters and marks, and its figures may vary. Other words have no shape.

    >>> print(shape_of("ISO-9001"), shape_of("kettles"), shape_of("1990"))
    ISO-\d+ None None
    """
    if not _CODE.fullmatch(token):
        return None
    return re.sub(r"\d+", r"\\d+", token.replace(".", r"\."))
