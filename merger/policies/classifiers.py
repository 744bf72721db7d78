"""Trained yes-or-no classifiers over sets of named features. They are plain data."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from math import exp, fsum
from typing import Any, NamedTuple, Protocol, TypeAlias

from attrs import frozen

Features: TypeAlias = Set[str]
MOST_REASONS = 6


class Classifier(Protocol):
    @property
    def is_constant(self) -> bool:
        """Whether no feature changes its answer."""

    def probability(self, features: Features) -> float: ...

    def reasons(self, features: Features) -> tuple[str, ...]:
        """The features that weighed most."""

    def lines(self) -> Iterator[str]:
        """The classifier, for a person to read."""

    def to_data(self) -> dict[str, Any]: ...


def logistic(x: float) -> float:
    return 1 / (1 + exp(-max(-500.0, x)))


def _weightiest(effects: Mapping[str, float]) -> list[tuple[str, float]]:
    return sorted(effects.items(), key=lambda each: (-abs(each[1]), each[0]))


def _reasons(effects: Mapping[str, float]) -> tuple[str, ...]:
    return tuple(f"{name} {w:+.2f}" for name, w in _weightiest(effects)[:MOST_REASONS])


@frozen
class Linear:
    """A maximum-entropy model with two outcomes."""

    bias: float
    weights: Mapping[str, float]

    @property
    def is_constant(self) -> bool:
        return not any(self.weights.values())

    def margin(self, features: Features) -> float:
        # An exact sum does not depend on the order of a set, which differs from run to run.
        return self.bias + fsum(filter(None, map(self.weights.get, features)))

    def probability(self, features: Features) -> float:
        return logistic(self.margin(features))

    def effects(self, features: Features) -> dict[str, float]:
        return {name: self.weights[name] for name in features if name in self.weights}

    def reasons(self, features: Features) -> tuple[str, ...]:
        return _reasons(self.effects(features))

    def lines(self) -> Iterator[str]:
        yield f"{self.bias:+8.3f}  (always)"
        yield from (f"{weight:+8.3f}  {name}" for name, weight in _weightiest(self.weights))

    def to_data(self) -> dict[str, Any]:
        return {"kind": "linear", "bias": self.bias, "weights": dict(self.weights)}


class TreeNode(NamedTuple):
    value: float
    feature: str = ""
    """Empty at a leaf."""
    yes: Any = None
    no: Any = None
    counts: tuple[int, ...] = ()
    """The positive and negative training instances that reached the node."""

    def path(self, features: Features) -> Iterator[tuple[str, TreeNode, TreeNode]]:
        """Each answer on the way to a leaf, with the nodes before and after it."""
        node = self
        while node.feature:
            holds = node.feature in features
            child = node.yes if holds else node.no
            yield node.feature if holds else f"not {node.feature}", node, child
            node = child

    def leaf(self, features: Features) -> float:
        value, feature, yes, no, _ = self
        while feature:
            value, feature, yes, no, _ = yes if feature in features else no
        return value

    def to_data(self) -> list[Any]:
        branches = [self.feature, self.yes.to_data(), self.no.to_data()] if self.feature else []
        return [self.value, list(self.counts), *branches]


def _node(data: Sequence[Any]) -> TreeNode:
    value, counts, *branches = data
    if not branches:
        return TreeNode(float(value), counts=tuple(counts))
    feature, yes, no = branches
    return TreeNode(float(value), str(feature), _node(yes), _node(no), tuple(counts))


@frozen
class Tree:
    """A classification tree. A node's value is its share of positives, by weight."""

    root: TreeNode

    @property
    def is_constant(self) -> bool:
        return not self.root.feature

    def probability(self, features: Features) -> float:
        return self.root.leaf(features)

    def reasons(self, features: Features) -> tuple[str, ...]:
        return tuple(answer for answer, _, _ in self.root.path(features))

    def lines(self) -> Iterator[str]:
        pending = [(self.root, "all", 0)]
        while pending:
            node, answer, depth = pending.pop()
            yield f"{'  ' * depth}{answer}: +{node.counts[0]} -{node.counts[1]} ({node.value:.2f})"
            if node.feature:
                pending.append((node.no, f"not {node.feature}", depth + 1))
                pending.append((node.yes, node.feature, depth + 1))

    def to_data(self) -> dict[str, Any]:
        return {"kind": "tree", "root": self.root.to_data()}


@frozen
class Boosted:
    """Small trees and a linear model, whose values add up to the log odds."""

    linear: Linear
    trees: Sequence[TreeNode]

    @property
    def is_constant(self) -> bool:
        return self.linear.is_constant and not any(tree.feature for tree in self.trees)

    def probability(self, features: Features) -> float:
        margin = self.linear.margin(features)
        # `TreeNode.leaf`, written out to save a call for each tree.
        for value, feature, yes, no, _ in self.trees:
            while feature:
                value, feature, yes, no, _ = yes if feature in features else no
            margin += value
        return logistic(margin)

    def reasons(self, features: Features) -> tuple[str, ...]:
        effects = self.linear.effects(features)
        for tree in self.trees:
            for answer, before, after in tree.path(features):
                effects[answer] = effects.get(answer, 0.0) + after.value - before.value
        return _reasons(effects)

    def lines(self) -> Iterator[str]:
        yield f"{len(self.trees)} boosted trees and {len(self.linear.weights)} weights, such as:"
        yield from list(self.linear.lines())[: 2 * MOST_REASONS]

    def to_data(self) -> dict[str, Any]:
        trees = [tree.to_data() for tree in self.trees]
        return {"kind": "boosted", "linear": self.linear.to_data(), "trees": trees}


def classifier_from(data: Mapping[str, Any]) -> Classifier:
    if data["kind"] == "tree":
        return Tree(_node(data["root"]))
    if data["kind"] == "boosted":
        return Boosted(linear_from(data["linear"]), [_node(tree) for tree in data["trees"]])
    return linear_from(data)


def linear_from(data: Mapping[str, Any]) -> Linear:
    weights = {str(name): float(weight) for name, weight in data["weights"].items()}
    return Linear(float(data["bias"]), weights)
