"""Templates, their fills, and the record of where each came from. All are immutable."""

from __future__ import annotations

import datetime
from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Literal, TypeAlias

from attrs import define, field

if TYPE_CHECKING:
    from attrs import frozen as record
else:
    # Frozen for the type checker alone: a class that guards itself takes twice as long to make.
    record = partial(define, unsafe_hash=True, weakref_slot=False)


@record(order=True)
class Evidence:
    """A stretch of the original text, and the rule that made a fill of it."""

    start: int
    end: int
    rule: str
    probability: float | None = field(default=None, eq=False, repr=False)
    """That the fill is right, if a model and not a rule found it."""
    reasons: tuple[str, ...] = field(default=(), eq=False, repr=False)
    """The features that did most for it in that model, with their weights."""


@record(order=True)
class Source:
    """One match of a rule. A merged template has one source for each match behind it."""

    start: int
    end: int
    rule: str
    sentence: int = 0
    paragraph: int = 0
    trigger: str = ""
    """The lemma of the word that the rule was anchored on."""
    candidate: bool = False
    """A candidate rule made it. Only a policy that can discard templates is given such a one."""
    inferred: bool = field(default=False, eq=False, repr=False)
    """A policy inferred the template from another one. Results do not store this."""
    anchor: tuple[int, int] | None = field(default=None, eq=False, repr=False)
    """The offsets of the trigger."""
    probability: float | None = field(default=None, eq=False, repr=False)
    reasons: tuple[str, ...] = field(default=(), eq=False, repr=False)
    """For a trigger that a model found, as in `Evidence`."""


MentionKind: TypeAlias = Literal["name", "nominal", "description"]


@record(order=True)
class Mention:
    """A stretch of the original text that refers to an entity."""

    start: int
    end: int
    text: str
    kind: MentionKind
    """A name or an alias; a noun group such as "the company"; or a title or an appositive."""


@record
class Text:
    """A string fill. Two spellings with one `key` are the same fill."""

    text: str
    key: str = field()

    @key.default
    def _fold(self) -> str:
        return self.text.casefold()

    def __str__(self) -> str:
        return self.text


@record
class Period:
    """The days from `first` to `last`, both included. Either end may be open."""

    first: datetime.date | None
    last: datetime.date | None

    def intersection(self, other: Period) -> Period | None:
        """The days that are in both periods, or `None` if there are none."""
        first = max(filter(None, (self.first, other.first)), default=None)
        last = min(filter(None, (self.last, other.last)), default=None)
        return None if first and last and first > last else Period(first, last)

    def __str__(self) -> str:
        if self.first == self.last:
            return str(self.first or "..")
        return f"{self.first or '..'}/{self.last or '..'}"


@record
class Fill:
    """One value of a slot. A plain `str` is a member of a closed set."""

    value: Value
    evidence: tuple[Evidence, ...] = ()
    """Sorted, without repeats."""
    tag: Fill | None = None
    """A cross-reference: the fill of another slot that this one is about."""
    mentions: tuple[Mention, ...] = field(default=(), eq=False, repr=False)
    """For an entity in a result's events: all its mentions in the story, in text order."""

    @property
    def rules(self) -> list[str]:
        """The names of the rules behind this fill, sorted."""
        return sorted({each.rule for each in self.evidence})

    @property
    def probability(self) -> float | None:
        """That of its likeliest learned evidence, or `None` if only rules found it."""
        best = None
        for each in self.evidence:
            if each.probability is not None and (best is None or each.probability > best):
                best = each.probability
        return best


@record
class Template:
    """A typed record of fills. An empty slot is absent from `slots`."""

    type: str
    slots: Mapping[str, tuple[Fill, ...]] = field(factory=dict, hash=False)
    sources: tuple[Source, ...] = ()
    """Sorted, without repeats. Nested templates have none."""
    identity: frozenset[str] = frozenset()
    """What an entity is known by. Entities that share a member are one and the same."""

    def fills(self, path: str) -> tuple[Fill, ...]:
        """The fills at a dotted path, such as `end.person.name`."""
        slot, _, rest = path.partition(".")
        found = self.slots.get(slot, ())
        if not rest:
            return found
        inner: list[Fill] = []
        for fill in found:
            if isinstance(fill.value, Template):
                inner += fill.value.fills(rest)
        return tuple(inner)

    def walk(self, prefix: str = "") -> Iterator[tuple[str, Fill]]:
        """Every fill at every depth with its dotted path, parents first."""
        return iter(self._add_fills(prefix, []))

    def _add_fills(self, prefix: str, found: list[tuple[str, Fill]]) -> list[tuple[str, Fill]]:
        for slot, fills in self.slots.items():
            path = prefix + slot
            for fill in fills:
                found.append((path, fill))
                if isinstance(fill.value, Template):
                    fill.value._add_fills(path + ".", found)
        return found

    def leaves(self) -> Iterator[tuple[str, Fill]]:
        """As `walk`, but without the fills that hold templates."""
        return (each for each in self.walk() if not isinstance(each[1].value, Template))


Value: TypeAlias = str | Text | Period | Template
