"""Builds the lexicon from a grammar's lexicon files, word lists, literals and shapes."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from cascade.engine.pattern import Tags
from cascade.engine.symbols import Alphabet
from cascade.errors import Place
from cascade.language import store
from cascade.language.classes import Classes
from cascade.language.entries import Entries
from cascade.language.namespaces import PREFIX
from cascade.language.nodes import Node, Problems
from cascade.language.regular_expressions import compile_expression
from cascade.language.sources import Sources
from cascade.language.word_lists import Listed, listed_words, rows
from cascade.text import tags
from cascade.text.inflection import inflected_word, inflections
from cascade.text.lexicon import Lexicon, Sense
from cascade.text.shapes import Shape
from cascade.text.spelling import phrase_key
from cascade.text.tokens import Tokenizer, literal_tags

_NO_ENTRIES = Entries()


class _LemmaTags(NamedTuple):
    """Tags for all the forms of a lemma, which are given once every form is known."""

    lemma: str
    pos: str
    given: Tags


class _WordList(NamedTuple):
    words: tuple[Listed, ...]
    given: Tags
    is_own: bool


class _GeneralWords(NamedTuple):
    """The lexicons with general English's word lists, which most grammars have in common."""

    entries: Entries
    lemma_tags: list[_LemmaTags]
    widened: Entries
    """The entries after those tags have been given."""


def _first_uses(lexicon: str) -> dict[str, tuple[int, int, str]]:
    """Each list of tags in a lexicon, with the line's number, the column and the line."""
    found: dict[str, tuple[int, int, str]] = {}
    for number, columns in rows(lexicon):
        if (spelt := columns[1] if columns[1:] else "") not in found:
            found[spelt] = number, len(columns[0]) + 2, "\t".join(columns)
    return found


