"""Matches the rows of a flat or a linked table with the real events of an event key."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cascade.engine.memo import Memo
from cascade.errors import InputError, Place
from cascade.extraction.domain import Domain
from cascade.files.locations import MANIFEST
from cascade.language.domain import read_manifest
from cascade.scoring.event_keys import RealEvent
from cascade.text.spelling import fold, plain

STORY_ID = "story_id"
# These word classes are declared in general English.
_IGNORED_IN_NAMES = ("Designator", "company_ending", "definite_article")
_GENERIC_ENDINGS = ("group", "holding", "company")
_POSSESSIVE = re.compile(r"'s?$")
_PUNCTUATION = re.compile(r"[^\w\s]")


class RowMatcher:
    """Decides which event of a key a row tells of, by the columns that identify an event.

    `identify` names those columns. The default is the list in the domain's `[link]` table.
    """

    def __init__(self, domain: Domain, identify: Sequence[str] | None = None) -> None:
        manifest = domain.folder / MANIFEST
        self.identify: Sequence[str] = identify or (
            read_manifest(manifest).get("link", {}).get("identify", ())
        )
        if not self.identify:
            raise InputError(
                "An event key needs the columns that identify an event: "
                "list them as 'identify' in a [link] table.",
                Place(str(manifest)),
            )
        self._grammar = domain.grammar
        self._words = Memo(self._significant_words)

    def columns(self, events: Iterable[RealEvent]) -> list[str]:
        """The identifying columns that a key has fields for."""
        fields = {name for event in events for name in event.fields}
        if columns := [name for name in self.identify if name in fields]:
            return columns
        raise InputError(
            f"The key has none of the fields that identify an event: {', '.join(self.identify)}. "
            "Is it for another domain?"
        )

    def says(self, cell: Any, spellings: Sequence[Any]) -> bool:
        """Whether a cell has one of a field's values. An empty field needs an empty cell."""
        if cell is None or cell == "":
            return not spellings
        given = str(cell).split(" | ")[0]
        return any(self._is_same(given, str(each)) for each in spellings)

    def tells_of(self, row: Mapping[str, Any], event: RealEvent) -> bool:
        """Whether a row has an event's value in each identifying column that the event has."""
        names = [name for name in self.identify if name in event.fields]
        orders = [names, [*names[1::-1], *names[2:]]] if event.either_way else [names]
        return bool(names) and any(
            all(
                self.says(row.get(column), event.fields[field])
                for column, field in zip(names, order, strict=True)
            )
            for order in orders
        )

    def match(
        self, rows: Iterable[Mapping[str, Any]], events: Sequence[RealEvent]
    ) -> list[RealEvent | None]:
        """Each row's event, or `None` for a false alarm.

        An event is matched once in each of its stories by rows that have a `story_id`, and once
        in all by rows that have none. A required event is preferred to an optional one.
        """
        unmatched: dict[str | None, list[RealEvent]] = defaultdict(list)
        unmatched[None] = sorted(events, key=lambda event: not event.stories)
        for event in events:
            for story in dict.fromkeys(event.stories):
                unmatched[story].append(event)
        for event in events:
            for story in set(event.mentions) - set(event.stories):
                unmatched[story].append(event)
        matches = []
        for row in rows:
            free = unmatched[story_of(row)]
            found = next((event for event in free if self.tells_of(row, event)), None)
            if found:
                free.remove(found)
            matches.append(found)
        return matches

    def _is_same(self, given: str, wanted: str) -> bool:
        ours, theirs = self._words[given], self._words[wanted]
        if not ours or not theirs:
            return fold(given) == fold(wanted)
        if ours == theirs:
            return True
        # A phrase of common nouns has a standard spelling, which a story may have shortened to
        # its initials, or by its last word. A name must be as some story spells it.
        if not given.islower() or len(ours) < 3:
            return False
        return theirs in (ours[:-1], ("".join(word[0] for word in ours),))

    def _significant_words(self, text: str) -> tuple[str, ...]:
        bare = _PUNCTUATION.sub("", _POSSESSIVE.sub("", fold(plain(text))).replace("-", " "))
        lists_word = self._grammar.lists_word
        return tuple(
            word
            for word in bare.split()
            if word not in _GENERIC_ENDINGS
            and not any(lists_word(word, tag) for tag in _IGNORED_IN_NAMES)
        )


def story_of(row: Mapping[str, Any]) -> str | None:
    """The id of a row's story, or `None` for a row of a linked table."""
    return str(row[STORY_ID]) if STORY_ID in row else None
