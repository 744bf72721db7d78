"""What compiled actions call to compare and convert values, and to make templates of them."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping

from cascade.engine.items import Item
from cascade.engine.memo import Memo
from cascade.extraction.actions.scope import Scope, Values
from cascade.text.spelling import phrase_key
from merger import Fill, Period, Template, Text, Value, distinct

_KEYS = Memo(phrase_key)


def looked_up(fills: Values, table: Mapping[str, tuple[str | Text, ...]]) -> Values:
    found = []
    for fill in fills:
        for value in table.get(_KEYS[str(fill.value)], ()):
            found.append(Fill(value, fill.evidence, fill.tag))
    return found


def as_text(scope: Scope, fills: Values) -> Values:
    return [Fill(Text(str(fill.value)), fill.evidence, fill.tag) for fill in fills]


def feature_of(scope: Scope, items: Values, values: Values) -> Values:
    """`values` are tags with their spellings, the narrowest first."""
    fills = []
    for item in items:
        tags = item.symbol.tags
        for tag, spelling in values:
            if tag in tags:
                fills.append(Fill(spelling, scope.evidence(item)))
                break
    return fills


def mark(value: Value) -> str:
    return value.key if isinstance(value, Text) else str(value).casefold()


def marks(scope: Scope, thing: Item | Fill) -> Collection[Hashable]:
    """Two values are equal if they have a mark in common."""
    if isinstance(thing, Item):
        return (scope.setting.anaphora.referent(thing).core,)
    value = thing.value
    if not isinstance(value, Template):
        return (mark(value),)
    if value.identity:
        return value.identity
    return ((value.type, frozenset([(path, marks(scope, fill)) for path, fill in value.walk()])),)


def all_marks(scope: Scope, things: Values) -> set[Hashable]:
    found: set[Hashable] = set()
    for thing in things:
        found.update(marks(scope, thing))
    return found


def _earlier(scope: Scope, left: Values, right: Values) -> Values:
    return [a for a in left if any(_precedes(a, b) for b in right)]


def _later(scope: Scope, left: Values, right: Values) -> Values:
    return [a for a in left if any(_precedes(b, a) for b in right)]


ORDERS = {"<": _earlier, ">": _later}


def _precedes(a: Item | Fill, b: Item | Fill) -> bool:
    if isinstance(a, Item) or isinstance(b, Item):
        return isinstance(a, Item) and isinstance(b, Item) and a.end <= b.start
    if isinstance(a.value, Period) and isinstance(b.value, Period):
        return bool(a.value.last and b.value.first and a.value.last < b.value.first)
    try:
        return float(str(a.value)) < float(str(b.value))
    except ValueError:
        return False


def first_fill(scope: Scope, fills: Values) -> tuple[Fill, ...]:
    """The content of a slot. A fill with no evidence of its own gets that of the scope."""
    fill = fills[0]
    return (fill if fill.evidence else Fill(fill.value, scope.origin, fill.tag),)


def all_fills(scope: Scope, fills: Values) -> tuple[Fill, ...]:
    if len(fills) == 1:
        return first_fill(scope, fills)
    return distinct(scope.setting.schema, [first_fill(scope, (fill,))[0] for fill in fills])


def template(scope: Scope, type_name: str, slots: dict[str, tuple[Fill, ...]]) -> Values:
    return (Fill(Template(type_name, slots), scope.origin),) if slots else ()