class Vocabulary:
    def __init__(self, sources: Sources, classes: Classes, problems: Problems) -> None:
        self._sources = sources
        self._classes = classes
        self._problems = problems
        self._parts_of_speech = frozenset(classes.features[tags.POS])
        self._senses: dict[tuple[Tags, bool], Sense] = {}
        self._literals: set[str] = set()
        self._shapes: dict[str, tuple[Shape, Tags]] = {}
        self._guesses: list[tuple[Shape, Tags]] = []
        self._lemma_tags: list[_LemmaTags] = []
        self._own_uses: set[str] = set()
        self._general_uses: set[str] = set()
        self._own_words: list[str] = []
        self.lexical: set[str] = set()
        """The tags that stand for particular words, as opposed to kinds of phrase."""
        self._word_lists: list[_WordList] = []
        lexicons = self._lexicons()
        for node in sources.nodes("words", "shape", "guess"):
            with problems.noted(node):
                self._declare(node)
        general = tuple(takewhile(lambda each: not each.is_own, self._word_lists))
        self._general = self._general_words(lexicons, general)
        self._entries: Entries = Entries(self._general.entries)
        self._add_lists(self._word_lists[len(general) :])

    def _general_words(self, lexicons: Entries, lists: tuple[_WordList, ...]) -> _GeneralWords:
        def make() -> _GeneralWords:
            entries = self._entries = Entries(lexicons)
            self._add_lists(lists)
            entries.settle()
            lemma_tags, self._lemma_tags = self._lemma_tags, []
            widened = Entries(entries)
            self._widen(widened, lemma_tags)
            widened.settle()
            return _GeneralWords(entries, lemma_tags, widened)

        # A domain can give a class of general English new parents, and so change its senses.
        used = sorted({*tags.INFLECTIONS, *tags.OPEN_CLASSES}.union(*(e.given for e in lists)))
        implied = tuple(self._classes.hierarchy.implied([tag]) for tag in used)
        key = (lexicons, lists, implied, self._parts_of_speech)
        return store.remembered("general words", key, make, store.MOST_LEXICONS)

    def _add_lists(self, lists: Iterable[_WordList]) -> None:
        for words, given, is_own in lists:
            for listed in words:
                self._list(listed, given)
            if is_own:
                self._own_words += (listed.word for listed in words)

    def literal(self, node: Node) -> tuple[str, str | None]:
        """The tag on a literal's last token and, if it has several, the tag on the others."""
        key = phrase_key(node.text)
        if not key:
            raise node.mistake("A literal cannot be empty.")
        last, inner = literal_tags(key)
        self._note_use(last, node)
        if last not in self.lexical:
            self.lexical.add(last)
            self._entries.put(key, (self._sense(frozenset([last])), ""))
        if " " not in key:
            return last, None
        self._literals.add(key)
        return last, inner

    def always_joins(self, words: str) -> bool:
        """Whether some words become one token. A name does not when it is in lower case."""
        key = phrase_key(words)
        entries = self._entries.by_key[key] if key in self._entries.multiwords else ()
        return any(
            not sense.is_name and literal_tags(key)[0] not in sense.tags for sense, _ in entries
        )

    def lemmas(self, call: Node, words: list[str]) -> str:
        """The tag on all the forms of these lemmas, in the part of speech that `call` names."""
        pos = call.text
        tag = f"{pos}({', '.join(sorted(words))})"
        self._note_use(tag, call)
        if tag not in self.lexical:
            self.lexical.add(tag)
            for word in words:
                self._list(Listed(word, "", pos), frozenset([tag]))
        return tag

    def shape(self, node: Node) -> str:
        tag = f"/{node.text}/"
        self._shapes[tag] = (_shape(node), frozenset([tag]))
        self._note_use(tag, node)
        return tag

    def _note_use(self, tag: str, node: Node) -> None:
        (self._own_uses if self._sources.is_own(node) else self._general_uses).add(tag)

    def own_tags(self) -> Tags:
        """The domain's classes, and the literals, lemmas and shapes that only its patterns name."""
        return self._sources.own_tags | (self._own_uses - self._general_uses)

    def own_words(self) -> frozenset[str]:
        """The keys of the words that the domain's own word lists and lexicons give."""
        return frozenset(map(phrase_key, self._own_words))

    def multiwords(self) -> frozenset[str]:
        """The keys of the words that become one token though they have spaces."""
        return frozenset(self._entries.multiwords)

    def pattern_shapes(self) -> list[str]:
        """The tags of the regular expressions that patterns hold."""
        return [tag for tag in self._shapes if tag in self._own_uses or tag in self._general_uses]

    def _declare(self, node: Node) -> None:
        given = self._classes.tags(node.parts[0].parts)
        if node.kind == "words":
            if node.parts[0].parts[0].text not in self._parts_of_speech:
                self.lexical.add(node.parts[0].parts[0].text)
            words = listed_words(node.parts[2], self._sources)
            self._word_lists.append(_WordList(words, given, self._sources.is_own(node)))
            return
        shape = (_shape(node.parts[1]), self._classes.hierarchy.implied(given))
        if node.kind == "guess":
            self._guesses.append(shape)
        else:
            self._shapes[str(node.place)] = shape

    def _lexicons(self) -> Entries:
        texts: list[str] = []
        known: dict[str, Tags] = {}
        for node in self._sources.nodes("lexicon"):
            with self._problems.noted(node):
                path, text = self._sources.data(node.parts[0])
                texts.append(text)
                if self._sources.is_own(node):
                    self._own_words += (columns[0] for _, columns in rows(text))
                for spelt, at in store.cached("tags", [text], partial(_first_uses, text)).items():
                    place = Place(str(path), *at)
                    with self._problems.noted():
                        if not spelt:
                            raise Node("", place).mistake(
                                "Expected a tab, and then the word's tags."
                            )
                        names = (self._as_meant(tag, node) for tag in spelt.split())
                        known[spelt] = self._classes.tags(Node("", place, tag) for tag in names)
        if not texts:
            return _NO_ENTRIES

        def read() -> Entries:
            entries = Entries()
            for _, columns in (row for text in texts for row in rows(text)):
                form, spelt, lemma = (*columns, "", "")[:3]
                if spelt in known:
                    entries.add(form, self._sense(known[spelt], form[:1].isupper()), lemma)
            entries.settle()
            return entries

        senses = ((spelt, self._sense(given)) for spelt, given in known.items())
        meanings = repr([(spelt, sorted(sense.tags), sense.has_pos) for spelt, sense in senses])
        return store.cached("lexicons", [meanings, *texts], read, store.MOST_LEXICONS)

    def _as_meant(self, tag: str, statement: Node) -> str:
        is_renamed = tag in self._sources.renamed_tags and not self._sources.is_own(statement)
        return PREFIX + tag if is_renamed else tag

    def _sense(self, given: Tags, is_name: bool = False) -> Sense:
        if (given, is_name) not in self._senses:
            implied = self._classes.hierarchy.implied(given)
            has_pos = not implied.isdisjoint(self._parts_of_speech)
            self._senses[given, is_name] = Sense(implied, has_pos, is_name)
        return self._senses[given, is_name]

    def _add(self, form: str, given: Tags, lemma: str) -> None:
        self._entries.add(form, self._sense(given, form[:1].isupper()), lemma)

    def _list(self, listed: Listed, given: Tags) -> None:
        word, lemma, pos = listed
        if not pos:
            self._add(word, given, lemma)
            return
        key = phrase_key(word)
        if lemma or not self._inflections(key, pos):
            words = word.split() or [word]
            at = inflected_word(words, pos)
            bare = phrase_key(words[at])
            forms = self._inflections(bare, pos) or [
                (form, frozenset([pos, *form_tags])) for form, form_tags in inflections(bare, pos)
            ]
            for form, form_tags in forms:
                spelt = " ".join([*words[:at], form, *words[at + 1 :]])
                self._add(spelt, form_tags & tags.INFLECTIONS | {pos}, lemma or key)
        self._lemma_tags.append(_LemmaTags(phrase_key(lemma) if lemma else key, pos, given))

    def _inflections(self, lemma: str, pos: str) -> list[tuple[str, Tags]]:
        return [(form, sense.tags) for form, _, sense in self._entries.readings(lemma, pos)]

    def _widen(self, entries: Entries, lemma_tags: Iterable[_LemmaTags]) -> None:
        for lemma, pos, given in lemma_tags:
            for form, at, sense in entries.readings(lemma, pos):
                entries.widen(form, at, self._sense(sense.tags | given, sense.is_name))

    def tokenizer(self, alphabet: Alphabet) -> Tokenizer:
        """To be called once, when every pattern has been resolved."""
        entries = self._entries
        changed = entries.changed_lemmas()
        entries.rebase(self._general.widened)
        self._widen(entries, (each for each in self._general.lemma_tags if each.lemma in changed))
        self._widen(entries, self._lemma_tags)
        entries.settle()
        lexicon = Lexicon(alphabet, entries.by_key, list(self._shapes.values()), self._guesses)
        return Tokenizer(lexicon, entries.multiwords, self._literals)

    def trigger_words(self) -> dict[str, frozenset[str] | None]:
        """For each tag, every word that has it; `None` if that would tell little."""
        words = self._entries.words_by_tag()
        shaped = [given for _, given in (*self._shapes.values(), *self._guesses)]
        inner = [literal_tags(key)[1] for key in self._literals]
        anywhere = frozenset([*tags.CASES, tags.UNKNOWN, *inner]).union(*shaped)
        return words | dict.fromkeys(anywhere)


def _shape(node: Node) -> Shape:
    return Shape(compile_expression(node), node.place)
