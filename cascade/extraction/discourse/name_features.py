"""The features from which a name's kind is learned: its own words, and those around each mention.

Features come in bundles. A bundle is a function and its arguments, and the same few bundles recur
in story after story. So a model sums the weights of each one once, and remembers the sum.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import regex

from cascade.engine.items import START, Item
from cascade.engine.symbols import EDGE, Symbol
from cascade.text import tags

Bundle: TypeAlias = tuple[Any, ...]
"""A function that yields features, followed by its arguments."""
MOST_MENTIONS = 8
MOST_WORDS = 8
"""Of one name. The last ones are kept."""
_RUN = regex.compile(r"(?P<X>\p{Lu}+)|(?P<x>\p{Ll}+)|(?P<d>\d+)")
_BOUNDARY = Item(EDGE, 0, 0)


def features(bundle: Bundle) -> Iterator[str]:
    function, *arguments = bundle
    yield from function(*arguments)


class NameContexts:
    """Describes the groups of names in one story."""

    def __init__(
        self, sentences: Sequence[Sequence[Item]], groups: Sequence[Sequence[Item]], text: str
    ) -> None:
        self._text = text
        self._items = [_BOUNDARY] * 2
        self._starts = [-1] * 2
        for items in filter(None, sentences):
            self._items += [*items, _BOUNDARY, _BOUNDARY]
            self._starts += [*map(START, items), *[items[-1].start] * 2]
        self._holders: dict[str, list[Item]] = {}
        for fullest, *_ in groups:
            for word in text[fullest.start : fullest.end].split():
                self._holders.setdefault(word, []).append(fullest)

    def bundles(self, group: Sequence[Item]) -> tuple[list[Bundle], list[Bundle], float]:
        """The bundles of a name itself, those of its mentions, and the weight of a mention."""
        text, fullest, mentions = self._text, group[0], group[:MOST_MENTIONS]
        tokens = fullest.tokens()[-MOST_WORDS:]
        words = tuple([text[token.start : token.end] for token in tokens])
        shortened = group[-1].end - group[-1].start < fullest.end - fullest.start
        own: list[Bundle] = [
            (_spelling, words, tuple([token.symbol for token in tokens])),
            (_group, len(words), len(mentions), shortened),
        ]
        for word in words:
            for other in self._holders.get(word, ())[:3]:
                if other is not fullest:
                    own.append((_namesake, other.symbol, len(words) == 1))
        around = [bundle for mention in mentions for bundle in self._around(mention, len(words))]
        return own, around, len(mentions) ** -0.6

    def _around(self, name: Item, length: int) -> tuple[Bundle, ...]:
        at = bisect_left(self._starts, name.start)
        near = self._items[at - 2 : at + 3]
        far_left, left, _, right, far_right = [self._text[item.start : item.end] for item in near]
        return (
            (_mention, name.rule, name.symbol, length == 1),
            (_neighbour, "-1", left, near[1].symbol),
            (_neighbour, "+1", right, near[3].symbol),
            (_pair, "-2", left, far_left, near[0].symbol),
            (_pair, "+2", right, far_right, near[4].symbol),
        )


def _spelling(words: Sequence[str], symbols: Sequence[Symbol]) -> Iterator[str]:
    yield "name " + " ".join(words).lower()
    yield "shape " + " ".join(map(_shape, words[-3:]))
    yield "known " + "".join("-" if tags.UNKNOWN in each.tags else "+" for each in symbols[-3:])
    places = ["only"] if len(words) == 1 else ["first", *["inner"] * (len(words) - 2), "last"]
    for place, word, symbol in zip(places, words, symbols, strict=True):
        yield from (f"word {word.lower()}", f"{place} word {word.lower()}")
        yield f"{place} shape {_shape(word)} {min(len(word), 8)}"
        yield from (f"{place} class {tag}" for tag in _classes(symbol))
        if not word.isupper():
            yield from (f"{place} suffix {word[-length:]}" for length in (1, 2, 3))
            yield from (f"suffix {word[-length:]}" for length in (2, 3, 4))
            yield from (f"prefix {word[:length]}" for length in (2, 3, 4))


def _group(words: int, mentions: int, shortened: bool) -> Iterator[str]:
    yield from ("bias", f"words {words}", f"mentions {mentions} {words == 1}")
    yield f"shortened {shortened}"


def _namesake(symbol: Symbol, is_one_word: bool) -> Iterator[str]:
    """Another name in the story has one of this one's words."""
    yield f"namesake {_kind(symbol)} {is_one_word}"


def _mention(rule: str, symbol: Symbol, is_one_word: bool) -> Iterator[str]:
    yield from (f"rule {rule}", f"rule {rule} {is_one_word}", f"kind {_kind(symbol)}")
    yield f"rule {rule} {_kind(symbol)}"


def _neighbour(side: str, word: str, symbol: Symbol) -> Iterator[str]:
    yield f"{side} word {word.lower()}"
    yield from (f"{side} class {tag}" for tag in _classes(symbol))


def _pair(side: str, near: str, far: str, symbol: Symbol) -> Iterator[str]:
    """The item beyond a neighbour, which matters most across a comma or a short function word."""
    yield from (f"{side} word {far.lower()}", f"{side} words {near.lower()} {far.lower()}")
    between = near.lower() if len(near) <= 3 else "*"
    yield from (f"{side} class {between} {tag}" for tag in _classes(symbol))


def _classes(symbol: Symbol) -> list[str]:
    """Tags with other names stand for the words that patterns quote, which vary by domain."""
    return sorted(filter(str.isidentifier, symbol.tags))


def _kind(symbol: Symbol) -> str:
    return " ".join(tag for tag in (*tags.NAME_KINDS, tags.PRESUMED) if tag in symbol.tags)


def _shape(word: str) -> str:
    return _RUN.sub(lambda run: run.lastgroup or "", word)
