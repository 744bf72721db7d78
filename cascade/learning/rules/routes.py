"""The ways from a schema's top-level templates to their slots of text."""

from __future__ import annotations

from collections.abc import Sequence, Set
from typing import NamedTuple, TypeAlias

from merger import TEXT, Schema, TemplateType


class Hop(NamedTuple):
    type: TemplateType
    slot: str


Route: TypeAlias = Sequence[Hop]
"""From a top-level template to a slot of text."""


def routes(schema: Schema, viewed: Set[str]) -> dict[str, Route]:
    """By path in lower case, such as `deal.buyer.name`. Types that have no view are preferred."""
    nested = {slot.type for each in schema.types.values() for slot in each.public_slots.values()}
    tops = [name for name in schema.types if name not in nested]
    found: dict[str, Route] = {}
    for top in [name for name in tops if name not in viewed] or tops:
        pending: list[tuple[str, Route]] = [(top, ())]
        for name, above in pending:
            for slot in schema.types[name].public_slots.values():
                route = (*above, Hop(schema.types[name], slot.name))
                if slot.type == TEXT:
                    found[f"{top}.{slot_path(route)}".lower()] = route
                elif (
                    slot.type in schema.types
                    and not route[-1].type.entity
                    and all(slot.type != seen for seen, _ in pending)
                ):
                    pending.append((slot.type, route))
    return found


def slot_path(route: Route) -> str:
    return ".".join(hop.slot for hop in route)
