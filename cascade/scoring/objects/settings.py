"""A manifest's `[muc]` table for linked objects: which slots count, and when fills are equal."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable

from cascade.errors import InputError, Place, suggestion
from cascade.extraction.domain import Domain
from cascade.formats.keys.muc_table import Checker
from cascade.formats.keys.objects import CONTENT, ROOT, ObjectEntry
from cascade.scoring.metric import comparable

_SETTINGS = ("scored", "articles", "designators")
_ARTICLES = ["a", "an", "the"]
_DESIGNATORS = [
    *("co", "company", "corp", "corporation", "inc", "incorporated", "ltd", "limited"),
    *("llc", "lp", "plc", "ab", "ag", "bv", "gmbh", "nv", "sa", "spa"),
]
_WORD = re.compile(r"[^\s,]+,?|,")


class Settings:
    def __init__(self, domain: Domain, slots: Iterable[str] | None) -> None:
        check = Checker(domain)
        table = check.whole("objects", _SETTINGS)
        schema = domain.schema
        types = {
            f"{template.name}.{slot.name}".upper(): slot.type
            for template in schema.types.values()
            for slot in template.public_slots.values()
        }
        self.declared = [f"{ROOT}.{CONTENT}", *types]
        self._closed = {row: kind in schema.sets for row, kind in types.items()}
        articles = check.strings(table.get("articles", _ARTICLES), "articles")
        designators = check.strings(table.get("designators", _DESIGNATORS), "designators")
        self._articles = frozenset(map(_plain, articles))
        self._designators = frozenset(map(_plain, designators))
        self.listed: list[str] | None = None
        """The scored slots, unless all are."""
        if slots is not None:
            self.listed = self._rows(slots, None)
        elif "scored" in table:
            self.listed = self._rows(check.strings(table["scored"], "scored"), check.place)

    @property
    def signature(self) -> str:
        slots = f"{len(self.listed)}-{_digest(self.listed)}" if self.listed else "all"
        words = _digest([*self._articles, *(f".{word}" for word in self._designators)])
        return f"slots:{slots}|ignored:{words}"

    def is_scored(self, row: str) -> bool:
        return row in self.listed if self.listed else not row.startswith(f"{ROOT}.")

    def compared(self, row: str, entry: ObjectEntry) -> str:
        """What is left of a string or a set's member to compare."""
        text = comparable(entry.value).casefold()
        if self._closed.get(row, entry.kind == "member"):
            return "".join(text.split())
        words = _WORD.findall(text)
        start, end = 0, len(words)
        while end - start > 1 and words[start] in self._articles:
            start += 1
        while end - start > 1 and _plain(words[end - 1]) in self._designators | {""}:
            end -= 1
        return "".join(words[start:end]).rstrip(",")

    def _rows(self, names: Iterable[str], place: Place | None) -> list[str]:
        rows = list(dict.fromkeys(name.strip().upper() for name in names))
        if not rows:
            raise InputError("At least one slot must be scored.", place, "scored")
        for row in rows:
            if row not in self.declared:
                ending = [known for known in self.declared if known.endswith(f".{row}")]
                advice = f" Did you mean '{ending[0]}'?" if ending else ""
                advice = advice or suggestion(row, self.declared) or " Write it as TYPE.SLOT."
                raise InputError(f"There is no slot '{row}' to score.{advice}", place, row)
        return rows


def _plain(word: str) -> str:
    return word.casefold().replace(".", "").rstrip(",")


def _digest(texts: Iterable[str]) -> str:
    return f"{zlib.crc32(repr(sorted(texts)).encode()):08x}"
