"""The trained policy: its stages in order, each with its own classifiers."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import frozen

from merger.analysis import analysis_of
from merger.policies.incremental import Baseline, Gated
from merger.policies.protocol import Merged, Ruling
from merger.policies.wrapup.features import Discourse
from merger.policies.wrapup.links import Links, LinksMerge, Orphans, level_of
from merger.policies.wrapup.role_filling import RoleFilling
from merger.policies.wrapup.roles import Raters
from merger.policies.wrapup.stages import (
    Deciders,
    SlotDefaults,
    SlotFilter,
    Stage,
    TemplateFilter,
    weigh,
)
from merger.schema import Schema
from merger.template import Template

ROLES = "role rating"
RATING = "mention rating"
MERGE = "slot merge"
MENTIONS = TemplateFilter("mention filter", merged=False)


def later_stages(schema: Schema) -> Iterator[Stage]:
    """Those after the merge. Fills are filtered then, when each has all its mentions."""
    yield from (RoleFilling(schema), SlotFilter(), TemplateFilter("template filter", merged=True))
    for level in range(1, 1 + max((level_of(schema, name) for name in schema.types), default=0)):
        yield from (Links(level), Orphans(level), Links(level, inferred=True), LinksMerge(level))
    yield SlotDefaults()


@frozen
class WrapUp:
    stages: Mapping[str, Deciders]
    """A stage or a classifier that is absent changes nothing."""
    raters: Raters | None = None
    takes_candidates = True

    def merge(
        self,
        schema: Schema,
        templates: Sequence[Template],
        text: str,
    ) -> Merged:
        analysis = analysis_of(text)
        templates = analysis.add_candidates(templates)
        if not templates:
            return Merged(())
        discourse = Discourse(schema, text)
        rulings: list[Ruling] = []
        if self.raters:
            self.raters.rate(discourse, templates, analysis.role_candidates(templates))
        if rater := self.stages.get(RATING, {}).get(RATING):
            mentions = (discourse.of_template(templates, at) for at in range(len(templates)))
            discourse.ratings.rate_mentions(
                templates, list(map(rater.classifier.probability, mentions))
            )
        templates = self._run(MENTIONS, discourse, templates, rulings)
        merged = self.stages.get(MERGE, {}).get(MERGE, Baseline()).merge(schema, templates, text)
        templates = merged.templates
        for stage in later_stages(schema):
            templates = self._run(stage, discourse, templates, rulings)
        return Merged(tuple(templates), merged.decisions, tuple(rulings))

    def _run(
        self,
        stage: Stage,
        discourse: Discourse,
        templates: Sequence[Template],
        rulings: list[Ruling],
    ) -> Sequence[Template]:
        if not (deciders := self.stages.get(stage.name)):
            return templates
        weighed = weigh(stage.changes(discourse, templates, deciders.__contains__), deciders)
        rulings += [
            Ruling(
                stage.name,
                change.name,
                templates[change.at],
                change.about,
                accepted,
                probability,
                deciders[change.name].classifier,
                features,
            )
            for change, accepted, probability, features in weighed
        ]
        return stage.apply(templates, [each.change for each in weighed if each.accepted])

    def lines(self) -> Iterator[str]:
        yield from self.raters.lines() if self.raters else ()
        for stage, deciders in self.stages.items():
            for name, decider in deciders.items():
                yield f"{stage}: {name}, above {decider.threshold:.2f}"
                yield from (f"  {line}" for line in decider.classifier.lines())

    def to_data(self) -> dict[str, Any]:
        return {
            stage: {name: decider.to_data() for name, decider in deciders.items()}
            for stage, deciders in self.stages.items()
        } | ({ROLES: self.raters.to_data()} if self.raters else {})

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> WrapUp:
        return cls(
            {
                stage: {name: Gated.from_data(each) for name, each in deciders.items()}
                for stage, deciders in data.items()
                if stage != ROLES
            },
            Raters.from_data(data[ROLES]) if ROLES in data else None,
        )
