"""The file in which a domain keeps its learned phase."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cascade.errors import InputError, Place
from cascade.extraction.discourse.document import Document
from cascade.extraction.grammar import Grammar
from cascade.extraction.learned_mentions import LearnedMention, Marked, MentionFinder
from cascade.files.locations import MODELS
from cascade.files.reading import read_text
from cascade.files.writing import write_output
from cascade.language.grammar_files import own_file

if TYPE_CHECKING:
    from cascade.extraction.tagger.model import Tagger

FORMAT = 1
KIND = "tagger"


def tagger_path(folder: Path) -> Path:
    return own_file(folder, folder / MODELS / "tagger.json")


class StoredTagger:
    """A domain's learned phase. Its file is read, and NumPy imported, only when it is first used.

    It does not go stale when the grammar changes, since its features are words and tags by name.
    """

    def __init__(self, path: Path, grammar: Grammar) -> None:
        self.path = path
        self._grammar = grammar

    @cached_property
    def _text(self) -> str:
        return read_text(self.path)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self._text.encode()).hexdigest()

    @cached_property
    def _data(self) -> dict[str, Any]:
        try:
            data: dict[str, Any] = json.loads(self._text)
            version = data["format"]
        except (ValueError, LookupError, TypeError, RecursionError):
            raise self._damaged() from None
        if version != FORMAT:
            message = f"This tagger has format {version}, and this release reads {FORMAT}."
            raise InputError(message, Place(str(self.path)))
        return data

    @property
    def trained_on(self) -> frozenset[str]:
        """A digest of each training story's text."""
        return frozenset(self._data.get("stories", ()))

    @cached_property
    def finder(self) -> MentionFinder:
        from cascade.extraction.tagger.finder import TaggerFinder
        from cascade.extraction.tagger.model import Tagger

        try:
            return TaggerFinder(Tagger.from_data(self._data.pop("tagger")), self._grammar)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self._damaged() from None

    @property
    def types(self) -> Sequence[str]:
        return self.finder.types

    def find(self, document: Document, marked: Sequence[Marked]) -> Sequence[LearnedMention]:
        return self.finder.find(document, marked)

    def _damaged(self) -> InputError:
        return InputError("This is not a tagger that 'cascade learn' wrote.", Place(str(self.path)))

    def __getstate__(self) -> dict[str, Any]:
        """A worker gets the file's text, since it may not see the file."""
        return {"path": self.path, "_grammar": self._grammar, "_text": self._text}


def story_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:12]


def write_tagger(path: Path, tagger: Tagger, stories: Sequence[str]) -> None:
    """`stories` are the digests of those that it was trained on."""
    data = {"format": FORMAT, "stories": sorted(stories), "tagger": tagger.to_data()}
    path.parent.mkdir(exist_ok=True)
    with write_output(path, KIND) as stream:
        stream.write(json.dumps(data, separators=(",", ":")) + "\n")
