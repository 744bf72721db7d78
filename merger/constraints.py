"""Unification under a schema's a-priori constraints."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import combinations

from attrs import evolve

from merger.equivalence import Equivalence
from merger.schema import Constraint, Schema
from merger.template import Template
from merger.unification import Clash, Violation, unify

MAX_SIZE = 200
"""No merge grows a template past this many fills and identities, counted at all depths.

A merge costs as much as its result is large, so without a limit a long story would be quadratic.
"""


def combine(schema: Schema, a: Template, b: Template) -> Template | Clash:
    """Unify two templates, unless a constraint of their type, or of a nested one, forbids it."""
    merged = unify(schema, a, b)
    if isinstance(merged, Clash):
        return merged
    size = size_of(merged)
    if size > MAX_SIZE and size > max(size_of(a), size_of(b)):
        return Clash("", f"the merged template would have over {MAX_SIZE} fills and identities")
    return _violation(schema, a, b, merged, "") or merged


def split_oversized(template: Template) -> list[Template]:
    """Split a template into copies, so that no slot has over `MAX_SIZE` fills.

    This bounds the work of later steps, which may compare each fill with all the others.
    """
    longest = max(map(len, template.slots.values()), default=0)
    if longest <= MAX_SIZE:
        return [template]
    found = []
    for start in range(0, longest, MAX_SIZE):
        shares = {
            name: fills[start : start + MAX_SIZE] if len(fills) > MAX_SIZE else fills
            for name, fills in template.slots.items()
        }
        found.append(evolve(template, slots={name: s for name, s in shares.items() if s}))
    return found


def size_of(template: Template) -> int:
    size = len(template.identity)
    for fills in template.slots.values():
        size += len(fills)
        for fill in fills:
            if isinstance(fill.value, Template):
                size += size_of(fill.value)
    return size


def _violation(
    schema: Schema, a: Template, b: Template, merged: Template, prefix: str
) -> Clash | None:
    for name in reversed(schema.lineage(merged.type)):
        for constraint in schema.types[name].constraints:
            if clash := _check(schema, constraint, a, b, merged):
                path = (prefix + clash.path).rstrip(".")
                return Clash(path, clash.reason, Violation(constraint, name, prefix))
    declared = schema.types[merged.type].slots
    for name, fills in merged.slots.items():
        if name in a.slots and name in b.slots and not declared[name].many:
            x, y, z = a.slots[name][0].value, b.slots[name][0].value, fills[0].value
            if (
                isinstance(x, Template)
                and isinstance(y, Template)
                and isinstance(z, Template)
                and (clash := _violation(schema, x, y, z, f"{prefix}{name}."))
            ):
                return clash
    return None


def _check(
    schema: Schema, constraint: Constraint, a: Template, b: Template, merged: Template
) -> Clash | None:
    kind, paths = constraint.kind, constraint.paths
    if kind == "within":
        gaps = (abs(x.sentence - y.sentence) for x in a.sources for y in b.sources)
        gap = min(gaps, default=0)
        if gap > constraint.limit:
            return Clash("", f"{gap} sentences apart, and the limit is {constraint.limit}")
    elif kind == "differ":
        for one, other in combinations(paths, 2):
            if any(_matches(_values(schema, merged, one), _values(schema, merged, other))):
                return Clash(other, f"must differ from {one}")
    elif kind == "share":
        if not any(any(_matches(_values(schema, a, p), _values(schema, b, p))) for p in paths):
            return Clash("", f"no value is shared at {' or '.join(paths)}")
    elif kind == "agree" or not {x.sentence for x in a.sources} & {y.sentence for y in b.sources}:
        for path in paths:
            x, y = _values(schema, a, path), _values(schema, b, path)
            if x and y and not any(_matches(x, y)):
                return Clash(path, "no value is shared")
            if x and y and kind == "agree" and not all(_matches(x, y) + _matches(y, x)):
                return Clash(path, "the values must be the same")
    return None


def _values(schema: Schema, template: Template, path: str) -> list[frozenset[Hashable]]:
    """Each value at a path, as the set of all that it is known by."""
    return [
        frozenset((Template, member) for member in fill.value.identity)
        if isinstance(fill.value, Template) and fill.value.identity
        else frozenset([Equivalence(schema).of_value(fill.value)])
        for fill in template.fills(path)
    ]


def _matches(these: list[frozenset[Hashable]], those: list[frozenset[Hashable]]) -> list[bool]:
    known = frozenset[Hashable]().union(*those)
    return [not value.isdisjoint(known) for value in these]
