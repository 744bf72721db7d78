"""Keeps the stories as the early phases analysed them, for the edits that leave those alone.

The early phases depend on their own statements and on the lexicon. Most edits change neither. An
edit that gives a pattern a new word changes only that word's entry in the lexicon, and so only
the stories that have the word.
"""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from cascade.extraction.discourse.document import Analyser, Document
from cascade.language.declarations import Declarations
from cascade.language.nodes import Node
from cascade.language.sources import Sources, written
from cascade.text.spelling import bare_words, blanked

MOST_DOCUMENTS = 3000
"""Stories and examples. Those beyond this many are analysed again after each edit."""
_EARLY = ("phrase_rule", "alias", "shape", "guess", "restore_case", "read_headlines")


class EarlyPhases:
    """One compiled grammar's early phases, and the documents that they have made."""

    def __init__(self, declarations: Declarations, analyser: Analyser) -> None:
        self._rules = _all_but_words(declarations)
        self._entries = analyser.tokenizer.lexicon.by_key
        self._own_words = declarations.vocabulary.own_words()
        self._multiwords = declarations.vocabulary.multiwords()
        self._document = lru_cache(MOST_DOCUMENTS)(partial(Document, analyser))

    def changed_words(self, other: EarlyPhases) -> set[str] | None:
        """The words that the two read differently, or `None` if more than words differs."""
        if self._rules != other._rules:
            return None
        mine, theirs = self._entries, other._entries
        changed = {key for key, entries in mine.items() if entries != theirs.get(key)}
        return changed.union(
            theirs.keys() - mine.keys(),
            self._own_words ^ other._own_words,
            self._multiwords ^ other._multiwords,
        )

    def documents(self, saved: EarlyPhases) -> Callable[..., Document]:
        """A `Grammar.make_document`, which takes from `saved` what would come out the same."""
        changed = set() if saved is self else self.changed_words(saved)
        phrases = [bare_words(key).split() for key in changed or ()]

        def make_document(
            _: Analyser, text: str, date: datetime.date | None, title: str, **options: bool
        ) -> Document:
            is_affected = changed is None or any(
                all(word in _letters(title, text) for word in phrase) for phrase in phrases
            )
            return (self if is_affected else saved)._document(text, date, title=title, **options)

        return make_document


@lru_cache(MOST_DOCUMENTS)
def _letters(title: str, text: str) -> str:
    """Without its spaces, a text also holds the words that are broken at the end of a line."""
    return blanked(f"{title} {text}").replace(" ", "")


def _all_but_words(declarations: Declarations) -> object:
    """All that the early phases depend on, except for the lexicon's entries."""
    sources = declarations.sources
    early = [each for each in sources.statements if each.node.kind in _EARLY]
    return (
        [(each.phase, each.own, written(each.node)) for each in early],
        _macros_used(sources, (each.node for each in early)),
        declarations.vocabulary.pattern_shapes(),
        declarations.classes.hierarchy,
        declarations.classes.features,
        sources.own_tags,
    )


def _macros_used(sources: Sources, statements: Iterable[Node]) -> set[str]:
    """The text of each `let` that some statements use, directly or through another."""
    unused = {node.parts[0].text: node for node in sources.nodes("let")}
    pending, used = list(statements), set()
    while pending:
        for node in pending.pop().walk():
            if node.kind in ("NAME", "CALL") and (macro := unused.pop(node.text, None)):
                used.add(written(macro))
                pending.append(macro)
    return used
