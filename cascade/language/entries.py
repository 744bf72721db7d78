"""The words of a grammar, each with its senses, while they are gathered."""

from __future__ import annotations

from collections.abc import Iterator

from cascade.text import tags
from cascade.text.lexicon import Entry, Sense
from cascade.text.spelling import bare_words, phrase_key


class Entries:
    """Its values are tuples and frozen sets, so that a copy of the large lexicons is cheap."""

    def __init__(self, base: Entries | None = None) -> None:
        self.by_key: dict[str, tuple[Entry, ...]] = base.by_key.copy() if base else {}
        self.multiwords: set[str] = base.multiwords.copy() if base else set()
        self._forms: dict[str, tuple[str, ...]] = base._forms.copy() if base else {}
        """The forms of each lemma."""
        self._words: dict[str, frozenset[str]] = base._words.copy() if base else {}
        """The bare words that have each tag."""
        self._common: set[str] = base._common.copy() if base else {""}
        self._changed: dict[str, None] = {}

    def add(self, form: str, sense: Sense, lemma: str) -> None:
        key = phrase_key(form)
        lemma = lemma or (form if sense.is_name else "")
        self.put(key, (sense, "" if lemma == key else lemma))
        if sense.has_pos:
            root = phrase_key(lemma) if lemma else key
            if key not in (forms := self._forms.get(root, ())):
                self._forms[root] = (*forms, key)
        if " " in key and (" " in form or "-" not in form):
            self.multiwords.add(key)

    def put(self, key: str, entry: Entry) -> None:
        if entry not in (entries := self.by_key.get(key, ())):
            self.by_key[key] = (*entries, entry)
            self._changed[key] = None

    def widen(self, key: str, at: int, sense: Sense) -> None:
        """Gives one entry of a word a sense that has all its present tags."""
        entries = self.by_key[key]
        self.by_key[key] = (*entries[:at], (sense, entries[at][1]), *entries[at + 1 :])
        self._changed[key] = None

    def changed_lemmas(self) -> set[str]:
        """The lemmas of the words that have changed since the entries were last settled."""
        return {
            phrase_key(lemma) if lemma else key
            for key in self._changed
            for _, lemma in self.by_key[key]
        }

    def rebase(self, widened: Entries) -> None:
        """Takes the unchanged words from `widened`, a settled copy of the base with more tags."""
        self.by_key = widened.by_key | {key: self.by_key[key] for key in self._changed}
        self._words, self._common = widened._words.copy(), widened._common.copy()

    def readings(self, lemma: str, pos: str) -> Iterator[tuple[str, int, Sense]]:
        for form in self._forms.get(lemma, ()):
            for at, (sense, its_lemma) in enumerate(self.by_key[form]):
                if pos in sense.tags and lemma == (phrase_key(its_lemma) if its_lemma else form):
                    yield form, at, sense

    def settle(self) -> None:
        """Indexes the words that have changed, and makes equal entries one object."""
        shared: dict[tuple[Entry, ...], tuple[Entry, ...]] = {}
        by_sense: dict[Sense, list[str]] = {}
        for key in self._changed:
            entries = self.by_key[key] = shared.setdefault(self.by_key[key], self.by_key[key])
            for sense, _ in entries:
                by_sense.setdefault(sense, []).append(key)
        self._changed = {}
        found: dict[str, set[str]] = {}
        for sense, keys in by_sense.items():
            spelt = [key if key.isascii() and key.isalpha() else bare_words(key) for key in keys]
            for tag in sense.tags:
                found.setdefault(tag, set()).update(spelt)
            if tags.COMMON in sense.tags:
                self._common.update(keys)
        for tag, words in found.items():
            if not words <= (known := self._words.get(tag, frozenset())):
                self._words[tag] = known | words

    def words_by_tag(self) -> dict[str, frozenset[str] | None]:
        """`None` for a tag that a common word has."""
        self.settle()
        return {t: w if self._common.isdisjoint(w) else None for t, w in self._words.items()}
