"""What a domain declares about linking, in the `[link]` table of its manifest."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from attrs import frozen

from cascade.errors import InputError, Place, suggestion
from cascade.extraction.domain import Domain
from cascade.files.locations import MANIFEST
from cascade.formats.flat import flat_table
from cascade.language.domain import read_manifest
from merger import DATE, TEXT, YES_OR_NO, Slot

DEFAULT_DAYS = 7
_SETTINGS = (
    "identify",
    "names",
    "people",
    "tickers",
    "changing",
    "progress",
    "together",
    "swap",
    "days",
)


@frozen(slots=False)
class LinkSettings:
    slots: Mapping[str, Slot]
    """The slots of the flat view, in the order of its columns."""
    has_types: bool
    identity: tuple[str, ...]
    """The slots that must unify if two rows are to be one event."""
    names: tuple[str, ...]
    """The slots that hold names, those of people included."""
    people: tuple[str, ...]
    tickers: Mapping[str, str]
    """For a slot that holds a name, the slot that holds its ticker."""
    changing: Mapping[str, tuple[str, ...]]
    """The slots that take their latest value, each with the members of its closed set, if any."""
    progress: Mapping[str, Sequence[str]]
    """For a slot that changes, the values that an event passes through and never goes back to."""
    together: tuple[tuple[str, ...], ...]
    """Groups of slots whose values must come from one row."""
    swap: tuple[str, ...]
    """Two slots that stories may give either way round, or none."""
    days: int
    """The longest gap between two successive stories of one event."""

    @cached_property
    def position(self) -> Mapping[str, int]:
        return {name: number for number, name in enumerate(self.slots)}

    @cached_property
    def details(self) -> tuple[str, ...]:
        """The slots that do not identify an event, but are evidence when they agree."""
        dependent = {*self.tickers.values(), *(s for group in self.together for s in group[1:])}
        others = {*self.identity, *self.changing, *dependent}
        # Different events in one story often have the same date.
        return tuple(n for n, slot in self.slots.items() if n not in others and slot.type != DATE)

    @cached_property
    def opposite(self) -> Mapping[str, str]:
        """For each slot, the one that its value moves to when a row's sides are swapped."""
        tickers = [self.tickers[name] for name in self.swap if name in self.tickers]
        moved = {name: name for name in self.slots}
        for pair in (self.swap, tickers):
            moved.update(zip(pair, reversed(pair), strict=True))
        return moved


def link_settings(domain: Domain) -> LinkSettings:
    """The settings of a domain that was loaded with its flat view."""
    path = domain.folder / MANIFEST
    try:
        return _settings(domain, read_manifest(path).get("link", {}))
    except ValueError as error:
        raise InputError(f"In [link], {error}", Place(str(path))) from None


def _settings(domain: Domain, table: Mapping[str, Any]) -> LinkSettings:
    flat = flat_table(domain)
    slots = flat.slots
    for name in table:
        if name not in _SETTINGS:
            raise ValueError(f"there is no setting '{name}'.{suggestion(name, _SETTINGS)}")

    def checked(setting: str, given: object) -> tuple[str, ...]:
        if not isinstance(given, list) or not all(isinstance(each, str) for each in given):
            raise ValueError(f"'{setting}' must list the names of slots.")
        for name in given:
            if name not in slots:
                advice = suggestion(name, slots) or f" It has {', '.join(slots)}."
                raise ValueError(f"the flat view has no slot '{name}'.{advice}")
        return tuple(dict.fromkeys(given))

    def listed(setting: str, default: list[str]) -> tuple[str, ...]:
        return checked(setting, table.get(setting, default))

    tickers, together = table.get("tickers", {}), table.get("together", [])
    if not isinstance(tickers, dict):
        raise ValueError("'tickers' must be a table, from a name's slot to its ticker's.")
    if not isinstance(together, list) or not all(isinstance(g, list) and g for g in together):
        raise ValueError("'together' must be a list of lists of slots.")
    checked("tickers", [*tickers, *tickers.values()])
    changing, people, swap = listed("changing", []), listed("people", []), listed("swap", [])
    identifying = [
        name
        for name, slot in slots.items()
        if not slot.numeric
        and slot.type not in (DATE, YES_OR_NO)
        and name not in (*changing, *tickers.values())
    ]
    identity = listed("identify", identifying)
    texts = [name for name in identity if slots[name].type == TEXT and not slots[name].numeric]
    names = tuple(dict.fromkeys([*listed("names", texts), *people, *tickers]))
    days = table.get("days", DEFAULT_DAYS)

    if not identity:
        raise ValueError("'identify' must list at least one slot.")
    if both := [name for name in changing if name in identity]:
        raise ValueError(f"'{both[0]}' cannot both identify an event and change.")
    if swap and (len(swap) != 2 or not set(swap) <= set(identity) & set(names)):
        raise ValueError("'swap' must list two slots that are in both 'identify' and 'names'.")
    if swap and any((swap[0] in group) != (swap[1] in group) for group in (people, tickers)):
        raise ValueError("the slots in 'swap' must be alike in 'people' and in 'tickers'.")
    if type(days) is not int or days < 0:
        raise ValueError("'days' must be a whole number, 0 or more.")
    members = {name: tuple(each.parents) for name, each in domain.schema.sets.items()}
    changes = {name: members.get(slots[name].type, ()) for name in changing}
    return LinkSettings(
        slots,
        flat.has_types,
        identity,
        names,
        people,
        tickers,
        changes,
        _progress(table.get("progress", {}), changes),
        tuple(checked("together", group) for group in together),
        swap,
        days,
    )


def _progress(given: object, changing: Mapping[str, Sequence[str]]) -> Mapping[str, Sequence[str]]:
    if not isinstance(given, dict) or not given.keys() <= changing.keys():
        raise ValueError("'progress' must be a table whose keys are slots in 'changing'.")
    for slot, steps in given.items():
        if not isinstance(steps, list) or any(step not in changing[slot] for step in steps):
            raise ValueError(f"'progress' must list members of the closed set of '{slot}'.")
    return given
