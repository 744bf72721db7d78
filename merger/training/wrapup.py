"""Training Wrap-Up. Each stage learns from what the earlier ones make of stories out of fold."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from math import sqrt
from typing import TypeAlias

from merger.policies.incremental import Baseline, Gated, merge_in_order
from merger.policies.protocol import Question
from merger.policies.wrapup.features import Discourse
from merger.policies.wrapup.mentions import MentionRating, SlotMerge
from merger.policies.wrapup.policy import WrapUp
from merger.policies.wrapup.roles import Raters
from merger.policies.wrapup.stage import C, ChangeStage, Proposal, StageId, judge
from merger.policies.wrapup.stages import stages_of
from merger.tally import Tally
from merger.template import Template
from merger.training.cases import Case, Instance, Settings, Trained
from merger.training.learners import Table, grow_boosted, grow_linear, grow_tree
from merger.training.oracles import oracle_for
from merger.training.roles import train_roles
from merger.workspace import Workspace

Examples: TypeAlias = list[tuple[int, Instance]]
"""Instances, each with the number of its story."""
Fit: TypeAlias = Callable[[Sequence[Instance]], Gated]

LEARNERS = ("boosted", "id3")
NODE_SIZES = (2, 6, 20, 60)
THRESHOLDS = (0.5, 0.6, 0.4, 0.7, 0.3)
TREE_FOLDS = 10
MERGE_MARGIN = 1.5
"""By how many standard errors a merge classifier must beat always merging. Its errors compound."""
RATED_CLOSENESS = 1.5
"""How much more closely labels are fitted where ratings have replaced the many word features."""
TRIAL_LENGTH = 200
FEWEST_GAINS = 4
"""A question that has had its trial is dropped if under 4 in 200 of its changes were gains."""


def train_wrapup(cases: Sequence[Case], settings: Settings) -> Trained:
    """Train Wrap-Up on keyed stories. The answer's `policy` is ready to merge.

    With fewer than ten stories it raises a `TrainingError`.
    """
    return _Trainer(cases, settings).train()


class _Trainer:
    def __init__(self, cases: Sequence[Case], settings: Settings) -> None:
        self.folds = settings.fold_of(cases)
        self.cases = cases
        self.settings = settings
        self.schema = cases[0].workspace.schema
        self.oracle = oracle_for(cases, settings)
        self.discourses = [Discourse(self.schema, case.workspace.text) for case in cases]
        self.states: list[Sequence[Template]] = [case.workspace.own for case in cases]
        """Each story's templates, as the stages trained so far leave them out of fold."""
        self.stages: dict[StageId, dict[Question, Gated]] = {}
        self.raters: Raters | None = None
        self.shared_examples: dict[Question, Examples] = {}
        self.is_merged = False

    def train(self) -> Trained:
        self.settings.progress(f"Labelling by {self.oracle.description}")
        if any(case.candidates for case in self.cases):
            self.settings.progress("Training the role rating")
            self.raters = train_roles(self.cases, self.discourses, self.folds)
        scores = []
        stages = list(stages_of(self.schema))
        for number, stage in enumerate(stages):
            self.settings.report(f"Training the {stage.id}", number / len(stages))
            if isinstance(stage, MentionRating):
                self.train_rating(stage)
                continue
            if isinstance(stage, SlotMerge):
                self.train_merge(stage)
            elif isinstance(stage, ChangeStage) and self.oracle.can_label(stage):
                self.train_changes(stage)
            is_reported = stage.id in self.stages or isinstance(stage, SlotMerge)
            if self.settings.cross_validate and (is_reported or not self.is_merged):
                scores.append((str(stage.id), self.scores()))
        held_out = scores[-1][1] if scores else ()
        policy = WrapUp(self.stages, self.raters)
        return Trained(policy, held_out, stages=scores, templates=self.states)

    def scores(self) -> list[Tally]:
        """Each story's score so far. Templates that are not yet merged get the baseline's merge."""
        states = self.states
        if not self.is_merged:
            states = [Baseline().merge(self.schema, state, "").templates for state in states]
        return [case.score(state) for case, state in zip(self.cases, states, strict=True)]

    def train_rating(self, stage: MentionRating) -> None:
        """Single mentions are many and have clean labels, where merged templates have neither."""
        if self.raters:
            # Where roles are rated, their ratings take the place of these.
            return
        self.settings.progress(f"Training the {stage.id}")
        mentions = [
            [
                Instance(features, self.oracle.rating(case, stage, mention))
                for features, mention in zip(stage.features(discourse, state), state, strict=True)
            ]
            for case, discourse, state in zip(self.cases, self.discourses, self.states, strict=True)
        ]
        examples = [(number, each) for number, its in enumerate(mentions) for each in its]
        if learned := self.fit_if_better(examples, sum(each.gain for _, each in examples) > 0, 0):
            self.stages[stage.id] = {stage.question: learned[-1]}
            for discourse, state, its, fold in zip(
                self.discourses, self.states, mentions, self.folds, strict=True
            ):
                discourse.ratings.rate_mentions(
                    state, [learned[fold].classifier.probability(each.features) for each in its]
                )

    def train_merge(self, stage: SlotMerge) -> None:
        self.settings.progress(f"Training the {stage.id}")
        workspaces = [
            Workspace(self.schema, state, discourse.text)
            for state, discourse in zip(self.states, self.discourses, strict=True)
        ]
        examples = [
            (number, instance)
            for number, workspace in enumerate(workspaces)
            for instance in self.oracle.merges(self.cases[number], stage, workspace)
        ]
        # Merging is what happens anyway, so a classifier has to do better than always merging.
        learned = self.fit_if_better(examples, True, MERGE_MARGIN)
        if learned:
            self.stages[stage.id] = {stage.question: learned[-1]}
        self.states = [
            workspace.of(
                merge_in_order(workspace, learned[fold].gate(workspace) if learned else None)
            )
            for workspace, fold in zip(workspaces, self.folds, strict=True)
        ]
        self.is_merged = True

    def train_changes(self, stage: ChangeStage[C]) -> None:
        self.settings.progress(f"Training the {stage.id}")
        proposals, examples = self.label(stage, self.states)
        self.add_further_examples(stage, examples)
        margin, threshold = self.oracle.margin(stage), self.oracle.threshold(stage)
        models = {}
        for question, its in examples.items():
            if (
                learned := self.fit(its)
                if margin is None
                else self.fit_if_better(its, False, margin)
            ):
                models[question] = [Gated(m.classifier, threshold or m.threshold) for m in learned]
        if models:
            self.stages[stage.id] = {question: learned[-1] for question, learned in models.items()}
        for number, fold in enumerate(self.folds):
            classifiers = {question: learned[fold] for question, learned in models.items()}
            judged = judge(proposals[number], classifiers)
            if accepted := [each.change for each in judged if each.accepted]:
                self.states[number] = stage.apply(self.states[number], accepted)

    def add_further_examples(
        self, stage: ChangeStage[C], examples: dict[Question, Examples]
    ) -> None:
        variants = list(map(stage.training_variant, self.states))
        if sum(map(len, variants)) < sum(map(len, self.states)):
            for question, its in self.label(stage, variants)[1].items():
                examples.setdefault(question, []).extend(its)
        if stage.shares_examples:
            for question, its in examples.items():
                its += self.shared_examples.get(question, [])
            self.shared_examples |= examples

    def label(
        self, stage: ChangeStage[C], states: Sequence[Sequence[Template]]
    ) -> tuple[list[list[Proposal[C]]], dict[Question, Examples]]:
        """A stage's proposals for each story, and the labelled examples of each question."""
        examples: dict[Question, Examples] = {}
        gained: Counter[Question] = Counter()

        def wanted(question: Question) -> bool:
            tries = len(examples.get(question, ()))
            is_promising = gained[question] * TRIAL_LENGTH >= FEWEST_GAINS * tries
            return stage.is_always_trained or tries < TRIAL_LENGTH or is_promising

        proposed = []
        for number, (case, state) in enumerate(zip(self.cases, states, strict=True)):
            proposals = list(stage.propose(self.discourses[number], state, wanted))
            proposed.append(proposals)
            gains = self.oracle.gains(case, stage, state, [change for _, _, change in proposals])
            for (question, features, _), gain in zip(proposals, gains, strict=True):
                examples.setdefault(question, []).append((number, Instance(features, gain)))
                gained[question] += gain > 0
        return proposed, {question: its for question, its in examples.items() if wanted(question)}

    def fit(self, examples: Examples) -> list[Gated]:
        """For each fold, a model trained on the other folds; and last, one trained on all."""
        examples = [(number, each) for number, each in examples if each.gain]
        fit = self.fitter(examples)
        return [
            fit([each for number, each in examples if self.folds[number] != fold])
            for fold in range(self.settings.folds + 1)
        ]

    def fit_if_better(self, examples: Examples, default: bool, margin: float) -> list[Gated]:
        """As `fit`, if out of fold the models beat always answering `default`; otherwise none.

        They must win by `margin` standard errors.
        """
        models = self.fit(examples)
        won = [
            -each.gain if default else each.gain
            for number, each in examples
            if models[self.folds[number]].accepts(each.features) != default
        ]
        return models if sum(won) > margin * sqrt(sum(gain**2 for gain in won)) else []

    def fitter(self, examples: Examples) -> Fit:
        if self.settings.learner == "id3":
            size, threshold = _pruning_and_threshold(examples)
            return lambda found: Gated(grow_tree(Table(found), size), threshold)
        closeness = self.settings.inverse_regularisation * self.oracle.closeness
        if self.raters:
            # The ratings carry nearly all the weight, and trees would only cost time.
            return lambda found: Gated(grow_linear(Table(found), RATED_CLOSENESS * closeness))
        return lambda found: Gated(grow_boosted(Table(found), closeness))


def _pruning_and_threshold(examples: Examples) -> tuple[int, float]:
    """By ten-fold cross-validation, as in the paper."""
    won = dict.fromkeys(product(NODE_SIZES, THRESHOLDS), 0.0)
    for fold in range(TREE_FOLDS):
        table = Table([each for number, each in examples if number % TREE_FOLDS != fold])
        for size in NODE_SIZES:
            tree = grow_tree(table, size)
            for number, (features, gain) in examples:
                if number % TREE_FOLDS == fold:
                    probability = tree.probability(features)
                    for threshold in THRESHOLDS:
                        won[size, threshold] += gain * (probability > threshold)
    return max(won, key=won.__getitem__)
