"""Names that stand for a fuller name elsewhere in the story: "Smith", "ABC", "FMLN"."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

import regex
from attrs import frozen

from cascade.engine.items import START, Item
from cascade.engine.memo import Memo
from cascade.engine.pattern import Tags, Test
from cascade.engine.symbols import Symbol
from cascade.text import tags
from cascade.text.lexicon import Lexicon

Words: TypeAlias = tuple[str, ...]
Way: TypeAlias = Literal["part", "start", "initials", "spelling"]
MOST_RIVALS = 16
"""How many of the names that share a word are tried as the full form of a short one."""
_BRACKETED = regex.compile(r"""[\s"']*[(\[][\s"']*""")


class _Spelt(NamedTuple):
    name: Item
    words: Words
    acronyms: Words


@frozen(eq=False)
class AliasRule:
    short: Test
    full: Test
    way: Way
    gives: Tags
    """What the short name turns out to be."""

    def fits(self, short: Words, full: Words, acronyms: Words) -> bool:
        if self.way == "spelling":
            return short == full
        if self.way == "start":
            return short == full[: len(short)]
        if self.way == "initials":
            return len(short) == 1 and short[0] in acronyms
        remaining = iter(full)
        return all(word in remaining for word in short)


class Aliases:
    """The rules, by the symbols that they apply to."""

    def __init__(self, rules: Sequence[AliasRule]) -> None:
        self._rules = rules
        self.as_short = Memo(self._as_short)
        self.as_full = Memo(self._as_full)

    def _as_short(self, symbol: Symbol) -> list[AliasRule]:
        return [rule for rule in self._rules if rule.short.passes(symbol.tags)]

    def _as_full(self, symbol: Symbol) -> list[AliasRule]:
        return [rule for rule in self._rules if rule.full.passes(symbol.tags)]


def link_names(
    names: Iterable[Item], text: str, rules: Aliases, lexicon: Lexicon
) -> dict[Item, list[Item]]:
    """Each name's group, fullest first. A short name is retagged as what it stands for."""
    spelt = [(name, _words(name, text, lexicon)) for name in names]
    declared = _declared_acronyms(spelt, text)
    first_mentions = {words: name for name, words in reversed(spelt)}

    def fullness(each: tuple[Item, Words]) -> tuple[int, int, int]:
        name, words = each
        return -len(words), -len(rules.as_full[name.symbol]), name.start - name.end

    # Full and sure names come first, so that each short name finds its group already there.
    spelt.sort(key=fullness)
    groups: dict[Item, list[Item]] = {}
    by_word: dict[str, list[_Spelt]] = {}
    settled: dict[object, tuple[Item, AliasRule | None]] = {}
    for name, words in spelt:
        key = (words, name.symbol)
        if (outcome := settled.get(key)) is None:
            rivals = by_word.get(words[0])
            if rivals and len(words) == 1 and text[name.start : name.end].isupper():
                rivals = _without_units(words, rivals[-MOST_RIVALS:], first_mentions)
            found = rivals and _full_name(name, words, rivals, rules)
            outcome = settled[key] = found or (name, None)
            if outcome[0] is name:
                acronyms = _initials(words) + declared.get(words, ())
                known = _Spelt(name, words, acronyms)
                for word in {*words, *acronyms}:
                    by_word.setdefault(word, []).append(known)
        full, rule = outcome
        group = groups[name] = groups.setdefault(full, [])
        group.append(name)
        if rule is not None:
            name.symbol = lexicon.alphabet.derive(name.symbol, rule.gives)
    return groups


def _declared_acronyms(spelt: list[tuple[Item, Words]], text: str) -> dict[Words, Words]:
    """Acronyms in brackets after a name, or the reverse. They may be those of another language."""
    declared: dict[Words, Words] = {}
    for one, other in pairwise(spelt):
        between = text[one[0].end : other[0].start]
        if ("(" in between or "[" in between) and _BRACKETED.fullmatch(between):
            for (short, acronym), (_, words) in ((one, other), (other, one)):
                if len(acronym) == 1 < len(words) and text[short.start : short.end].isupper():
                    declared[words] = acronym
    return declared


def _without_units(
    acronym: Words, rivals: list[_Spelt], first_mentions: dict[Words, Item]
) -> list[_Spelt]:
    """Leaves out a name such as "ZRP Wealth Management" if the story has spoken of "ZRP" before.

    A story gives a full name first, so a much longer name that comes later and has no legal form
    is that of a unit.
    """
    return [
        rival
        for rival in rivals
        if len(rival.words) <= 2
        or rival.words[:1] != acronym
        or first_mentions[rival.words].start < first_mentions[acronym].start
        or tags.COMPANY_ENDING in rival.name.tokens()[-1].symbol.tags
    ]


def _full_name(
    name: Item, words: Words, rivals: list[_Spelt], rules: Aliases
) -> tuple[Item, AliasRule] | None:
    """The earliest of the names that the first rule with any lets it stand for."""
    for rule in rules.as_short[name.symbol]:
        fitting = [
            full
            for full, full_words, acronyms in rivals[-MOST_RIVALS:]
            if rule in rules.as_full[full.symbol] and rule.fits(words, full_words, acronyms)
        ]
        if fitting:
            return min(fitting, key=START), rule
    return None


def _words(name: Item, text: str, lexicon: Lexicon) -> Words:
    telling: list[str] = []
    fillers: list[str] = []
    for token in name.tokens():
        if text[token.start].isalnum():
            key = lexicon.keys[text[token.start : token.end]]
            (fillers if tags.NAME_FILLER in token.symbol.tags else telling).append(key)
    spelling = " ".join(telling or fillers or [lexicon.keys[text[name.start : name.end]]])
    return tuple(spelling.replace(".", "").split()) or ("",)


def _initials(words: Words) -> Words:
    """The acronym, also with a letter for a dropped designator, as in "IBM" and "BAC"."""
    if len(words) < 2:
        return ()
    letters = "".join([word[0] for word in words])
    return letters, letters + "c", letters + "i"
