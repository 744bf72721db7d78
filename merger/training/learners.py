"""Fitting classifiers to weighted instances."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from copy import copy
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from merger.policies.classifiers import Boosted, Linear, Tree, TreeNode
from merger.training.cases import INVERSE_REGULARISATION, Instance

DIGITS = 4
RAREST = 3
MOST_FEATURES = 80
LEAST_GAIN = 2.0
"""In log likelihood, for a feature to enter the maximum-entropy model."""
ROWS_PER_EXTRA_FEATURE = 4000
"""A large table is slow to refit, so it takes several features at a time."""
DEEPEST = 40
ROUNDS = 60
TREE_SHARE = 0.3
BOOSTING = {
    "objective": "binary",
    "learning_rate": 0.08,
    "num_leaves": 6,
    "min_data_in_leaf": 10,
    "lambda_l2": 10,
    "feature_fraction": 0.3,
    "deterministic": True,
    "force_row_wise": True,
    "num_threads": 1,
    "verbosity": -1,
}
SMALLEST_WEIGHT = 0.003


class Table:
    """Instances as arrays, less those whose answer makes no difference."""

    def __init__(self, instances: Sequence[Instance], cost: float = 1.0) -> None:
        rows = [each for each in instances if each.gain]
        seen = Counter(name for each in rows for name in each.features)
        self.names = sorted(name for name, count in seen.items() if count >= RAREST) or [""]
        columns = {name: column for column, name in enumerate(self.names)}
        cells = [sorted(columns[n] for n in each.features if n in columns) for each in rows]
        flat = np.array([column for row in cells for column in row], dtype=np.int32)
        starts = np.cumsum([0, *map(len, cells)], dtype=np.int32)
        self.x = csr_matrix((np.ones(len(flat)), flat, starts), (len(rows), len(self.names)))
        gains = np.array([each.gain for each in rows])
        self.y = gains > 0
        weights = np.abs(gains) * np.where(self.y, cost, 1)
        self.weights = weights / weights.mean() if rows else weights

    def rows(self, kept: Sequence[bool]) -> Table:
        part, mask = copy(self), np.array(kept, dtype=bool)
        part.x, part.y, part.weights = self.x[mask], self.y[mask], self.weights[mask]
        return part

    @property
    def is_mixed(self) -> bool:
        return bool(self.y.any() and not self.y.all())

    @property
    def prior(self) -> Linear:
        """The model that looks at no feature."""
        odds = (self.weights[self.y].sum() + 0.5) / (self.weights[~self.y].sum() + 0.5)
        return Linear(round(float(np.log(odds)), DIGITS), {})

    def regression(
        self, columns: Sequence[int], inverse_regularisation: float
    ) -> tuple[Linear, Any]:
        """A regularised linear model over some columns, and its log odds for each row."""
        x = self.x[:, columns]
        # Scaling the weights does what `C` does, which not every scikit-learn has.
        model = LogisticRegression(max_iter=300).fit(
            x, self.y, inverse_regularisation * self.weights
        )
        rounded = (round(float(weight), DIGITS) for weight in model.coef_[0])
        weights = {self.names[c]: w for c, w in zip(columns, rounded, strict=True)}
        bias = round(float(model.intercept_[0]), DIGITS)
        return Linear(bias, weights), model.decision_function(x)


def grow_tree(table: Table, smallest_node: int) -> Tree:
    """Splits by entropy, and makes no node of fewer than `smallest_node` instances."""
    if not table.is_mixed:
        counts = int(table.y.sum()), int((~table.y).sum())
        return Tree(TreeNode(round(table.prior.probability(frozenset()), DIGITS), counts=counts))
    model = DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=smallest_node, max_depth=DEEPEST, random_state=0
    ).fit(table.x, table.y, table.weights)
    tree, reached = model.tree_, model.decision_path(table.x).T
    positives = reached @ table.y.astype(int)

    def node(at: int) -> TreeNode:
        value = round(float(tree.value[at][0][1] / tree.value[at].sum()), DIGITS)
        counts = int(positives[at]), int(tree.n_node_samples[at] - positives[at])
        if tree.children_left[at] < 0:
            return TreeNode(value, counts=counts)
        yes, no = node(tree.children_right[at]), node(tree.children_left[at])
        return TreeNode(value, table.names[tree.feature[at]], yes, no, counts)

    return Tree(node(0))


def grow_maxent(table: Table, inverse_regularisation: float = INVERSE_REGULARISATION) -> Linear:
    """Adds the feature with the greatest approximate gain, refits, and goes on while it pays."""
    model = table.prior
    margins = np.full(len(table.y), model.bias)
    chosen: list[int] = []
    while table.is_mixed and len(chosen) < MOST_FEATURES:
        p = 1 / (1 + np.exp(-margins))
        slope = table.x.T @ (table.weights * (table.y - p))
        spread = table.weights * p * (1 - p)
        curvature = table.x.T @ spread
        # The constant is refitted too, so a feature gains only by how it differs from it.
        gains = slope**2 / (2 * (curvature - curvature**2 / spread.sum() + 1))
        gains[chosen] = 0
        if gains.max() < LEAST_GAIN:
            break
        best = np.argsort(-gains, kind="stable")[: 1 + len(table.y) // ROWS_PER_EXTRA_FEATURE]
        chosen += [int(column) for column in best if gains[column] >= LEAST_GAIN]
        model, margins = table.regression(chosen, inverse_regularisation)
    return model


def grow_linear(table: Table, inverse_regularisation: float, share: float = 1.0) -> Linear:
    """A model of all the features, less the slightest, with its weights scaled by `share`."""
    if not table.is_mixed:
        return table.prior
    whole, _ = table.regression(range(len(table.names)), inverse_regularisation)
    weights = {
        n: round(w * share, DIGITS) for n, w in whole.weights.items() if abs(w) > SMALLEST_WEIGHT
    }
    return Linear(round(whole.bias * share, DIGITS), weights)


def grow_boosted(table: Table, inverse_regularisation: float) -> Boosted | Linear:
    """A blend of boosted trees, which find combinations, and a linear model of all features."""
    if not table.is_mixed:
        return table.prior
    import lightgbm  # No other learner needs it.

    data = lightgbm.Dataset(table.x, table.y, weight=table.weights)
    booster = lightgbm.train(BOOSTING, data, ROUNDS)

    def node(dump: dict[str, Any]) -> TreeNode:
        if "split_feature" not in dump:
            return TreeNode(round(dump["leaf_value"] * TREE_SHARE, DIGITS))
        value = round(dump["internal_value"] * TREE_SHARE, DIGITS)
        name = table.names[dump["split_feature"]]
        return TreeNode(value, name, node(dump["right_child"]), node(dump["left_child"]))

    trees = [node(each["tree_structure"]) for each in booster.dump_model()["tree_info"]]
    return Boosted(grow_linear(table, inverse_regularisation, 1 - TREE_SHARE), trees)
