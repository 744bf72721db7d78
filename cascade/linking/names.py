"""Which names may stand for one company or person.

A name is reduced to its telling words, so "Barclays Plc" and "BARCLAYS" are one `Name`. Each name
then looks up its possible short forms among the names that occur. No two names are ever compared
to find these, so the work is linear in the number of names.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from enum import StrEnum

from attrs import define, field, frozen

from cascade.engine.memo import Memo
from cascade.errors import InputError
from cascade.extraction.grammar import Grammar
from cascade.text import tags
from cascade.text.spelling import bare_words
from merger import ClosedSet

MOST_WORDS = 8
"""Short forms are made of only so many of a name's words."""
_CLIPPED_LENGTHS = range(4, 12)
_POSSESSIVE = re.compile(r"['’][sS]\b")
_WORD = re.compile(r"[^\s,()]+")


class Relation(StrEnum):
    """How the two values of a slot compare. Models store these words."""

    SAME = "same"
    TICKER = "same ticker"
    START = "first words"
    PART = "some words"
    CLIPPED = "first letters"
    INITIALS = "initials"
    SURNAME = "surname"
    GIVEN_NAME = "shorter given names"
    SIMILAR_DESCRIPTION = "described in the same words"
    DESCRIPTION = "described in other words"
    MISSING = "missing"


@define(eq=False)
class Name:
    key: str
    words: tuple[str, ...]
    is_person: bool
    spelling: str = ""
    """Its longest, for explanations."""
    is_description: bool = True
    """It was only ever spelt as a common noun is: "the pump business"."""
    ticker: str | None = None
    preferred: str | None = None
    """The spelling that the user's aliases give it."""
    short_forms: dict[str, Relation] = field(factory=dict)
    """The keys of the other names that may stand for this one."""

    def block_keys(self) -> list[str]:
        """Two proper names have a relation only if they have one of these in common."""
        return [self.key, *self.short_forms, *([f"${self.ticker}"] if self.ticker else [])]


def relation(one: Name, other: Name) -> Relation | None:
    """How two names could be those of one thing, if they could."""
    if one is other:
        return Relation.SAME
    if one.ticker and one.ticker == other.ticker:
        return Relation.TICKER
    if found := one.short_forms.get(other.key) or other.short_forms.get(one.key):
        return found
    if not (one.is_description or other.is_description):
        return None
    # A description's last word, such as "unit", says only what kind of thing it is.
    first, second = (set(n.words[: -1 if n.is_description else None]) for n in (one, other))
    if first <= second or second <= first:
        return Relation.SIMILAR_DESCRIPTION
    return Relation.DESCRIPTION


@frozen
class NameSet(ClosedSet):
    """Names as a closed set, in which unification takes a short name to subsume a fuller one."""

    names: Mapping[str, Name] = field(factory=dict)

    def narrower(self, a: str, b: str) -> str | None:
        one, other = self.names[a], self.names[b]
        if relation(one, other) is None:
            return None
        return max(one, other, key=lambda n: (not n.is_description, len(n.key), n.key)).key


