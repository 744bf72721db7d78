"""Training Wrap-Up. Each stage learns from what the earlier ones make of stories out of fold."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from math import sqrt
from typing import TypeAlias

from merger.policies.incremental import Baseline, Gated, merge_in_order
from merger.policies.wrapup.features import Discourse
from merger.policies.wrapup.links import Links, Orphans, level_of
from merger.policies.wrapup.policy import MENTIONS, MERGE, RATING, ROLES, WrapUp, later_stages
from merger.policies.wrapup.roles import Raters
from merger.policies.wrapup.stages import Change, Stage, weigh
from merger.tally import Tally
from merger.template import Template
from merger.training.cases import Case, Settings, Trained
from merger.training.labels import Instance
from merger.training.learners import Table, grow_boosted, grow_linear, grow_tree
from merger.training.roles import train_roles
from merger.training.teachers import teacher_for
from merger.workspace import Workspace

Examples: TypeAlias = list[tuple[int, Instance]]
"""Instances, each with the number of its story."""
Fit: TypeAlias = Callable[[Sequence[Instance]], Gated]

LEARNERS = ("boosted", "id3")
NODE_SIZES = (2, 6, 20, 60)
THRESHOLDS = (0.5, 0.6, 0.4, 0.7, 0.3)
TREE_FOLDS = 10
STRICT = 1.5
"""The caution for merges, whose effects compound, in standard errors."""
RATED = 1.5
"""How much more closely labels are fitted where ratings have replaced the many word features."""
PROBE = 200
"""A change that has never paid in this many tries is tried no more."""


def train_wrapup(cases: Sequence[Case], settings: Settings) -> Trained:
    return _Trainer(cases, settings).train()


class _Trainer:
    def __init__(self, cases: Sequence[Case], settings: Settings) -> None:
        self.folds = settings.fold_of(cases)
        self.cases = cases
        self.settings = settings
        self.schema = cases[0].workspace.schema
        self.teacher = teacher_for(cases)
        self.discourses = [Discourse(self.schema, case.workspace.text) for case in cases]
        self.states: list[Sequence[Template]] = [case.workspace.own for case in cases]
        self.stages: dict[str, dict[str, Gated]] = {}
        self.raters: Raters | None = None
        self.links: dict[str, Examples] = {}

    def train(self) -> Trained:
        if any(case.candidates for case in self.cases):
            self.settings.progress(f"Training the {ROLES}")
            self.raters = train_roles(self.cases, self.discourses, self.folds)
        else:
            self.train_rating()
        self.train_stage(MENTIONS)
        merged = (Baseline().merge(self.schema, *each).templates for each in self.with_texts())
        scores = [(MENTIONS.name, [c.score(m) for c, m in zip(self.cases, merged, strict=True)])]
        self.train_merge()
        scores.append((MERGE, self.scores()))
        for stage in later_stages(self.schema):
            if self.teacher.teaches(stage):
                self.train_stage(stage)
                if stage.name in self.stages:
                    scores.append((stage.name, self.scores()))
        return Trained(
            WrapUp(self.stages, self.raters), scores[-1][1], stages=scores, templates=self.states
        )

    def with_texts(self) -> list[tuple[Sequence[Template], str]]:
        return [
            (state, discourse.text)
            for state, discourse in zip(self.states, self.discourses, strict=True)
        ]

    def scores(self) -> list[Tally]:
        return [case.score(state) for case, state in zip(self.cases, self.states, strict=True)]

    def train_rating(self) -> None:
        """Single mentions are many and have clean labels, where merged templates have neither."""
        self.settings.progress(f"Training the {RATING}")
        mentions = [
            [
                Instance(discourse.of_template(state, at), self.teacher.rating(case, mention))
                for at, mention in enumerate(state)
            ]
            for case, discourse, state in zip(self.cases, self.discourses, self.states, strict=True)
        ]
        examples = [(number, each) for number, its in enumerate(mentions) for each in its]
        if learned := self.learn(examples, sum(each.gain for _, each in examples) > 0, 0):
            self.stages[RATING] = {RATING: learned[-1]}
            for discourse, state, its, fold in zip(
                self.discourses, self.states, mentions, self.folds, strict=True
            ):
                discourse.ratings.rate_mentions(
                    state, [learned[fold].classifier.probability(each.features) for each in its]
                )

    def train_merge(self) -> None:
        self.settings.progress(f"Training the {MERGE}")
        workspaces = [Workspace(self.schema, *each) for each in self.with_texts()]
        examples = [
            (number, instance)
            for number, workspace in enumerate(workspaces)
            for instance in self.teacher.merges(self.cases[number], workspace)
        ]
        # Merging is what happens anyway, so a classifier has to do better than always merging.
        learned = self.learn(examples, True, STRICT)
        if learned:
            self.stages[MERGE] = {MERGE: learned[-1]}
        self.states = [
            workspace.of(
                merge_in_order(workspace, learned[fold].gate(workspace) if learned else None)
            )
            for workspace, fold in zip(workspaces, self.folds, strict=True)
        ]

    def add_to_scarce(self, stage: Stage, examples: dict[str, Examples]) -> None:
        if isinstance(stage, Orphans):
            # Real orphans are few, so it also learns from the story with its parents taken away.
            bereft = [
                [t for t in s if level_of(self.schema, t.type) < stage.level] for s in self.states
            ]
            if sum(map(len, bereft)) < sum(map(len, self.states)):
                for name, its in self.propose(stage, bereft)[1].items():
                    examples.setdefault(name, []).extend(its)
        if isinstance(stage, Links):
            # Inferred parents are few, so they also learn from the links of the others.
            for name, its in examples.items():
                its += self.links.get(name, [])
            self.links |= examples

    def train_stage(self, stage: Stage) -> None:
        self.settings.progress(f"Training the {stage.name}")
        changes, examples = self.propose(stage, self.states)
        self.add_to_scarce(stage, examples)
        caution, threshold = self.teacher.caution(stage), self.teacher.threshold(stage)
        models = {
            name: [Gated(each.classifier, threshold or each.threshold) for each in learned]
            for name, its in examples.items()
            if (learned := self.fit(its) if caution is None else self.learn(its, False, caution))
        }
        if models:
            self.stages[stage.name] = {name: learned[-1] for name, learned in models.items()}
        for number, fold in enumerate(self.folds):
            deciders = {name: learned[fold] for name, learned in models.items()}
            if made := [each.change for each in weigh(changes[number], deciders) if each.accepted]:
                self.states[number] = stage.apply(self.states[number], made)

    def propose(
        self, stage: Stage, states: Sequence[Sequence[Template]]
    ) -> tuple[list[list[Change]], dict[str, Examples]]:
        examples: dict[str, Examples] = {}
        paid: Counter[str] = Counter()

        def wanted(name: str) -> bool:
            tries = len(examples.get(name, ()))
            return stage is MENTIONS or tries < PROBE or paid[name] * PROBE >= 4 * tries

        proposed = []
        for number, (case, state) in enumerate(zip(self.cases, states, strict=True)):
            changes = list(stage.changes(self.discourses[number], state, wanted))
            proposed.append(changes)
            gains = self.teacher.gains(case, stage, state, changes)
            for change, gain in zip(changes, gains, strict=True):
                examples.setdefault(change.name, []).append(
                    (number, Instance(change.features, gain))
                )
                paid[change.name] += gain > 0
        return proposed, {name: its for name, its in examples.items() if wanted(name)}

    def fit(self, examples: Examples) -> list[Gated]:
        """A model for each fold, and one from all."""
        examples = [(number, each) for number, each in examples if each.gain]
        fit = self.fitter(examples)
        return [
            fit([each for number, each in examples if self.folds[number] != fold])
            for fold in range(self.settings.folds + 1)
        ]

    def learn(self, examples: Examples, usual: bool, caution: float) -> list[Gated]:
        """As `fit`, or no models if they do no better than `usual` out of fold."""
        models = self.fit(examples)
        won = [
            -each.gain if usual else each.gain
            for number, each in examples
            if models[self.folds[number]].accepts(each.features) != usual
        ]
        return models if sum(won) > caution * sqrt(sum(gain**2 for gain in won)) else []

    def fitter(self, examples: Examples) -> Fit:
        if self.settings.learner == "id3":
            size, threshold = _pruning_and_threshold(examples)
            return lambda found: Gated(grow_tree(Table(found), size), threshold)
        inverse_regularisation = (
            self.settings.inverse_regularisation * self.teacher.inverse_regularisation
        )
        if self.raters:
            # The ratings carry nearly all the weight, and trees would only cost time.
            return lambda found: Gated(grow_linear(Table(found), RATED * inverse_regularisation))
        return lambda found: Gated(grow_boosted(Table(found), inverse_regularisation))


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
