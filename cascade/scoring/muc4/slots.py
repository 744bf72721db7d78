"""Scoring one slot of a pair of templates."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import TypeAlias

from attrs import define

from cascade.formats.keys.slots.entries import entry
from cascade.formats.keys.slots.layout import NumberedSlot
from cascade.formats.keys.slots.values import Value, alternatives, parts
from cascade.scoring.muc4.comparison import Reducer, equal, in_same_country
from cascade.scoring.verdicts import Outcome


@define(eq=False)
class Term:
    """A fill, ready to compare."""

    position: int
    """Among the lines of its slot."""
    text: str
    optional: bool
    whole: Value
    value: Value
    tag: Value | None
    """These three are reduced. Without a tag, `value` is `whole`."""
    spelling: Value
    """The value before it was reduced."""
    words: frozenset[str]


@define(eq=False)
class Cell:
    """A slot's fills. Cells are interned, so that a pair of them is a cheap key to a memo."""

    slot: NumberedSlot
    terms: Sequence[Term]


Match: TypeAlias = tuple[Outcome, Term | None, Term | None]


def cell(slot: NumberedSlot, reducer: Reducer, needs_words: bool, texts: Sequence[str]) -> Cell:
    terms = []
    for position, text in enumerate(texts):
        if found := entry(slot.kind, text):
            whole = reducer.value(found.value)
            value, tag = parts(whole, "reference") or (whole, None)
            spelling = (parts(found.value, "reference") or (found.value,))[0]
            words = reducer.words(found.value) if needs_words else frozenset()
            terms.append(Term(position, text, found.optional, whole, value, tag, spelling, words))
    return Cell(slot, terms)


def matches(key: Cell, response: Cell) -> list[Match]:
    if len(key.terms) > 1 or len(response.terms) > 1:
        return list(_several(key.slot, list(key.terms), list(response.terms)))
    wanted, given = next(iter(key.terms), None), next(iter(response.terms), None)
    if wanted and given:
        return [(_single(key.slot, wanted, given), wanted, given)]
    only = wanted or given
    return [("non" if not only or only.optional else "mis" if wanted else "spu", wanted, given)]


def share_a_word(key: Cell, response: Cell) -> bool:
    keys, given = key.terms, response.terms
    if len(keys) > 1 or len(given) > 1:
        given = [one for one in given if sum(_same_tag(k, one) for k in keys) in (0, len(keys))]
    elif key.slot.kind != "string":
        return False
    return any(not k.words.isdisjoint(one.words) for k in keys for one in given)


def _single(slot: NumberedSlot, key: Term, response: Term) -> Outcome:
    if equal(key.whole, response.whole):
        return "cor"
    if slot.kind == "set" and key.tag is not None:
        untagged = response.tag is None and equal(key.value, response.value)
        return "par" if untagged or _is_broader(slot, key, response) else "inc"
    return "par" if _is_near(slot, key, response) else "inc"


def _several(slot: NumberedSlot, keys: list[Term], responses: list[Term]) -> Iterator[Match]:
    for key in keys[:]:
        if response := next((one for one in responses if _is_same(key, one)), None):
            keys.remove(key)
            responses.remove(response)
            yield "cor", key, response
    for response in responses[:]:
        if second := _second_best(slot, keys, response):
            keys.remove(second[1])
            responses.remove(response)
            yield *second, response
    for key, response in zip(_optional(keys), _optional(responses), strict=False):
        keys.remove(key)
        responses.remove(response)
    for wanted, given in zip_longest(_required_first(keys), _required_first(responses)):
        if wanted and given:
            yield "inc", wanted, given
        elif not (wanted or given).optional:
            yield "mis" if wanted else "spu", wanted, given


def _second_best(
    slot: NumberedSlot, keys: Sequence[Term], response: Term
) -> tuple[Outcome, Term] | None:
    tests: list[tuple[Outcome, Callable[[Term], bool]]]
    if response.tag is None:
        keys = [key for key in keys if not key.optional and not response.optional]
        tests = [("par", lambda key: _is_near(slot, key, response))]
    else:
        keys = [key for key in reversed(keys) if _same_tag(key, response)]
        tests = [
            ("cor", lambda key: equal(key.value, response.value)),
            ("par", lambda key: _is_broader(slot, key, response)),
        ]
    return next(((outcome, key) for outcome, test in tests for key in keys if test(key)), None)


def _optional(terms: Sequence[Term]) -> list[Term]:
    return [term for term in terms if term.optional]


def _required_first(terms: Sequence[Term]) -> list[Term]:
    return sorted(terms, key=lambda term: term.optional)


def _is_same(key: Term, response: Term) -> bool:
    if key.optional or not response.optional:
        return equal(key.whole, response.whole)
    listed = isinstance(key.whole, str) or bool(parts(key.whole, "alternatives"))
    return listed and any(equal(response.whole, one) for one in alternatives(key.whole))


def _same_tag(key: Term, response: Term) -> bool:
    return key.tag is not None and response.tag is not None and equal(key.tag, response.tag)


def _is_broader(slot: NumberedSlot, key: Term, response: Term) -> bool:
    return (response.spelling, key.spelling) in slot.broader


def _is_near(slot: NumberedSlot, key: Term, response: Term) -> bool:
    if slot.kind == "location":
        return in_same_country(key.whole, response.whole)
    return key.tag is None and response.tag is None and _is_broader(slot, key, response)
