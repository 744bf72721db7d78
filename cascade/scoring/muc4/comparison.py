"""Comparing one value with another. Every oddity here is the official scorer's."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cascade.engine.memo import Memo
from cascade.formats.keys.slots.values import Compound, Value, alternatives, atoms, parts
from cascade.scoring.metric import comparable


class Reducer:
    """Deletes premodifiers, wherever they stand and even from the end of a longer word."""

    def __init__(self, premodifiers: Sequence[str]) -> None:
        words = [word.upper() for word in premodifiers]
        self._patterns = [(word, re.compile(re.escape(word) + r"\s+")) for word in words]
        self._any = re.compile(rf"(?:{'|'.join(map(re.escape, words))})\s")
        self._atoms = Memo(self._atom)

    def value(self, value: Value) -> Value:
        if isinstance(value, str):
            return self._atoms[value]
        return Compound(value.sort, tuple(map(self.value, value.parts)))

    def words(self, value: Value) -> frozenset[str]:
        reduced = (self._atoms[atom.replace('"', "")] for atom in atoms(value))
        return frozenset(" ".join(reduced).split())

    def _atom(self, atom: str) -> str:
        atom = comparable(atom)
        if self._any.search(atom):
            for word, pattern in self._patterns:
                deleted = 1
                while deleted and word in atom:
                    atom, deleted = pattern.subn("", atom, count=1)
        return atom


def equal(key: Value, response: Value) -> bool:
    """Both are reduced."""
    if isinstance(key, str):
        return key in alternatives(response)
    if key.sort == "alternatives":
        if offered := parts(response, "alternatives"):
            return _equal_alternatives(key.parts, offered)
        return any(equal(response, one) for one in key.parts)
    others = parts(response, key.sort)
    return len(others) == len(key.parts) and all(map(equal, key.parts, others))


def _equal_alternatives(keys: Sequence[Value], responses: Sequence[Value]) -> bool:
    used = 0
    for key in keys:
        if not any(equal(key, response) for response in responses[used:]):
            return False
        used += equal(key, responses[used])
    stretch = 0
    while stretch < min(len(keys), len(responses)) and equal(keys[stretch], responses[stretch]):
        stretch += 1
    return all(any(equal(one, key) for key in keys[stretch:]) for one in responses[used:])


def in_same_country(key: Value, response: Value) -> bool:
    places = (response,) if isinstance(response, str) else parts(response, "location")
    located = (parts(one, "location") for one in alternatives(key))
    return bool(places) and any(equal(one[0], places[0]) for one in located if one)
