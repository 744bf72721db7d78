"""Training the ratings of stories and of contenders. Each is used out of fold by the next."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt

from merger.classifiers import Linear
from merger.contenders import Rated
from merger.training.cases import Case
from merger.training.labels import Instance
from merger.training.learners import Table, grow_linear
from merger.wrapup.features import Discourse
from merger.wrapup.roles import Lineup, MentionRater, Raters, story_features

STORY_FREEDOM = 0.03
ROLE_FREEDOM = 0.05


def train_roles(
    cases: Sequence[Case], discourses: Sequence[Discourse], folds: Sequence[int]
) -> Raters:
    """The models from all the stories. Each discourse is left with its out-of-fold ratings."""

    def fit(lessons: Sequence[Sequence[Instance]], freedom: float) -> tuple[Linear, list[Linear]]:
        """From each story's instances: a model of all, and for each story one without it."""
        table = Table([each for its in lessons for each in its])
        owners = [fold for fold, its in zip(folds, lessons, strict=True) for _ in its]
        by_fold = {
            k: grow_linear(table.rows([each != k for each in owners]), freedom) for k in {*folds}
        }
        return grow_linear(table, freedom), [by_fold[fold] for fold in folds]

    wholes = [
        Instance(
            story_features(discourse, case.workspace.own), 1 if case.score([]).possible else -1
        )
        for case, discourse in zip(cases, discourses, strict=True)
    ]
    of_story, raters = fit([[each] for each in wholes], STORY_FREEDOM)
    for discourse, rater, whole in zip(discourses, raters, wholes, strict=True):
        discourse.ratings.rate_story(rater.margin(whole.features))
    lineups = [Lineup(case.workspace.own, case.contenders) for case in cases]
    rated: list[list[Rated]] = [[] for _ in cases]
    of_mentions, of_contenders = {}, {}
    for role in dict.fromkeys(role for lineup in lineups for role in lineup.roles):
        # Some mentions of a winner say nothing of its role, so each counts for less.
        mentions = [
            [
                Instance(
                    mention.own.union(*mention.context),
                    case.verdict(each) / sqrt(len(each.mentions)),
                )
                for each in lineup.roles.get(role, ())
                for mention in each.mentions
            ]
            for case, lineup in zip(cases, lineups, strict=True)
        ]
        model, raters = fit(mentions, ROLE_FREEDOM)
        of_mentions[role] = MentionRater(model)
        described = [
            [*lineup.described(discourse, role, MentionRater(rater))]
            for lineup, discourse, rater in zip(lineups, discourses, raters, strict=True)
        ]
        lessons = [
            [Instance(features, case.verdict(each)) for each, _, features in its]
            for case, its in zip(cases, described, strict=True)
        ]
        of_contenders[role], raters = fit(lessons, ROLE_FREEDOM)
        for done, its, rater in zip(rated, described, raters, strict=True):
            done += [Rated(each, best, rater.margin(features)) for each, best, features in its]
    for discourse, done in zip(discourses, rated, strict=True):
        discourse.ratings.rate_contenders(done)
    return Raters(of_story, of_mentions, of_contenders)
