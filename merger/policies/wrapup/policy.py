"""The trained policy: the classifiers of each stage."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import frozen

from merger.analysis import analysis_of
from merger.policies.incremental import Gated
from merger.policies.protocol import Action, Merged, Question
from merger.policies.wrapup.features import Discourse
from merger.policies.wrapup.roles import Raters
from merger.policies.wrapup.stage import Classifiers, Record, StageId, StageKind
from merger.policies.wrapup.stages import stages_of
from merger.schema import Schema
from merger.template import Template


@frozen
class WrapUp:
    """A policy that discards, merges, links, splits and fills templates, as keys have taught it.

    `merger.training.wrapup.train_wrapup` makes one.
    """

    stages: Mapping[StageId, Classifiers]
    """A change that has no classifier here is never made. With none for merges, all are made."""
    raters: Raters | None = None
    """The models that rate the story and its role candidates, if the grammar has roles."""
    takes_candidates = True

    def merge(self, schema: Schema, templates: Sequence[Template], text: str) -> Merged:
        """Run every stage on one story's templates, which come in text order."""
        analysis = analysis_of(text)
        templates = analysis.add_candidates(templates)
        if not templates:
            return Merged(())
        discourse, record = Discourse(schema, text), Record()
        if self.raters:
            self.raters.rate(discourse, templates, analysis.role_candidates(templates))
        # A linking stage with no classifier changes nothing.
        for stage in stages_of(schema, links=any(each.level for each in self.stages)):
            templates = stage.run(discourse, templates, self.stages.get(stage.id, {}), record)
        return Merged(tuple(templates), tuple(record.decisions), tuple(record.rulings))

    @property
    def is_empty(self) -> bool:
        """Ratings change nothing by themselves, so a model that has only those is empty too."""
        return all(stage.kind is StageKind.MENTION_RATING for stage in self.stages)

    def lines(self) -> Iterator[str]:
        yield from self.raters.lines() if self.raters else ()
        for stage, classifiers in self.stages.items():
            for question, gated in classifiers.items():
                yield f"{stage}: {question}, above {gated.threshold:.2f}"
                yield from (f"  {line}" for line in gated.classifier.lines())

    def to_data(self) -> dict[str, Any]:
        classifiers = [
            {"stage": stage.kind, "level": stage.level} | question._asdict() | gated.to_data()
            for stage, its in self.stages.items()
            for question, gated in its.items()
        ]
        return {"classifiers": classifiers, "raters": self.raters and self.raters.to_data()}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> WrapUp:
        stages: dict[StageId, dict[Question, Gated]] = {}
        for each in data["classifiers"]:
            stage = StageId(StageKind(each["stage"]), int(each["level"]))
            question = Question(Action(each["action"]), each["type"], each["slot"], each["value"])
            stages.setdefault(stage, {})[question] = Gated.from_data(each)
        return cls(stages, Raters.from_data(data["raters"]) if data["raters"] else None)
