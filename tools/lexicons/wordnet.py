"""A reader for WordNet's database files."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

FILES = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}
SENSE_TYPES = {"1": "noun", "2": "verb", "3": "adjective", "4": "adverb", "5": "adjective"}


class Synset(NamedTuple):
    words: list[str]
    hypernyms: list[str]


class WordNet:
    """Senses and tag counts by (lemma, part of speech), leaving out capitalised senses."""

    def __init__(self, folder: Path) -> None:
        self.senses: dict[tuple[str, str], list[str]] = {}
        self.synsets: dict[tuple[str, str], Synset] = {}
        self.counts: Counter[tuple[str, str]] = Counter()
        for part, suffix in FILES.items():
            for row in _rows(folder / f"data.{suffix}"):
                self.synsets[row[0], part] = _synset(row)
            for row in _rows(folder / f"index.{suffix}"):
                offsets = row[-int(row[2]) :]
                if common := [at for at in offsets if row[0] in self.synsets[at, part].words]:
                    self.senses[row[0], part] = common
        for key, _, count in _rows(folder / "cntlist.rev"):
            lemma, _, sense = key.partition("%")
            self.counts[lemma, SENSE_TYPES[sense[0]]] += int(count)

    def ancestors(self, offset: str) -> set[str]:
        """A noun synset and all its hypernyms."""
        return {offset}.union(*map(self.ancestors, self.synsets[offset, "noun"].hypernyms))


def _rows(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()


def _synset(row: list[str]) -> Synset:
    end = 4 + 2 * int(row[3], 16)
    words = [word.partition("(")[0] for word in row[4:end:2]]
    return Synset(words, [row[at + 1] for at in range(end, len(row)) if row[at] == "@"])
