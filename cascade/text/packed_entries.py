"""A lexicon's entries, and the compact form in which a compiled grammar stores them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from cascade.engine.pattern import Tags

_PREFIX_LENGTH = 3


class Sense(NamedTuple):
    """The tags of one entry. Many words share each."""

    tags: Tags
    has_pos: bool
    is_name: bool
    """It was listed with a capital, so it does not apply to a word in lower case."""


Entry: TypeAlias = tuple[Sense, str]
"""A sense and its lemma, which is empty if it is the word itself."""


class PackedEntries(Mapping[str, tuple[Entry, ...]]):
    """Entries as pages of text, one for all the keys that start alike.

    A run looks up few of the words, and each only once or twice. Pages load far sooner than an
    object for each entry would, and take a fraction of the memory. A line is a key and its entries,
    with tabs between them, and an entry is the number of a sense, a space and a lemma.
    """

    def __init__(self, entries: Mapping[str, tuple[Entry, ...]]) -> None:
        numbers: dict[Sense, int] = {}
        lines: dict[str, list[str]] = {}
        for key, its_entries in entries.items():
            line = f"\n{key}"
            for sense, lemma in its_entries:
                line += f"\t{numbers.setdefault(sense, len(numbers))} {' '.join(lemma.split())}"
            lines.setdefault(key[:_PREFIX_LENGTH], []).append(line)
        self._senses = {str(number): sense for sense, number in numbers.items()}
        self._pages = {prefix: "".join(page) + "\n" for prefix, page in lines.items()}

    def get(self, key: str, default: Any = None) -> Any:
        page = self._pages.get(key[:_PREFIX_LENGTH], "")
        if (start := page.find(f"\n{key}\t")) < 0:
            return default
        entries = []
        for field in page[start + len(key) + 2 : page.index("\n", start + 1)].split("\t"):
            number, _, lemma = field.partition(" ")
            entries.append((self._senses[number], lemma))
        return tuple(entries)

    def __getitem__(self, key: str) -> tuple[Entry, ...]:
        entries: tuple[Entry, ...] | None = self.get(key)
        if entries is None:
            raise KeyError(key)
        return entries

    def __iter__(self) -> Iterator[str]:
        for page in self._pages.values():
            yield from re.findall(r"\n([^\t\n]*)\t", page)

    def __len__(self) -> int:
        return sum(page.count("\n") - 1 for page in self._pages.values())

    def keys_with(self, tag: str) -> Iterator[str]:
        """The keys that have a sense with a tag, some of them more than once."""
        if numbers := [number for number, sense in self._senses.items() if tag in sense.tags]:
            text = "".join(self._pages.values())
            for found in re.finditer(f"\t(?:{'|'.join(numbers)}) ", text):
                start = text.rindex("\n", 0, found.start()) + 1
                yield text[start : text.index("\t", start)]