class Names:
    """All the names in some reports. Look every one up with `get`, and then call `relate`."""

    def __init__(self, grammar: Grammar, aliases: Mapping[str, str]) -> None:
        self.by_key: dict[str, Name] = {}
        self._is_filler = Memo[str, bool](lambda word: grammar.lists_word(word, tags.NAME_FILLER))
        self._is_generation = Memo[str, bool](
            lambda word: grammar.lists_word(word, tags.GENERATION)
        )
        self._by_spelling = (
            Memo[str, Name](lambda spelling: self._name(spelling, False)),
            Memo[str, Name](lambda spelling: self._name(spelling, True)),
        )
        self._aliases = self._resolved(aliases)

    def get(self, spelling: str, is_person: bool) -> Name:
        return self._by_spelling[is_person][spelling]

    def relate(self, tickers: Counter[tuple[str, str]]) -> None:
        """Give each name its short forms, and the ticker that it was most often seen with."""
        for key, ticker in sorted(tickers, key=lambda pair: (tickers[pair], pair)):
            self.by_key[key].ticker = ticker
        for ticker in sorted({ticker for _, ticker in tickers}):
            key = _key(bare_words(ticker).split(), False)
            if (name := self.by_key.get(key)) and not name.ticker:
                name.ticker = ticker
        for name in self.by_key.values():
            forms = self._person_forms(name.words) if name.is_person else _forms(name.words)
            for words, how in forms:
                if (key := _key(words, name.is_person)) in self.by_key and key != name.key:
                    name.short_forms.setdefault(key, how)

    def telling_words(self, spelling: str) -> tuple[str, ...]:
        """A name's words, folded, without its legal form, its honorifics or its articles."""
        return tuple(bare_words(" ".join(self._telling(spelling))).split()) or (spelling,)

    def has_preamble(self, spelling: str, keys: Container[str]) -> bool:
        """Whether it is one of some names after an owner or a description: "Japan's Acme"."""
        words = _WORD.findall(spelling)[:MOST_WORDS]
        return any(
            (_POSSESSIVE.search(word) or (word.islower() and not self._is_filler[word]))
            and not (rest := " ".join(words[end:])).islower()
            and _key(self.telling_words(rest), False) in keys
            for end, word in enumerate(words[:-1], 1)
        )

    def _telling(self, spelling: str) -> list[str]:
        words = _WORD.findall(_POSSESSIVE.sub("", spelling))
        return [word for word in words if not self._is_filler[word]] or words

    def _name(self, spelling: str, is_person: bool) -> Name:
        words = self.telling_words(spelling)
        if preferred := self._aliases.get("".join(words)):
            words = self.telling_words(preferred)
        key = _key(words, is_person)
        name = self.by_key.setdefault(key, Name(key, words, is_person))
        # "Wal-Mart" and "Walmart" have one key. Which came first must not decide its words.
        name.words = max(name.words, words, key=lambda each: (len(each), each))
        name.spelling = max(name.spelling, spelling, key=lambda each: (len(each), each))
        name.preferred = preferred
        written = self._telling(spelling)
        ends_in_a_noun = len(written) > 1 and written[-1].isalpha() and written[-1].islower()
        if is_person or preferred or not ends_in_a_noun:
            name.is_description = False
        return name

    def _resolved(self, aliases: Mapping[str, str]) -> dict[str, str]:
        """By its letters, each name in the table, with the name at the end of its chain."""

        def letters(spelling: str) -> str:
            return "".join(self.telling_words(spelling))

        spelt = {
            letters(name): name for name in sorted(aliases.values(), key=lambda n: (len(n), n))
        }
        steps: dict[str, str] = {}
        for alias, name in aliases.items():
            start, end = letters(alias), letters(name)
            if start != end and steps.setdefault(start, end) != end:
                raise InputError(f"'{alias}' is an alias of '{spelt[steps[start]]}' and '{name}'.")
        resolved = {}
        for start in (*steps, *spelt):
            end, passed = start, set()
            while end in steps:
                if end in passed:
                    raise InputError(f"The aliases of '{spelt[end]}' lead back to it.")
                passed.add(end)
                end = steps[end]
            resolved[start] = spelt[end]
        return resolved

    def _person_forms(self, words: tuple[str, ...]) -> Iterator[tuple[Iterable[str], Relation]]:
        words = words[-MOST_WORDS:]
        if len(words) > 1 and self._is_generation[words[-1].title()]:
            yield words[:-1], Relation.START
            yield from self._person_forms(words[:-1])
        for start in range(1, len(words)):
            surname = words[start:]
            yield surname, Relation.SURNAME
            for length in range(1, min(len(words[0]), _CLIPPED_LENGTHS.stop) + 1):
                yield (words[0][:length], *surname), Relation.GIVEN_NAME
            if start > 1:
                yield (words[0], words[1][0], *surname), Relation.GIVEN_NAME


def _key(words: Iterable[str], is_person: bool) -> str:
    return "@" + " ".join(words) if is_person else "".join(words)


def _forms(words: tuple[str, ...]) -> Iterator[tuple[Iterable[str], Relation]]:
    words = words[:MOST_WORDS]
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            yield words[start:end], Relation.PART if start else Relation.START
    if len(words) > 1:
        yield [word[0] for word in words], Relation.INITIALS
    if len(words) > 1 and len(words[-1]) > _CLIPPED_LENGTHS.start and words[-1].isalpha():
        # One story writes a name's last word in the singular, and another in the plural.
        yield (*words[:-1], words[-1][:-1]), Relation.CLIPPED
    if words[0].isalpha():
        for length in _CLIPPED_LENGTHS[: max(0, len(words[0]) - _CLIPPED_LENGTHS.start)]:
            yield words[0][:length], Relation.CLIPPED
