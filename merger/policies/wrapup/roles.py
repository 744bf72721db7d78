"""Rating a story, and the candidates for its roles. Every later stage reads these ratings."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from attrs import frozen

from merger.policies.classifiers import MOST_REASONS, Features, Linear, linear_from
from merger.policies.wrapup.features import Discourse, at_least, categories
from merger.policies.wrapup.ratings import grades
from merger.role_candidates import FeatureSet, Mention, Rated, RoleCandidate
from merger.template import Template, Text

LONGEST_FILL = 200
"""In characters."""
MOST_REMEMBERED = 20_000
"""How many sets of features a rater remembers. That of a whole sentence takes kilobytes."""


class Rater(dict[FeatureSet, float]):
    """A linear model that remembers its sum for each set of features, since most sets recur."""

    def __init__(self, model: Linear) -> None:
        self.model = model

    def __missing__(self, features: FeatureSet) -> float:
        if len(self) > MOST_REMEMBERED:
            self.clear()
        found = self[features] = self.model.margin(features) - self.model.bias
        return found

    def odds(self, sets: Iterable[FeatureSet]) -> float:
        """The log odds for the features of some sets, no two of which have one in common."""
        return sum(map(self.__getitem__, sets), self.model.bias)

    def odds_of_mention(self, mention: Mention) -> float:
        of_words = sum(filter(None, map(self.model.weights.get, mention.words)))
        return self.odds([*mention.own, *mention.context]) + of_words


@frozen
class Raters:
    story: Linear
    mentions: Mapping[str, Rater]
    candidates: Mapping[str, Rater]
    """Both are by role."""

    def rate(
        self,
        discourse: Discourse,
        templates: Sequence[Template],
        candidates: Sequence[RoleCandidate],
    ) -> None:
        discourse.ratings.rate_story(self.story.margin(story_features(discourse, templates)))
        pool = CandidatePool(templates, candidates)
        discourse.ratings.rate_candidates(
            [
                Rated(each, best, rater.odds(sets))
                for role, rater in self.candidates.items()
                for each, best, sets in pool.described(discourse, role, self.mentions[role])
            ]
        )

    def lines(self) -> Iterator[str]:
        for role, rater in self.mentions.items():
            yield f"role rating: {role}, by {len(rater.model.weights):,} features, such as"
            yield from (f"  {line}" for line in islice(rater.model.lines(), 1, 2 * MOST_REASONS))

    def to_data(self) -> dict[str, Any]:
        return {
            "story": self.story.to_data(),
            "mentions": {role: each.model.to_data() for role, each in self.mentions.items()},
            "candidates": {role: each.model.to_data() for role, each in self.candidates.items()},
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Raters:
        roles = data["candidates"]
        return cls(
            linear_from(data["story"]),
            {role: Rater(linear_from(data["mentions"][role])) for role in roles},
            {role: Rater(linear_from(each)) for role, each in roles.items()},
        )


def story_features(discourse: Discourse, templates: Sequence[Template]) -> Features:
    names = {name for each in templates for name in (*categories(each), *each.slots)}
    rules = {source.rule for each in templates for source in each.sources}
    return discourse.story_words.union([f"has:{n}" for n in names], [f"rule:{r}" for r in rules])


class CandidatePool:
    """One story's candidates, and what the analyser's patterns made of them."""

    def __init__(self, templates: Sequence[Template], candidates: Sequence[RoleCandidate]) -> None:
        self.roles: dict[str, list[RoleCandidate]] = {}
        for each in candidates:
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
        self, discourse: Discourse, role: str, rater: Rater
    ) -> Iterator[tuple[RoleCandidate, Mention, list[FeatureSet]]]:
        """Each candidate for a role, with its likeliest mention and the evidence of them all."""
        candidates = self.roles.get(role, ())
        rated = [list(map(rater.odds_of_mention, each.mentions)) for each in candidates]
        leader = max(map(max, rated), default=0.0)
        for candidate, odds in zip(candidates, rated, strict=True):
            mentions, ranked = candidate.mentions, sorted(odds, reverse=True)
            sets = [
                discourse.ratings.relevance or frozenset(),
                at_least("mentions", len(odds)),
                grades("best", ranked[0]),
                grades("mean", sum(odds) / len(odds)),
                grades("lead", ranked[0] - leader),
                self._rule_features(mentions),
            ]
            if len(mentions) == 1:
                sets += mentions[0].own
            else:
                kinds = zip(*[each.own for each in mentions], strict=True)
                sets += [
                    grades("second", ranked[1]),
                    *[first.union(*rest) for first, *rest in kinds],
                ]
            yield candidate, mentions[odds.index(ranked[0])], sets

    def _rule_features(self, mentions: Sequence[Mention]) -> FeatureSet:
        found: set[str] = set()
        for names in filter(None, map(self._takers, mentions)):
            found.update([f"twice-{name}" for name in names & found], names)
        return frozenset(found)

    def _takers(self, mention: Mention) -> set[str]:
        """The paths at which rules took a mention, and which rules did."""
        taken = self._taken
        first = bisect_left(taken, (mention.start - LONGEST_FILL,))
        return {
            name
            for _, end, path, rule, loose in taken[first : bisect_left(taken, (mention.end,))]
            if end > mention.start
            for name in (f"{'guessed' if loose else 'taken'}:{path}", f"{rule}:{path}")
        }
