"""A domain and a merge policy, ready to turn stories into results."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator

from attrs import frozen

from cascade.domain import Domain, load_domain
from cascade.parallel import ordered_map
from cascade.policies import load_policy
from cascade.result import Result
from cascade.roles import contenders
from cascade.story import Story
from merger import Policy, WrapUp


@frozen
class Extractor:
    domain: Domain
    policy: Policy

    def extract(self, story: str | Story) -> Result:
        if isinstance(story, str):
            story = Story(story)
        grammar = self.domain.grammar
        candidates = getattr(self.policy, "takes_candidates", False)
        if not grammar.rules(candidates=candidates).triggers.possible(story.text):
            return Result(story, (), (), ())
        setting = grammar.read(story.text, story.date)
        templates = grammar.templates(setting, candidates=candidates)
        if isinstance(self.policy, WrapUp) and self.policy.raters:
            offered = contenders(grammar, setting, templates)
            merged = self.policy.merge(grammar.schema, templates, story.text, offered)
        else:
            merged = self.policy.merge(grammar.schema, templates, story.text)
        events = grammar.events(setting, merged.templates)
        return Result(story, merged.templates, merged.decisions, events, merged.rulings)

    def extract_all(self, stories: Iterable[str | Story], workers: int = 1) -> Iterator[Result]:
        """A result for each story, in order, as the stories are read."""
        return ordered_map(self.extract, stories, workers)


def load(
    domain: str | os.PathLike[str],
    policy: str | Policy | None = None,
    model: str | os.PathLike[str] | None = None,
) -> Extractor:
    """The extractor for a built-in domain or a folder. `policy` overrides the domain's own."""
    loaded = load_domain(domain)
    if policy is None or isinstance(policy, str):
        return Extractor(loaded, load_policy(loaded, policy, model))
    return Extractor(loaded, policy)
