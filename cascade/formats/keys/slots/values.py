"""The syntax of one fill, as the official scorer parses it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

ERROR = "<ERROR>"
EMPTY = ("", "-", "*")
_DEEPEST = 20
_QUOTED = re.compile(r'".*?(?<!\\)"', re.DOTALL)
_BRACKETS = re.compile(r'[()]|".*?(?<!\\)"', re.DOTALL)
_SPACE = re.compile(r"\s*")
_REFERENCE, _RANGE, _LOCATION, _LIST = ":", "-", ":(-", ""
_BARE = {
    operators: re.compile(f"[^/{re.escape(operators)}]*")
    for operators in (_REFERENCE, _RANGE, _LOCATION, _LIST)
}


class Compound(NamedTuple):
    sort: Literal["alternatives", "reference", "range", "location", "typed", "between"]
    parts: tuple[Value, ...]


Value: TypeAlias = str | Compound
"""A string is an atom, with its quotes and backslashes."""


def parts(value: Value, sort: str) -> tuple[Value, ...]:
    """The value's parts if it is of that sort, and otherwise none."""
    return value.parts if isinstance(value, Compound) and value.sort == sort else ()


def alternatives(value: Value) -> tuple[Value, ...]:
    return parts(value, "alternatives") or (value,)


def atoms(value: Value) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    else:
        for part in value.parts:
            yield from atoms(part)


def has_alternatives(value: Value) -> bool:
    return isinstance(value, Compound) and (
        value.sort == "alternatives" or any(map(has_alternatives, value.parts))
    )


def parse(kind: str, text: str) -> Value:
    try:
        if kind == "location":
            return _Parser(text, _LOCATION).value()
        if kind != "date":
            value = _Parser(text, _REFERENCE).value()
            if kind != "number" or isinstance(value, Compound):
                return value
        return _Parser(text, _RANGE).value()
    except _MalformedError:
        return ERROR


class _MalformedError(Exception):
    pass


def _is_plain(value: Value) -> bool:
    return all(isinstance(one, str) for one in alternatives(value))


def _either(items: Sequence[Value]) -> Value:
    if not items:
        raise _MalformedError
    flat = tuple(one for item in items for one in alternatives(item))
    return flat[0] if len(flat) == 1 else Compound("alternatives", flat)


def _first_run(items: list[Value]) -> Value:
    """Take the operand that follows an operator out of `items`."""
    end = next((i for i, item in enumerate(items) if not _is_plain(item)), len(items))
    run, items[:end] = items[:end], []
    return _either(run)


def _last_run(items: list[Value]) -> Value:
    run = []
    while items and _is_plain(items[-1]):
        run.append(items.pop())
    return _either(run[::-1])


class _Parser:
    def __init__(self, text: str, operators: str, depth: int = 0) -> None:
        self._text = text.strip()
        self._operators = operators
        self._depth = depth
        self._at = 0

    def value(self) -> Value:
        if self._text in EMPTY:
            return self._text
        items = self._list()
        if self._operators == _REFERENCE:
            items = self._reference(items)
        elif self._operators == _RANGE:
            self._ranges(items)
        elif self._operators == _LOCATION:
            self._locations(items)
        if not self._is_done():
            raise _MalformedError
        return _either(items)

    def _reference(self, items: list[Value]) -> list[Value]:
        tags = self._list() if self._take(":") and not self._is_done() else []
        if len(items + tags) > 1 and not all(map(_is_plain, items + tags)):
            raise _MalformedError
        return [Compound("reference", (_either(items), _either(tags)))] if tags else items

    def _ranges(self, items: list[Value]) -> None:
        while self._take("-"):
            low, rest = _last_run(items), self._list()
            items.append(Compound("range", (low, _first_run(rest))))
            items += rest

    def _locations(self, items: list[Value]) -> None:
        while True:
            if self._take("(") or self._take("-") or self._take("/"):
                items += self._list()
            elif self._take(":") and not self._is_done():
                places = [_last_run(items)]
                rest: list[Value] = []
                while len(places) == 1 or (not rest and self._take(":")):
                    place = self._place(rest)
                    if not rest and self._take("-"):
                        place = Compound("between", (place, self._place(rest)))
                    places.append(place)
                items += [Compound("location", tuple(places)), *rest]
                if not rest and not self._is_done() and self._text[self._at] != "/":
                    raise _MalformedError
            else:
                return

    def _place(self, rest: list[Value]) -> Value:
        """One place. Groups after its name that are not plain are left in `rest`."""
        rest += self._list()
        name = _first_run(rest)
        if not rest and self._text.startswith("(", self._at):
            return Compound("typed", (name, self._group(_LIST)))
        return name

    def _list(self) -> list[Value]:
        items = [self._item()]
        while self._take("/"):
            items.append(self._item())
        return items

    def _item(self) -> Value:
        self._match(_SPACE)
        first = self._text[self._at : self._at + 1]
        if first == "(":
            return self._group(self._operators)
        atom = self._match(_QUOTED if first == '"' else _BARE[self._operators])
        self._match(_SPACE)
        return atom.rstrip()

    def _group(self, operators: str) -> Value:
        if self._depth == _DEEPEST:
            raise _MalformedError
        opened = 0
        for match in _BRACKETS.finditer(self._text, self._at):
            opened += (match[0] == "(") - (match[0] == ")")
            if not opened:
                inside = self._text[self._at + 1 : match.start()]
                self._at = match.end()
                self._match(_SPACE)
                return _Parser(inside, operators, self._depth + 1).value()
        raise _MalformedError

    def _match(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self._text, self._at)
        if match is None:
            raise _MalformedError
        self._at = match.end()
        return match[0]

    def _take(self, character: str) -> bool:
        found = self._text.startswith(character, self._at)
        self._at += found
        return found

    def _is_done(self) -> bool:
        return self._at == len(self._text)
