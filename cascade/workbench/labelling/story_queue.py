"""Choosing the story to label next."""

from __future__ import annotations

import math
import re
import time
from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from cascade.errors import CascadeError
from cascade.extraction.extractor import Extractor
from cascade.text.story import Story
from cascade.workbench.labelling.doubt import Basis, Doubt, doubt_about
from cascade.workbench.labelling.events import event_forms
from cascade.workbench.labelling.key_file import Entry

SLICE_SECONDS = 0.15
"""The longest that one request goes on weighing stories."""
_WORD = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}")
_ENDING = re.compile(r"(?<=\w{4})(?:ation|ion|ment|ure|ing|ed|es|e|s)$")


class Offer(NamedTuple):
    story: Story
    reason: str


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

    def weigh(self, extractor: Extractor, labelled: Mapping[str, Entry]) -> int:
        """Weigh stories for one slice of time, and say how many are left."""
        return self._weigh(extractor, self._by_keywords(extractor, labelled))

    def next(
        self,
        extractor: Extractor,
        labelled: Mapping[str, Entry],
        skipped: Collection[str] = (),
        search: str = "",
    ) -> Offer | None:
        """The best story that is neither labelled nor skipped, and has the words of `search`."""
        words = search.lower().split()
        keywords = {
            id: keyword
            for id, keyword in self._by_keywords(extractor, labelled).items()
            if id not in skipped and all(word in self._folded[id] for word in words)
        }
        if not keywords:
            return None
        if extractor is not self._extractor or self._doubts.keys().isdisjoint(keywords):
            self._weigh(extractor, keywords)
        # Of stories that tie, `max` takes the first, which is the best by its keywords.
        id = max(keywords, key=lambda id: self._doubts.get(id, Doubt())[:2])
        doubt = self._doubts.get(id, Doubt())
        weighed = len(self._doubts.keys() & keywords.keys())
        if doubt.basis is Basis.PROBABILITY:
            so_far = " weighed so far" if weighed < len(keywords) else " left"
            reason = f"The least sure of the {weighed:,}{so_far}. {doubt.reason}"
        elif doubt.basis is Basis.RULES:
            reason = doubt.reason
        elif keywords[id]:
            reason = f"It may have an event: it has a word that begins with “{keywords[id]}”."
        elif words:
            reason = "It has the words that you searched for."
        else:
            reason = "It is next in order, since nothing points to an event in the stories left."
        return Offer(self._stories[id], reason)

    def _weigh(self, extractor: Extractor, ids: Collection[str]) -> int:
        if extractor is not self._extractor:
            self._extractor, self._doubts = extractor, {}
        waiting = [id for id in ids if id not in self._doubts]
        deadline = time.monotonic() + SLICE_SECONDS
        for done, id in enumerate(waiting, 1):
            try:
                self._doubts[id] = doubt_about(self._stories[id], extractor)
            except CascadeError:
                # The error is shown when the story is opened.
                self._doubts[id] = Doubt(amount=-1)
            if time.monotonic() > deadline:
                return len(waiting) - done
        return 0

    def _by_keywords(self, extractor: Extractor, labelled: Mapping[str, Entry]) -> dict[str, str]:
        """The unlabelled stories, the likeliest to have events first, with their best keywords.

        A keyword counts for more if it is rare, and if the labelled stories with it had events.
        """
        weights = {}
        for stem in _stems(extractor, labelled):
            if holders := self._holding(stem):
                known = [bool(labelled[id].events) for id in holders & labelled.keys()]
                rarity = math.log(1 + len(self._stories) / len(holders))
                weights[stem] = rarity * ((sum(known) + 1) / (len(known) + 2)) ** 2
        scores: Counter[str] = Counter()
        best: dict[str, str] = {}
        for stem in sorted(weights, key=lambda stem: (weights[stem], stem)):
            for id in self._holding(stem):
                # Halving what lesser keywords gave keeps long stories from winning by length.
                scores[id] = scores[id] // 2 + round(1000 * weights[stem])
                best[id] = stem
        unlabelled = (id for id in self._stories if id not in labelled)
        return {id: best.get(id, "") for id in sorted(unlabelled, key=lambda id: -scores[id])}

    def _holding(self, stem: str) -> set[str]:
        if stem not in self._holders:
            # With the stem first, the search can skip through the text.
            search = re.compile(rf"{stem}(?<!\w{stem})").search
            self._holders[stem] = {id for id, text in self._folded.items() if search(text)}
        return self._holders[stem]


def _stems(extractor: Extractor, labelled: Mapping[str, Entry]) -> set[str]:
    """The stems of the words in the names of the types, and of each trigger's last word."""
    words = [word for form in event_forms(extractor.domain) for word in _WORD.findall(form["name"])]
    for event in (event for entry in labelled.values() for event in entry.events):
        words += [word for each in event.triggers for word in _WORD.findall(each.text)[-1:]]
    return {_ENDING.sub("", word.lower()) for word in set(words)}
