"""Train the classifiers that restore letter case, on news in ordinary case."""

import argparse
import json
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from cascade.files.locations import CASE_MODEL
from cascade.formats import read_stories
from cascade.language.cache import load_grammar
from cascade.language.grammar_files import GENERAL_ENGLISH
from cascade.text import case_features as features
from cascade.text.lexicon import Lexicon
from cascade.text.sentences import sentences
from cascade.text.spelling import fold, plain

FUNCTION_WORDS = ("determiner", "pronoun", "preposition", "auxiliary", "modal")
LANDMARKS = ("Designator", "Honorific", *FUNCTION_WORDS, "Speech", "Title")
ROLES = (
    *(*LANDMARKS, "conjunction", "Month", "Weekday", "Nationality", "OrganizationWord"),
    *("GivenName", "Place", "unknown", "Surname", "Person", "cardinal", "mostly_verb"),
    *("mostly_adverb", "participle", "gerund", "mostly_adjective", "plural", "noun", "verb"),
    *("adjective", "adverb"),
)
PARTS = (
    *("unknown", *FUNCTION_WORDS, "conjunction", "mostly_adverb", "past", "gerund", "mostly_verb"),
    *("mostly_adjective", "plural", "noun", "present", "verb"),
)
FIRST = """
    word-2, word-1, word+0, word+1, word+2, roles-1, roles+0, roles+1, ending+0, gap+0,
    rate+0 part+0, rate+0 roles+0, gap+0 word-1, gap+1 word+1, gap+0 word+0, word-1 word+0,
    word+0 word+1, word-1 role+0, role+0 word+1, role-1 word+0, word+0 role+1, word-1 rate+0,
    rate+0 word+1, role-1 gap+0 role+0, role+0 gap+1 role+1, gap+1 gap+2 role+2,
    word-2 word-1 gap+0, rate-1 gap+0 rate+0, rate+0 gap+1 rate+1, rate-2 rate-1, rate+1 rate+2,
    part-1 gap+0 part+0 gap+1 part+1, role-2 role-1 gap+0, gap+1 role+1 role+2,
    role-1 gap+0 gap+1 role+1, role-1 rate-1 gap+0, behind+0 ahead+0, behind+0 part+0,
    ahead+0 part+0, ahead+0 rate+0, role-1 gap+0 part+0, part+0 gap+1 role+1"""
SECOND = """
    word+0, odds+0 gap+0, odds+0 elsewhere+0, odds+0 with_last+0, odds+0 with_next+0,
    role+0 elsewhere+0, gap-1 odds-1 gap+0 odds+0, odds+0 gap+1 odds+1, odds-1 gap+0 gap+1 odds+1,
    role+0 gap+1 odds+1, odds-1 gap+0 role+0, gap+1 odds+1 gap+2 odds+2, odds-2 gap-1 odds-1 gap+0,
    elsewhere-1 gap+0 odds+0, odds+0 gap+1 elsewhere+1, role-1 odds-1 gap+0, gap+1 role+1 odds+1,
    ahead+0 odds+1, behind+0 odds+0, highest+0 odds+0, highest+0 part+0, word+1 odds+1,
    word-1 odds-1, highest+0 word-1, highest+0 word+1"""
ACRONYMS = """
    word+0, roles+0, ending+0, sounds+0, gap+0 gap+1, word-1, word+1, role-1 gap+0, gap+1 role+1"""
FOLDS = 4
FEWEST_USES = 5
PENALTY = 3.0
BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "(", "-RCB-": ")", "\\/": "/"}

Split = list[list[str]]
"""A story's sentences, as `WORD` splits them."""


class Text(NamedTuple):
    columns: features.Columns
    words: list[str]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.case_model", description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of corpora: see CONTRIBUTING.md")
    parser.add_argument("--output", type=Path, default=CASE_MODEL)
    options = parser.parse_args()
    model = trained(list(news(options.corpora)))
    options.output.write_text(json.dumps(model, separators=(",", ":")) + "\n", encoding="utf-8")


