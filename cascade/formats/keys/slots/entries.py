"""Templates and fills as a file has them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from cascade.formats.keys.slots import values
from cascade.formats.keys.slots.values import Value
from merger import Fill

_ESCAPE = re.compile(r'\\(?:[uU]([0-9a-fA-F]{4})|")')


class SlotEntry(NamedTuple):
    """One line of a slot."""

    text: str
    optional: bool
    value: Value
    fill: Fill | None = None
    """The fill that it was written from, if it came from a result."""

    @property
    def alternatives(self) -> tuple[str, ...]:
        """The atoms before any cross-reference, without quotes or escapes."""
        reference = values.parts(self.value, "reference")
        return tuple(map(_unquoted, values.atoms(reference[0] if reference else self.value)))

    @property
    def tags(self) -> tuple[str, ...]:
        reference = values.parts(self.value, "reference")
        return tuple(map(_unquoted, values.atoms(reference[1]))) if reference else ()

    @property
    def is_compound(self) -> bool:
        """Whether it is a range or a location of several parts."""
        value = next(iter(values.parts(self.value, "reference")), self.value)
        return not all(isinstance(each, str) for each in values.alternatives(value))

    @property
    def hedges(self) -> bool:
        return self.optional or values.has_alternatives(self.value)


class Record(NamedTuple):
    """One template."""

    id: str
    optional: bool
    slots: Mapping[str, tuple[SlotEntry, ...]]
    """An empty slot is absent."""

    @property
    def real(self) -> bool:
        """False for the placeholder of an irrelevant message."""
        return self.id not in values.EMPTY


@lru_cache(maxsize=100_000)
def entry(kind: str, text: str) -> SlotEntry | None:
    """What a trimmed line says in a slot of that kind, unless it says that there is no fill."""
    value = values.parse(kind, text.upper().removeprefix("?"))
    return None if value in values.EMPTY else SlotEntry(text, text.startswith("?"), value)


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)) if match[1] else '"', text)


def _unquoted(atom: str) -> str:
    return unescaped(atom[1:-1] if atom.startswith('"') else atom)
