"""One story's templates, with every merge of them that has been tried so far.

A trainer merges the same story thousands of times, and pays for each distinct merge once.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeAlias

from merger.comparison import mentions
from merger.comparison.pairs import nearby_pairs
from merger.comparison.profiles import Profile, profile
from merger.comparison.questions import answers
from merger.constraints import MAX_SIZE, combine, size_of, split_oversized
from merger.schema import Schema
from merger.template import Template
from merger.unification import Clash

Group: TypeAlias = int
"""A template: one of the story's own, numbered in text order, or one that merging made."""
Partition: TypeAlias = tuple[Group, ...]
MAX_MERGEABLE = 5 * MAX_SIZE
"""A template that a rule made larger than this is never merged, since each try would be slow."""
_TOO_LARGE = Clash("", f"one of them has over {MAX_MERGEABLE} fills and identities")


class Workspace:
    """A story's templates in text order, with its schema and text, ready to be merged.

    A policy that was given `text` should pass it on as it is, since it carries the analysis.
    """

    def __init__(self, schema: Schema, templates: Sequence[Template], text: str) -> None:
        self.schema = schema
        self.text = text
        self.own = tuple(piece for each in templates for piece in split_oversized(each))
        """The story's templates, before any merge."""
        self.templates = list(self.own)
        """By group. It grows with each new merge."""
        self.size = len(self.own)
        self._ends = [(number, number) for number in range(self.size)]
        self._members: list[tuple[int, ...]] = [(number,) for number in range(self.size)]
        self._mention_groups: dict[Group, mentions.MentionGroup] = {}
        self._huge = {n for n, each in enumerate(self.templates) if size_of(each) > MAX_MERGEABLE}
        self._outcomes: dict[tuple[Group, Group], Group | Clash] = {}
        self._answers: dict[tuple[Group, Group], frozenset[str]] = {}
        self._profiles: dict[Group, Profile] = {}

    @cached_property
    def partners(self) -> list[list[int]]:
        """For each of the story's templates, the earlier ones that it may join, nearest first."""
        found: list[list[int]] = [[] for _ in range(self.size)]
        for earlier, later in nearby_pairs(self.own):
            found[later].append(earlier)
        return found

    def first(self, group: Group) -> int:
        """The number of the earliest of the story's templates in a group."""
        return self._ends[group][0]

    def join(self, earlier: Group, later: Group) -> Group | Clash:
        """The group that merging two others makes, or the reason why they cannot merge."""
        if (outcome := self._outcomes.get((earlier, later))) is None:
            pair = self.templates[earlier], self.templates[later]
            huge = earlier in self._huge or later in self._huge
            merged = _TOO_LARGE if huge else combine(self.schema, *pair)
            if isinstance(merged, Clash):
                outcome = merged
            else:
                outcome = len(self.templates)
                self.templates.append(merged)
                ends = (*self._ends[earlier], *self._ends[later])
                self._ends.append((min(ends), max(ends)))
                first, *rest = sorted(self._members[earlier] + self._members[later])
                self._members.append((first, *rest[1 - mentions.MOST_COMPARED :]))
            self._outcomes[earlier, later] = outcome
        return outcome

    def between(self, earlier: Group, later: Group) -> int:
        """How many of the story's templates lie between two groups."""
        return max(0, self._ends[later][0] - self._ends[earlier][1] - 1)

    def questions(self, earlier: Group, later: Group) -> frozenset[str]:
        """The names of the questions that are true of a merge."""
        if (found := self._answers.get((earlier, later))) is None:
            pair = self.profile(earlier), self.profile(later)
            found = answers(*pair, self.between(earlier, later))
            if self._mentions:
                groups = self._mention_group(earlier), self._mention_group(later)
                found = found.union(mentions.mention_answers(*groups))
            self._answers[earlier, later] = found
        return found

    @cached_property
    def _mentions(self) -> list[mentions.Mention]:
        """Empty if rules made all the templates, so that such a story pays nothing for them."""
        is_tagged = any(map(mentions.is_learned, self.own))
        return mentions.mentions_of(self.own, self.text) if is_tagged else []

    def _mention_group(self, group: Group) -> mentions.MentionGroup:
        if group not in self._mention_groups:
            members = [self._mentions[number] for number in self._members[group]]
            self._mention_groups[group] = mentions.group_of(members)
        return self._mention_groups[group]

    def types_agree(self, one: Group, other: Group) -> bool:
        """A quick test that two groups must pass if they are to merge."""
        a, b = self.templates[one].type, self.templates[other].type
        return a == b or self.schema.narrower_type(a, b) is not None

    def profile(self, group: Group) -> Profile:
        """What the questions need to know of a group."""
        if group not in self._profiles:
            self._profiles[group] = profile(self.schema, self.templates[group], self.text)
        return self._profiles[group]

    def of(self, groups: Iterable[Group]) -> tuple[Template, ...]:
        """The template of each group."""
        return tuple(self.templates[group] for group in groups)