def news(corpora: Path) -> Iterator[str]:
    for number, story in enumerate(read_stories(corpora / "reuters" / "newswire.jsonl")):
        # Reuters alone puts "said it" between a company and its verb.
        text = re.sub(r"\ssaid\sit(?:\shas)?(?=\s)", "", story.text) if number % 2 else story.text
        # Tables of figures are not prose.
        if text.count(" the ") > len(text) / 400 and sum(map(str.isupper, text)) < len(text) / 8:
            yield text
    rows = (corpora / "conll2000" / "train.txt").read_text("ascii").strip().split("\n\n")
    for at in range(0, len(rows), 15):
        text = " ".join(line.split()[0] for row in rows[at : at + 15] for line in row.splitlines())
        for code, mark in BRACKETS.items():
            text = text.replace(code, mark)
        yield re.sub(r" (?=[,.;:?!%)']|n't)|(?<=[(`$]) ", "", text)
    for name in ("succession/modern.jsonl", "microelectronics/train.jsonl"):
        yield from (story.text for story in read_stories(corpora / name))


def trained(stories: Sequence[str]) -> dict[str, object]:
    """Whatever a classifier is given comes from other stories, as it will in use."""
    lexicon = load_grammar(GENERAL_ENGLISH).analyser.tokenizer.lexicon
    splits = [split(plain(story), lexicon) for story in stories]
    texts = []
    for part in range(FOLDS):
        others = [each for n, each in enumerate(splits) if n % FOLDS != part]
        describer = features.Describer(lexicon, vocabulary(others))
        for each in splits[part::FOLDS]:
            texts.append(Text(describer.columns(each), [w for parts in each for w in parts[1::2]]))
    halves = texts[0::2], texts[1::2]
    for half, other in (halves, halves[::-1]):
        first = capitals(other, FIRST)
        for columns, _ in half:
            columns |= features.pooled(columns, features.odds(columns, first))
    words = [word for text in texts for word in text.words]
    names = [word[0].isupper() and len(word) > 1 for word in words]
    return {
        "vocabulary": vocabulary(splits)._asdict(),
        "first": capitals(texts, FIRST),
        "second": capitals(texts, SECOND),
        "acronyms": fitted(texts, ACRONYMS, list(map(str.isupper, words)), names),
    }


def split(text: str, lexicon: Lexicon) -> Split:
    each = (features.WORD.split(text[start:end]) for start, end, _ in sentences(text, lexicon))
    return [parts for parts in each if len(parts) > 1]


def vocabulary(splits: Sequence[Split]) -> features.Vocabulary:
    uses, capital = Counter[str](), Counter[str]()
    for story in splits:
        inner = sorted({word for parts in story for word in parts[3::2]})
        uses.update(map(fold, inner))
        capital.update(fold(word) for word in inner if word[0].isupper())
    rates = {
        word: str(
            max(-5, min(3, round(math.log((capital[word] + 0.5) / (n - capital[word] + 0.5)))))
        )
        for word, n in uses.items()
        if n >= FEWEST_USES
    }
    return features.Vocabulary(ROLES, PARTS, LANDMARKS, rates)


def capitals(texts: Sequence[Text], asked: str) -> features.Weights:
    labels = [word[0].isupper() for text in texts for word in text.words]
    inner = [gap != features.OPENING for text in texts for gap in text.columns["gap"]]
    return fitted(texts, asked, labels, inner)


def fitted(
    texts: Sequence[Text], asked: str, labels: Sequence[bool], chosen: Sequence[bool]
) -> features.Weights:
    """Logistic regression on the chosen words, with a penalty that leaves most values no weight."""
    weights: dict[str, dict[str, float]] = {feature.strip(): {} for feature in asked.split(",")}
    names = [("", "")]  # The column of the rare values, which is left empty.
    cells = []
    for feature in weights:
        each = (features.values(text.columns, feature) for text in texts)
        seen = list(compress(chain.from_iterable(each), chosen))
        common = [value for value, uses in Counter(seen).items() if uses >= FEWEST_USES]
        numbers = {value: n for n, value in enumerate(common, len(names))}
        names += [(feature, value) for value in common]
        cells.append(np.array([numbers.get(value, 0) for value in seen], dtype=np.int32))
    table = np.column_stack(cells)
    rows = np.arange(0, table.size + 1, len(weights), dtype=np.int32)
    matrix = csr_matrix(((table.ravel() > 0) * 1.0, table.ravel(), rows), (len(table), len(names)))
    matrix.eliminate_zeros()
    learner = LogisticRegression(
        C=1 / PENALTY, l1_ratio=1, solver="liblinear", fit_intercept=False, tol=1e-3, random_state=0
    )
    learner.fit(matrix, list(compress(labels, chosen)))
    for (feature, value), weight in zip(names, learner.coef_[0].round(2).tolist(), strict=True):
        if weight:
            weights[feature][value] = weight
    return weights


if __name__ == "__main__":
    main()
