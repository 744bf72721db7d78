"""Choosing the story to label next."""

from __future__ import annotations

import math
import re
import time
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from cascade.errors import CascadeError
from cascade.extraction.domain import Domain
from cascade.extraction.extractor import Extractor
from cascade.formats.keys.annotated import KeyEvent
from cascade.formats.keys.annotated_names import spelling_in
from cascade.text.story import Story
from cascade.workbench.labelling.doubt import Doubt, doubt_about
from cascade.workbench.labelling.events import event_forms
from cascade.workbench.labelling.key_file import Entry
from cascade.workbench.labelling.segments import Span

SLICE_SECONDS = 0.05
"""The longest that one request goes on weighing stories."""
_WORD = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}")
_ENDING = re.compile(r"(?<=\w{4})(?:ation|ion|ment|ure|ing|ed|es|e|s)$")


class Offer(NamedTuple):
    story: Story
    reason: str
    spans: Sequence[Span] = ()
    """The words that the reason speaks of."""


class StoryQueue:
    """Offers the unlabelled story that the model is least sure of.

    Stories are weighed in short slices, the likeliest to have events first, and each only once
    for each model. So an offer takes no longer with thousands of stories than with a few.
    """

    def __init__(self, stories: Mapping[str, Story]) -> None:
        self._stories = stories
        self._extractor: Extractor | None = None
        self._doubts: dict[str, Doubt] = {}
        self._folded = {id: story.text.lower() for id, story in stories.items()}
        self._holders: dict[str, set[str]] = {}
        self._labelled: Mapping[str, Entry] | None = None
        self._wanted: set[str] = set()
        self._keywords: dict[str, str] = {}
        self._unlabelled: list[str] = []

    def weigh(self, extractor: Extractor, labelled: Mapping[str, Entry]) -> int:
        """Weigh stories for one slice of time, and say how many are left."""
        self._update(extractor, labelled)
        return self._weigh(extractor, self._unlabelled)

    def next(
        self,
        extractor: Extractor,
        labelled: Mapping[str, Entry],
        skipped: Collection[str] = (),
        search: str = "",
    ) -> Offer | None:
        """The best story that is neither labelled nor skipped, and has the words of `search`."""
        self._update(extractor, labelled)
        ids = [id for id in self._unlabelled if id not in skipped]
        for word in search.lower().split():
            ids = [id for id in ids if word in self._folded[id]]
        if not ids:
            return None
        if ids[0] not in self._doubts:
            self._weigh(extractor, ids)
        weighed = [id for id in ids if id in self._doubts]
        # Of stories that tie, `max` takes the first, which is the best by its keywords.
        id = max(weighed, key=lambda id: self._doubts[id].amount)
        if self._doubts[id].reason:
            which = "weighed so far" if len(weighed) < len(ids) else "left"
            reason = f"It is the least sure of {len(weighed):,} {which}. {self._doubts[id].reason}"
            return Offer(self._stories[id], reason, self._doubts[id].spans)
        for id in weighed:
            if found := self._wanted.intersection(self._doubts[id].found):
                return Offer(self._stories[id], f"A rule finds an event of type {min(found)} here.")
        story = self._stories[ids[0]]
        keyword = self._keywords.get(story.id)
        if keyword and (words := list(re.finditer(rf"(?i)\b{keyword}\w*", story.text))):
            reason = f"It may have an event, since it has the word “{words[0][0].lower()}”."
            return Offer(story, reason, [word.span() for word in words])
        if search.strip():
            reason = "It has the words that you searched for."
        else:
            reason = "It is next in order, since nothing points to an event in the stories left."
        return Offer(story, reason)

    def _update(self, extractor: Extractor, labelled: Mapping[str, Entry]) -> None:
        if extractor is not self._extractor:
            self._doubts = {}
        elif labelled is self._labelled:
            return
        self._extractor, self._labelled = extractor, labelled
        events = [event for entry in labelled.values() for event in entry.events]
        self._wanted = _wanted_types(extractor.domain, events)
        self._order_by_keywords(_stems(self._wanted, events), labelled)

    def _weigh(self, extractor: Extractor, ids: Collection[str]) -> int:
        waiting = [id for id in ids if id not in self._doubts]
        deadline = time.monotonic() + SLICE_SECONDS
        for done, id in enumerate(waiting, 1):
            try:
                self._doubts[id] = doubt_about(self._stories[id], extractor)
            except CascadeError:
                # The error is shown when the story is opened.
                self._doubts[id] = Doubt()
            if time.monotonic() > deadline:
                return len(waiting) - done
        return 0

    def _order_by_keywords(self, stems: Collection[str], labelled: Mapping[str, Entry]) -> None:
        """Put the unlabelled stories that are likeliest to have events first.

        A keyword counts for more if it is rare, and if the labelled stories with it had events.
        """
        weights = {}
        for stem in stems:
            if holders := self._holding(stem):
                known = [bool(labelled[id].events) for id in holders & labelled.keys()]
                rarity = math.log(1 + len(self._stories) / len(holders))
                weights[stem] = rarity * ((sum(known) + 1) / (len(known) + 2)) ** 2
        scores = dict.fromkeys(self._stories, 0.0)
        self._keywords = {}
        for stem in sorted(weights, key=lambda stem: (weights[stem], stem)):
            for id in self._holding(stem):
                # Halving what lesser keywords gave keeps long stories from winning by length.
                scores[id] = scores[id] / 2 + weights[stem]
                self._keywords[id] = stem
        unlabelled = [id for id in self._stories if id not in labelled]
        self._unlabelled = sorted(unlabelled, key=scores.__getitem__, reverse=True)

    def _holding(self, stem: str) -> set[str]:
        if stem not in self._holders:
            # With the stem first, the search can skip through the text.
            search = re.compile(rf"{stem}(?<!\w{stem})").search
            self._holders[stem] = {id for id, text in self._folded.items() if search(text)}
        return self._holders[stem]


def _wanted_types(domain: Domain, events: Sequence[KeyEvent]) -> set[str]:
    """The types that are being labelled or that nothing finds yet, or failing those, all.

    So the sample rule of a new domain does not fill the queue with its own events.
    """
    names = {form["name"] for form in event_forms(domain)}
    labelled = {spelling_in(names, name) for name in {event.type for event in events}}
    return {name for name in names if name in labelled or name not in domain.event_types} or names


def _stems(types: Collection[str], events: Sequence[KeyEvent]) -> set[str]:
    """The stems of the words in the names of the types, and of each trigger's last word."""
    words = {word for name in types for word in _WORD.findall(name)}
    for trigger in {each.text for event in events for each in event.triggers}:
        words.update(_WORD.findall(trigger)[-1:])
    return {_ENDING.sub("", word.lower()) for word in words}
