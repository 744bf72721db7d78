"""Train the classifier that gives a kind to the names that the rules cannot tell.

Train it again whenever general English's rules for names change. It prints its cross-validated
score on the training stories, by the measure of `benchmarks/worldwide.py`.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from attrs import evolve
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks import worldwide
from benchmarks.worldwide import Span
from cascade.engine.collector import uncollected
from cascade.extraction.discourse.document import Document
from cascade.extraction.discourse.name_features import NameContexts, features
from cascade.extraction.discourse.name_kinds import FORMAT, LABELS, OTHER, NameClassifier
from cascade.files.locations import NAME_KINDS_MODEL
from cascade.language.cache import load_grammar
from cascade.language.grammar_files import GENERAL_ENGLISH
from cascade.text import tags

PLACE_PART = re.compile(r"[^,\s][^,]*")
FOLDS = 4
FEWEST_STORIES = 2
"""A feature that is seen in fewer gets no weight."""
STRENGTH = 0.25
"""The inverse of the regularisation."""
SCALE = 100
"""Weights are stored as whole hundredths."""
LEAST_WEIGHT = 5
"""A feature whose weights are all smaller is left out."""

Weights = dict[str, list[int]]


class Example(NamedTuple):
    features: dict[str, float]
    labels: Counter[str]
    """What the key calls the group's mentions."""
    spans: list[tuple[int, int]]


class Story(NamedTuple):
    key: set[Span]
    response: set[Span]
    """By the rules alone."""
    examples: list[Example]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.name_kinds", description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of corpora: see CONTRIBUTING.md")
    parser.add_argument("--output", type=Path, default=NAME_KINDS_MODEL)
    parser.add_argument("--quick", action="store_true", help="do not cross-validate")
    options = parser.parse_args()
    with uncollected():
        stories = list(read(options.corpora / "worldwide" / "train.jsonl"))
        model = {"format": FORMAT, "labels": LABELS, "weights": fitted(stories)}
        options.output.write_text(json.dumps(model, separators=(",", ":")) + "\n", encoding="utf-8")
        if not options.quick:
            report(stories)


def read(path: Path) -> Iterator[Story]:
    analyser = load_grammar(GENERAL_ENGLISH).analyser
    classifier, rules_alone = analyser.name_classifier, evolve(analyser, name_classifier=None)
    assert classifier is not None
    for text, key in worldwide.stories(path):
        document = Document(rules_alone, text, with_headline=True)
        found = list(examples(document, classifier, text, key))
        yield Story(key, worldwide.response(document, text), found)


def examples(
    document: Document, classifier: NameClassifier, text: str, key: set[Span]
) -> Iterator[Example]:
    sentences = [document.preprocessed(n) for n in range(len(document.sentences))]
    groups, places = document.name_groups, worldwide.offsets(document, text)
    contexts = NameContexts(sentences, groups, document.text)
    known = key_labels(text, key)
    for group in classifier.doubtful(groups, document.text):
        own, around, share = contexts.bundles(group)
        amounts: dict[str, float] = {}
        for bundles, amount in ((own, 1.0), (around, share)):
            for feature in (feature for bundle in bundles for feature in features(bundle)):
                amounts[feature] = amounts.get(feature, 0) + amount
        names = [(name.part("name") or [name])[0] for name in group]
        spans = [
            worldwide.trimmed(text, places[name.start], places[name.end - 1] + 1, "")[:2]
            for name in names
        ]
        labels = Counter(known.get(span, OTHER) for span in spans)
        yield Example(amounts, labels, spans)


def key_labels(text: str, key: set[Span]) -> dict[tuple[int, int], str]:
    """The key makes one place of "Lima, Peru", where the grammar has two."""
    labels = {(start, end): label for start, end, label in key if label in LABELS}
    for (start, end), label in list(labels.items()):
        if label == tags.PLACE:
            labels |= {part.span(): label for part in PLACE_PART.finditer(text, start, end)}
    return labels


def fitted(stories: Sequence[Story]) -> Weights:
    """Multinomial logistic regression. A group counts by the square root of its mentions."""
    uses = Counter(
        feature
        for story in stories
        for feature in set().union(*(e.features for e in story.examples))
    )
    rows, labels, importance = [], [], []
    for example in (example for story in stories for example in story.examples):
        row = {name: n for name, n in example.features.items() if uses[name] >= FEWEST_STORIES}
        for label, count in example.labels.items():
            rows.append(row)
            labels.append(LABELS.index(label))
            importance.append(count / len(example.spans) ** 0.5)
    vectorizer = DictVectorizer()
    learner = LogisticRegression(C=STRENGTH, fit_intercept=False, tol=3e-4, max_iter=500)
    learner.fit(vectorizer.fit_transform(rows), labels, importance)
    table = np.rint(learner.coef_.T * SCALE).astype(int).tolist()
    return {
        feature: weights
        for feature, weights in zip(vectorizer.feature_names_, table, strict=True)
        if max(map(abs, weights)) >= LEAST_WEIGHT
    }


def relabelled(story: Story, weights: Weights) -> set[Span]:
    """The story's response, as a model would change it."""
    labels = {}
    for example in story.examples:
        known = [feature for feature in example.features if feature in weights]
        scores = np.dot(
            [example.features[each] for each in known], [weights[each] for each in known]
        )
        labels |= dict.fromkeys(example.spans, LABELS[scores.argmax()])
    kept = {span for span in story.response if span[:2] not in labels}
    return kept | {(*span, label) for span, label in labels.items()}


def report(stories: Sequence[Story]) -> None:
    before, after = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for fold in range(FOLDS):
        weights = fitted([story for n, story in enumerate(stories) if n % FOLDS != fold])
        for story in stories[fold::FOLDS]:
            before += worldwide.tally(story.key, story.response)
            after += worldwide.tally(story.key, relabelled(story, weights))
    for title, counts in (("By the rules alone", before), ("Cross-validated", after)):
        print(title, *worldwide.table(counts), sep="\n")


if __name__ == "__main__":
    main()
