"""Names that stand for a fuller name elsewhere in the story: "Smith", "ABC", "FMLN"."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

import regex
from attrs import frozen

from cascade.engine.items import Item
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


def link_names(
    names: Iterable[Item], text: str, rules: Sequence[AliasRule], lexicon: Lexicon
) -> dict[Item, list[Item]]:
    """Each name's group, fullest first. A short name is retagged as what it stands for."""
    spelt = [(name, _words(name, text, lexicon)) for name in names]
    declared = _declared_acronyms(spelt, text)
    rules = tuple(rules)

    def fullness(each: tuple[Item, Words]) -> tuple[int, int, int]:
        name, words = each
        return -len(words), -len(_as_full(rules, name.symbol)), name.start - name.end

    # Full and sure names come first, so that each short name finds its group already there.
    spelt.sort(key=fullness)
    groups: dict[Item, list[Item]] = {}
    by_word: dict[str, list[_Spelt]] = {}
    settled: dict[object, tuple[Item, AliasRule | None]] = {}
    for name, words in spelt:
        key = (words, name.symbol)
        if key not in settled:
            rivals = by_word.get(words[0], [])[-MOST_RIVALS:]
            settled[key] = _full_name(name, words, rivals, rules)
            if settled[key][0] is name:
                acronyms = (*_initials(words), *declared.get(words, ()))
                for word in {*words, *acronyms}:
                    by_word.setdefault(word, []).append(_Spelt(name, words, acronyms))
        full, rule = settled[key]
        group = groups[name] = groups.setdefault(full, [])
        group.append(name)
        if rule is not None:
            name.symbol = lexicon.alphabet.derive(name.symbol, rule.gives)
    return groups


def _declared_acronyms(spelt: list[tuple[Item, Words]], text: str) -> dict[Words, Words]:
    """Acronyms in brackets after a name, or the reverse. They may be those of another language."""
    declared: dict[Words, Words] = {}
    for one, other in pairwise(spelt):
        if _BRACKETED.fullmatch(text, one[0].end, other[0].start):
            for (short, acronym), (_, words) in ((one, other), (other, one)):
                if len(acronym) == 1 < len(words) and text[short.start : short.end].isupper():
                    declared[words] = acronym
    return declared


def _full_name(
    name: Item, words: Words, rivals: list[_Spelt], rules: tuple[AliasRule, ...]
) -> tuple[Item, AliasRule | None]:
    fitting = [
        (order, full.start, full, rule)
        for order, rule in enumerate(_as_short(rules, name.symbol))
        for full, full_words, acronyms in rivals
        if rule in _as_full(rules, full.symbol) and rule.fits(words, full_words, acronyms)
    ]
    return min(fitting, key=lambda each: each[:2])[2:] if fitting else (name, None)


@lru_cache(4096)
def _as_short(rules: tuple[AliasRule, ...], symbol: Symbol) -> tuple[AliasRule, ...]:
    return tuple(rule for rule in rules if rule.short.passes(symbol.tags))


@lru_cache(4096)
def _as_full(rules: tuple[AliasRule, ...], symbol: Symbol) -> tuple[AliasRule, ...]:
    return tuple(rule for rule in rules if rule.full.passes(symbol.tags))


def _words(name: Item, text: str, lexicon: Lexicon) -> Words:
    tokens = [token for token in name.tokens() if text[token.start].isalnum()] or [name]
    telling = [token for token in tokens if tags.NAME_FILLER not in token.symbol.tags] or tokens
    keys = [lexicon.keys[text[token.start : token.end]] for token in telling]
    return tuple(" ".join(keys).replace(".", "").split()) or ("",)


def _initials(words: Words) -> tuple[str, ...]:
    """The acronym, also with a letter for a dropped designator, as in "IBM" and "BAC"."""
    if len(words) < 2:
        return ()
    letters = "".join(word[0] for word in words)
    return letters, letters + "c", letters + "i"
