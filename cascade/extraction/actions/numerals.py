"""The values of number phrases. The grammar supplies the words, as tags and lemmas.

A phrase is first turned into terms: figures, number words, scales and denominators. The terms of
each end of a range are then added and multiplied, as English does from left to right.
"""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

import regex

from cascade.engine.items import Item
from cascade.extraction.discourse.document import Document
from cascade.text import tags
from cascade.text.lexicon import Lexicon

_DECIMAL = regex.compile(r"(-?[0-9]{1,15}(?:\.[0-9]{1,9})?)(\p{L}*)")
_DECIMAL_COMMA = regex.compile(r"[0-9]{1,3},[0-9]{1,2}")
_COMMON_FRACTION = regex.compile(r"([0-9]{1,2})/([2-58]|10|16|32|64)")
_PIECE = regex.compile(
    r"[0-9]+(?:[.,/][0-9]+)*|\p{L}+|(?<=[0-9]\p{L}{0,3})-(?=[0-9][0-9.,]*+(?!/))"
)
_MOST_TOKENS = 20
_MOST_PIECES = 12
_NUMERIC = frozenset([tags.NUMERIC])
_DOZEN, _HUNDRED, _THOUSAND = 12, 100, 1000
_FRACTION_PLACES = 6


class _Kind(Enum):
    FIGURE = auto()
    THREE_FIGURES = auto()
    """They may go on from a figure, where a space separates the thousands."""
    WORD = auto()
    SCALE = auto()
    DENOMINATOR = auto()
    JOINER = auto()
    RANGE = auto()
    OTHER = auto()


class _Term(NamedTuple):
    kind: _Kind
    value: Decimal = Decimal(0)


def number(document: Document, item: Item) -> Decimal | None:
    """The value of the phrase's first number. That of a range is its lower bound."""
    return next(iter(bounds(document, item)), None)


def bounds(document: Document, item: Item) -> list[Decimal]:
    """The value of the phrase's first number, or those of both ends of a range."""
    ends = _first_number(_terms(document, item))
    if len(ends) == 2 and not any(term.kind is _Kind.SCALE for term in ends[0]):
        # In "40-50 million" the ends share a scale, and in "900,000-1 million" they do not.
        shared = ends[0] + [term for term in ends[1] if term.kind is _Kind.SCALE]
        if _value(shared) <= _value(ends[1]):
            ends[0] = shared
    return [_value(end) for end in ends]


def _terms(document: Document, item: Item) -> Iterator[_Term]:
    phrases = list(item.phrases()) if item.children else [item]
    is_fractional = any(tags.FRACTIONAL in phrase.symbol.tags for phrase in phrases)
    upper = {part.start for phrase in phrases for part in phrase.part(tags.UPPER_BOUND)}
    lexicon = document.lexicon
    for token in item.tokens()[:_MOST_TOKENS]:
        if token.start in upper:
            yield _Term(_Kind.RANGE)
        written = document.text[token.start : token.end].lower()
        is_compound = tags.COMPOUND_NUMBER in token.symbol.tags
        follows_figure = False
        for word in _PIECE.findall(written)[:_MOST_PIECES] if is_compound else [written]:
            if is_compound and word == "-":
                yield _Term(_Kind.RANGE)
            elif is_fractional and (value := _listed(lexicon, word, tags.DENOMINATOR)):
                yield _Term(_Kind.DENOMINATOR, Decimal(value))
            elif follows_figure and (value := _listed(lexicon, f"1{word}", tags.SCALE_SUFFIX)):
                yield _Term(_Kind.SCALE, Decimal(value))
            else:
                lemma = (
                    _listed(lexicon, word, tags.NUMERIC) or word
                    if is_compound
                    else document.lemma(token, _NUMERIC)
                )
                term = _term(lexicon, word, lemma)
                # The small words of "a quarter of a million" have no value, and end nothing.
                if term.kind is not _Kind.OTHER or not _is_inside(token, phrases):
                    yield term
            follows_figure = word[0].isdigit()


def _is_inside(token: Item, phrases: list[Item]) -> bool:
    """Whether the token lies in a fraction or in a range."""
    return any(
        phrase.start <= token.start < phrase.end
        for phrase in phrases
        if tags.FRACTIONAL in phrase.symbol.tags or phrase.part(tags.UPPER_BOUND)
    )


def _listed(lexicon: Lexicon, word: str, tag: str) -> str | None:
    """The lemma under which the word has the tag."""
    return next(
        (lemma or word for sense, lemma in lexicon.entries(word) if tag in sense.tags), None
    )


def _term(lexicon: Lexicon, word: str, lemma: str) -> _Term:
    if (fraction := _COMMON_FRACTION.fullmatch(lemma)) and int(fraction[1]) < int(fraction[2]):
        return _Term(_Kind.WORD, Decimal(fraction[1]) / Decimal(fraction[2]))
    figure = _DECIMAL.fullmatch(lemma.replace(",", "." if _DECIMAL_COMMA.fullmatch(lemma) else ""))
    if figure is None or (figure[2] and tags.ORDINAL not in lexicon.cased[figure[0]].tags):
        is_joiner = _listed(lexicon, word, tags.NUMBER_JOINER)
        return _Term(_Kind.JOINER if is_joiner else _Kind.OTHER)
    value = Decimal(figure[1])
    if not word[0].isalpha():
        return _Term(
            _Kind.THREE_FIGURES if len(word) == 3 and word.isdigit() else _Kind.FIGURE, value
        )
    is_scale = value in (_DOZEN, _HUNDRED) or value >= _THOUSAND
    return _Term(_Kind.SCALE if is_scale else _Kind.WORD, value)


def _first_number(terms: Iterator[_Term]) -> list[list[_Term]]:
    """The terms of the first number, in one list for each end if it is a range."""
    ends: list[list[_Term]] = [[]]
    for term in terms:
        if term.kind not in (_Kind.OTHER, _Kind.JOINER, _Kind.RANGE):
            ends[-1].append(term)
        elif not ends[-1]:
            continue
        elif term.kind is _Kind.JOINER:
            ends[-1].append(term)
        elif term.kind is _Kind.RANGE and len(ends) == 1:
            ends.append([])
        else:
            break
    return [end for end in ends if end]


def _value(terms: list[_Term]) -> Decimal:
    """The value of one number."""
    # A scale of a thousand or more multiplies the group before it, and adds that to the total.
    total = group = Decimal(0)
    last = _Term(_Kind.OTHER)
    unit = Decimal(1)  # What "and a half" is a half of.
    for term in terms:
        kind, value = term
        if kind is _Kind.SCALE and value >= _THOUSAND:
            if 0 < total < value:  # "two thousand million"
                total, group = Decimal(0), total + group
            total, group = total + (group or 1) * value, Decimal(0)
        elif kind is _Kind.SCALE and 0 < group < _HUNDRED:
            group *= value
        elif kind is _Kind.DENOMINATOR and last.kind is _Kind.WORD:  # "two thirds"
            group += last.value / value - last.value
        elif kind is _Kind.DENOMINATOR:
            group += unit / value
        elif kind is _Kind.THREE_FIGURES and last.kind in (_Kind.FIGURE, _Kind.THREE_FIGURES):
            group = group * _THOUSAND + value
        else:
            group += value
        if kind is _Kind.SCALE:
            unit = value
        last = term
    whole = total + group
    if any(term.kind is _Kind.DENOMINATOR for term in terms) and whole < 10**15:
        whole = round(whole, _FRACTION_PLACES)
    return whole.normalize()
