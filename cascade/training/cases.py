"""Keyed stories as a trainer takes them. The cascade runs once, and only the merger is rerun."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from cascade.domain import Domain
from cascade.scoring.keyed import Keyed
from cascade.scoring.metric import Metric
from cascade.story import Story
from merger import Fill, Tally, Template
from merger.training.cases import Case
from merger.workspace import Workspace


def cases_of(domain: Domain, keyed: Keyed) -> list[Case]:
    return [_case(domain, story, keyed.metric, keyed.keys[story.id]) for story in keyed.stories]


def _case(domain: Domain, story: Story, metric: Metric[Any], key: Any) -> Case:
    grammar = domain.grammar
    setting = grammar.read(story.text, story.date)
    viewed: dict[int, tuple[Template, list[Fill]]] = {}

    def score(templates: Sequence[Template]) -> Tally:
        for template in templates:
            if id(template) not in viewed:
                # The template is kept as well, so that no other can take its id.
                viewed[id(template)] = template, grammar.view(setting, template)
        events = grammar.joined([fill for each in templates for fill in viewed[id(each)][1]])
        return metric.tally(key, metric.answer(events))

    return Case(story.id, Workspace(domain.schema, grammar.templates(setting), story.text), score)
