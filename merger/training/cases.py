"""What a trainer is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Sequence, Set
from functools import cached_property
from random import Random
from typing import NamedTuple, TypeAlias

from attrs import define, evolve, field, frozen

from merger.policies.classifiers import Features
from merger.policies.incremental import Baseline, merge_in_order
from merger.policies.protocol import LearnedPolicy
from merger.role_candidates import RoleCandidate
from merger.tally import Tally
from merger.template import Template
from merger.training.grouping import EventSpans
from merger.workspace import Partition, Workspace

Progress: TypeAlias = Callable[[str], None]
FEWEST_STORIES = 10
INVERSE_REGULARISATION = 0.015
"""Labels from keys are noisy, so weights are held close to zero."""


class TrainingError(Exception):
    """The data cannot train the policy. The text says why."""


class Instance(NamedTuple):
    features: Features
    gain: float
    """What saying yes is worth. Its sign is the label and its size the weight."""


@define(slots=False, eq=False)
class Case:
    """One keyed story: its unmerged templates, and a way to score any merging of them."""

    id: str
    workspace: Workspace
    score: Callable[[Sequence[Template]], Tally]
    """How well some merged templates do against the key."""
    key: Sequence[Template] = ()
    """The key's objects, if Wrap-Up is to learn links from them. Alternatives are further fills."""
    candidates: Sequence[RoleCandidate] = ()
    keyed_candidates: Set[tuple[str, str]] = frozenset()
    """The role and name of each candidate that is in the key."""
    events: Sequence[EventSpans] | None = None
    """Where the key's events are in the text, if their grouping is to label the merges."""
    merges: list[Instance] | None = field(default=None, init=False)
    """The labelled merges, once a trainer has worked them out."""
    _tallies: dict[Partition, Tally] = field(factory=dict, init=False)

    def label(self, candidate: RoleCandidate) -> int:
        """1 if the key has a role candidate in that role, and otherwise -1."""
        return 1 if (candidate.role, candidate.name) in self.keyed_candidates else -1

    def tally(self, partition: Partition) -> Tally:
        """The score of one way of merging the story. It is worked out once."""
        if (found := self._tallies.get(partition)) is None:
            found = self._tallies[partition] = self.score(self.workspace.of(partition))
        return found

    @cached_property
    def baseline(self) -> Tally:
        """The story's score under the baseline, which is given no candidate templates."""
        workspace = self.workspace
        sure = [
            each for each in workspace.own if not any(source.candidate for source in each.sources)
        ]
        if len(sure) == workspace.size:
            return self.tally(merge_in_order(workspace, None))
        return self.score(Baseline().merge(workspace.schema, sure, workspace.text).templates)


@frozen
class Settings:
    """The options of training. The manual's page on training describes those of the command."""

    seed: int = 0
    folds: int = 5
    smallest_node: int = 100
    inverse_regularisation: float = INVERSE_REGULARISATION
    """The inverse of the penalty on a linear model's weights."""
    cost: float = 1.0
    """What refusing a right merge costs, against 1 for making a wrong one."""
    tune_threshold: bool = False
    search: str = "auto"
    learner: str = "boosted"
    trials: int | None = None
    label_by: str = "auto"
    """Where Wrap-Up's labels come from: the `score`, the keys' `objects`, or `auto`."""
    fewest_links: int = 5
    """With `auto`, keys that have this many links between templates are labelled by objects."""
    cross_validate: bool = True
    """Whether to report held-out scores. The model is the same either way."""
    progress: Progress = lambda message: None
    """Is told of each step as it starts."""
    report: Callable[[str, float], object] = lambda activity, share: None
    """Is told often what is being done, and the share of the whole work that is done so far."""

    def step(self, activity: str, share: float) -> None:
        """Announce a step that starts when this share of the work is done."""
        self.progress(activity)
        self.report(activity, share)

    def part(self, start: float, end: float, name: str = "") -> Settings:
        """The settings for a part of the work, which lies between two shares of the whole."""

        def report(activity: str, share: float) -> None:
            self.report(f"{activity} ({name})" if name else activity, start + share * (end - start))

        return evolve(self, report=report)

    def fold_of(self, cases: Sequence[Case]) -> list[int]:
        """Each story's fold."""
        if len(cases) < FEWEST_STORIES:
            message = (
                f"Training needs {FEWEST_STORIES} keyed stories or more, and has {len(cases)}."
            )
            raise TrainingError(message)
        folds = [number % self.folds for number in range(len(cases))]
        Random(self.seed).shuffle(folds)
        return folds


@frozen
class Trained:
    """A trained policy, and how well it did on stories that it was not trained on."""

    policy: LearnedPolicy
    """Trained on all the stories."""
    held_out: Sequence[Tally] = ()
    """Each story's score under a model that was trained on the other folds."""
    merge_errors: int | None = None
    """Cross-validated, among the `merges` that the baseline makes and that bear on the score."""
    baseline_errors: int = 0
    merges: int = 0
    stages: Sequence[tuple[str, Sequence[Tally]]] = ()
    """The held-out scores if the policy were to stop after each stage."""
    templates: Sequence[Sequence[Template]] = ()
    """Each story's, out of fold, if the trainer keeps them."""
    fold_policies: Sequence[LearnedPolicy] = ()
    """For each story, the policy that was trained on the other folds, if the trainer keeps them."""


def worth(tally: Tally, f: float) -> float:
    """A story's share in a corpus whose F is `f` percent. The corpus's F rises if this does."""
    return tally.found + tally.right - f / 100 * (tally.possible + tally.actual)
