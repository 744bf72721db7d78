"""Rating a story, and the contenders for its roles. Every later stage reads these ratings."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from attrs import frozen

from merger.classifiers import MOST_REASONS, Features, Linear, linear_from
from merger.contenders import Contender, Cues, Mention, Rated
from merger.template import Template, Text
from merger.wrapup.features import Discourse, at_least, categories
from merger.wrapup.ratings import grades

LONGEST_FILL = 200
"""In characters."""
MOST_REMEMBERED = 20_000
"""Bundles, of which those for a whole sentence take kilobytes each."""


class MentionRater(dict[Cues, float]):
    """A linear model that remembers its sum for each bundle of cues, since most of them recur."""

    def __init__(self, model: Linear) -> None:
        self.model = model

    def __missing__(self, cues: Cues) -> float:
        if len(self) > MOST_REMEMBERED:
            self.clear()
        found = self[cues] = self.model.margin(cues) - self.model.bias
        return found

    def odds(self, mention: Mention) -> float:
        return sum(map(self.__getitem__, mention.context), self[mention.own] + self.model.bias)


@frozen
class Raters:
    story: Linear
    mentions: Mapping[str, MentionRater]
    contenders: Mapping[str, Linear]
    """Both are by role."""

    def rate(
        self, discourse: Discourse, templates: Sequence[Template], contenders: Sequence[Contender]
    ) -> None:
        discourse.ratings.rate_story(self.story.margin(story_features(discourse, templates)))
        lineup = Lineup(templates, contenders)
        discourse.ratings.rate_contenders(
            [
                Rated(each, best, model.margin(features))
                for role, model in self.contenders.items()
                for each, best, features in lineup.described(discourse, role, self.mentions[role])
            ]
        )

    def lines(self) -> Iterator[str]:
        for role, rater in self.mentions.items():
            yield f"role rating: {role}, by {len(rater.model.weights):,} cues, such as"
            yield from (f"  {line}" for line in islice(rater.model.lines(), 1, 2 * MOST_REASONS))

    def to_data(self) -> dict[str, Any]:
        return {
            "story": self.story.to_data(),
            "mentions": {role: each.model.to_data() for role, each in self.mentions.items()},
            "contenders": {role: each.to_data() for role, each in self.contenders.items()},
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Raters:
        roles = data["contenders"]
        return cls(
            linear_from(data["story"]),
            {role: MentionRater(linear_from(data["mentions"][role])) for role in roles},
            {role: linear_from(each) for role, each in roles.items()},
        )


def story_features(discourse: Discourse, templates: Sequence[Template]) -> Features:
    found = set(discourse.story_words)
    for template in templates:
        found.update([f"has:{name}" for name in (*categories(template), *template.slots)])
        found.update([f"rule:{source.rule}" for source in template.sources])
    return found


class Lineup:
    """One story's contenders, and what the analyser's patterns made of them."""

    def __init__(self, templates: Sequence[Template], contenders: Sequence[Contender]) -> None:
        self.roles: dict[str, list[Contender]] = {}
        for each in contenders:
            self.roles.setdefault(each.role, []).append(each)
        self._taken = sorted(
            {
                (each.start, each.end, path, source.rule, source.candidate)
                for template in templates
                for source in template.sources[:1]
                for path, fill in template.walk()
                if isinstance(fill.value, Text)
                for each in fill.evidence
                if (each.start, each.end) != (source.start, source.end)
            }
        )

    def described(
        self, discourse: Discourse, role: str, rater: MentionRater
    ) -> Iterator[tuple[Contender, Mention, Features]]:
        """Each contender for a role, with its likeliest mention and the evidence of them all."""
        contenders = self.roles.get(role, ())
        rated = [list(map(rater.odds, each.mentions)) for each in contenders]
        leader = max(map(max, rated), default=0.0)
        for contender, odds in zip(contenders, rated, strict=True):
            mentions, ranked = contender.mentions, sorted(odds, reverse=True)
            taken = Counter([name for each in mentions for name in self._takings(each)])
            found = {*taken, *[f"twice-{name}" for name in taken if taken[name] > 1]}
            found.update(
                discourse.ratings.relevance or (),
                at_least("mentions", len(odds)),
                grades("best", ranked[0]),
                grades("mean", sum(odds) / len(odds)),
                grades("lead", ranked[0] - leader),
                *[grades("second", each) for each in ranked[1:2]],
                *[each.own for each in mentions],
            )
            yield contender, mentions[odds.index(ranked[0])], found

    def _takings(self, mention: Mention) -> set[str]:
        taken = self._taken
        first = bisect_left(taken, (mention.start - LONGEST_FILL,))
        return {
            name
            for _, end, path, rule, loose in taken[first : bisect_left(taken, (mention.end,))]
            if end > mention.start
            for name in (f"{'guessed' if loose else 'taken'}:{path}", f"{rule}:{path}")
        }
