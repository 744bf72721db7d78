"""Label oracles: the two ways to tell from the keys what a change is worth.

Each stage knows how to label its own changes in both ways. An oracle picks one way for a training
run, and holds the settings that suit labels of that kind.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from merger.policies.wrapup.key_objects import KeyObjects, SlotUse
from merger.policies.wrapup.mentions import MentionRating, SlotMerge
from merger.policies.wrapup.stage import C, ChangeStage
from merger.tally import tallied
from merger.template import Template
from merger.training.cases import Case, Instance, Settings, TrainingError, worth
from merger.training.labels import merge_labels
from merger.workspace import Workspace


class Oracle(Protocol):
    description: str
    """Where its labels come from, for a person to read."""
    closeness: float
    """How closely its labels can be fitted, as a multiple of the inverse regularisation."""

    def can_label(self, stage: ChangeStage[Any]) -> bool:
        """Whether a stage can be trained from its labels."""

    def margin(self, stage: ChangeStage[Any]) -> float | None:
        """By how many standard errors a classifier must beat doing nothing, if it must."""

    def threshold(self, stage: ChangeStage[Any]) -> float | None:
        """The probability above which a stage acts, if not the learner's own."""

    def gains(
        self, case: Case, stage: ChangeStage[C], templates: Sequence[Template], changes: Sequence[C]
    ) -> Iterable[float]:
        """What each change is worth."""

    def merges(self, case: Case, stage: SlotMerge, workspace: Workspace) -> list[Instance]:
        """The story's merges, each with what it is worth."""

    def rating(self, case: Case, stage: MentionRating, mention: Template) -> float:
        """1 if a mention by itself aligns with the key, -1 if not, and 0 if there is no telling."""


def oracle_for(cases: Sequence[Case], settings: Settings) -> Oracle:
    """The oracle that `settings.label_by` asks for."""
    if settings.label_by == "objects" and not any(case.key for case in cases):
        raise TrainingError("Labelling by objects needs keys with objects of the grammar's types.")
    by_objects = {
        "score": False,
        "objects": True,
        # Where the keys link the grammar's own templates, nothing scores until the links are made.
        "auto": _links_in_keys(cases) >= settings.fewest_links,
    }
    if settings.label_by not in by_objects:
        raise TrainingError(f"The ways of labelling are {', '.join(by_objects)}.")
    return ByObjects(cases) if by_objects[settings.label_by] else ByScore(cases)


def _links_in_keys(cases: Sequence[Case]) -> int:
    """How many of the keys' pointers lead to an object of a type that the grammar makes."""
    made = {template.type for case in cases for template in case.workspace.templates}
    values = (f.value for c in cases for o in c.key for fills in o.slots.values() for f in fills)
    return sum(isinstance(value, Template) and value.type in made for value in values)


class ByScore:
    """A change is worth what it adds to the story's score."""

    description = "what each change adds to the score"
    closeness = 0.8

    def __init__(self, cases: Sequence[Case]) -> None:
        self._f = tallied(case.baseline for case in cases).f

    def can_label(self, stage: ChangeStage[Any]) -> bool:
        return stage.learns_from_score

    def margin(self, stage: ChangeStage[Any]) -> float | None:
        return None if stage.is_always_trained else 0.3

    def threshold(self, stage: ChangeStage[Any]) -> float | None:
        return stage.score_threshold

    def gains(
        self, case: Case, stage: ChangeStage[C], templates: Sequence[Template], changes: Sequence[C]
    ) -> Iterable[float]:
        if not changes:
            return ()
        gains = stage.gains_by_score(lambda t: worth(case.score(t), self._f), templates, changes)
        return (round(gain, 6) for gain in gains)

    def merges(self, case: Case, stage: SlotMerge, workspace: Workspace) -> list[Instance]:
        return list(merge_labels(Case(case.id, workspace, case.score, events=case.events), self._f))

    def rating(self, case: Case, stage: MentionRating, mention: Template) -> float:
        return stage.gain_by_score(case.score([mention]))


class ByObjects:
    """A change is right if it makes a template more like the key's object that it stands for."""

    description = "the keys' linked objects"
    closeness = 60.0

    def __init__(self, cases: Sequence[Case]) -> None:
        slots = SlotUse([each for case in cases for each in case.key])
        self._keys = {case: KeyObjects(case.key, slots) for case in cases}

    def can_label(self, stage: ChangeStage[Any]) -> bool:
        return True

    def margin(self, stage: ChangeStage[Any]) -> float | None:
        return 0.0

    def threshold(self, stage: ChangeStage[Any]) -> float | None:
        return None

    def gains(
        self, case: Case, stage: ChangeStage[C], templates: Sequence[Template], changes: Sequence[C]
    ) -> Iterable[float]:
        return (stage.gain_by_key(self._keys[case], templates, change) for change in changes)

    def merges(self, case: Case, stage: SlotMerge, workspace: Workspace) -> list[Instance]:
        return [Instance(*each) for each in stage.gains_by_key(self._keys[case], workspace)]

    def rating(self, case: Case, stage: MentionRating, mention: Template) -> float:
        return stage.gain_by_key(self._keys[case], mention)
