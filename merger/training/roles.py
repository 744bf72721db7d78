"""Training the ratings of stories and of candidates. Each is used out of fold by the next."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt

from merger.policies.classifiers import Linear
from merger.policies.wrapup.features import Discourse
from merger.policies.wrapup.roles import CandidatePool, Rater, Raters, story_features
from merger.role_candidates import Rated
from merger.training.cases import Case, Instance
from merger.training.learners import Table, grow_linear

STORY_INVERSE_REGULARISATION = 0.03
ROLE_INVERSE_REGULARISATION = 0.05


def train_roles(
    cases: Sequence[Case], discourses: Sequence[Discourse], folds: Sequence[int]
) -> Raters:
    """The models from all the stories. Each discourse is left with its out-of-fold ratings."""

    def fit(
        examples: Sequence[Sequence[Instance]], inverse_regularisation: float
    ) -> tuple[Linear, list[Linear]]:
        """From each story's instances: a model of all, and for each story one without it."""
        table = Table([each for its in examples for each in its])
        owners = [fold for fold, its in zip(folds, examples, strict=True) for _ in its]
        by_fold = {
            k: grow_linear(table.rows([each != k for each in owners]), inverse_regularisation)
            for k in {*folds}
        }
        return grow_linear(table, inverse_regularisation), [by_fold[fold] for fold in folds]

    wholes = [
        Instance(
            story_features(discourse, case.workspace.own), 1 if case.score([]).possible else -1
        )
        for case, discourse in zip(cases, discourses, strict=True)
    ]
    of_story, raters = fit([[each] for each in wholes], STORY_INVERSE_REGULARISATION)
    for discourse, rater, whole in zip(discourses, raters, wholes, strict=True):
        discourse.ratings.rate_story(rater.margin(whole.features))
    pools = [CandidatePool(case.workspace.own, case.candidates) for case in cases]
    rated: list[list[Rated]] = [[] for _ in cases]
    of_mentions, of_candidates = {}, {}
    for role in dict.fromkeys(role for pool in pools for role in pool.roles):
        # Not every mention of a thing shows its role, so with many mentions each counts for less.
        mentions = [
            [
                Instance(mention.features, case.label(each) / sqrt(len(each.mentions)))
                for each in pool.roles.get(role, ())
                for mention in each.mentions
            ]
            for case, pool in zip(cases, pools, strict=True)
        ]
        model, raters = fit(mentions, ROLE_INVERSE_REGULARISATION)
        of_mentions[role] = Rater(model)
        described = [
            [*pool.described(discourse, role, Rater(rater))]
            for pool, discourse, rater in zip(pools, discourses, raters, strict=True)
        ]
        examples = [
            [Instance(frozenset[str]().union(*sets), case.label(each)) for each, _, sets in its]
            for case, its in zip(cases, described, strict=True)
        ]
        model, raters = fit(examples, ROLE_INVERSE_REGULARISATION)
        of_candidates[role] = Rater(model)
        for done, its, held_out in zip(rated, described, map(Rater, raters), strict=True):
            done += [Rated(each, best, held_out.odds(sets)) for each, best, sets in its]
    for discourse, done in zip(discourses, rated, strict=True):
        discourse.ratings.rate_candidates(done)
    return Raters(of_story, of_mentions, of_candidates)
