"""Runs the finished rules on the stories, so that their counts are those of what is written."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cascade.extraction.examples import check_example
from cascade.extraction.grammar import Example, Grammar
from cascade.learning.rules.lessons import Lesson, comparable
from cascade.learning.rules.writing import MOST_EXAMPLES, Draft, example_text
from cascade.text.spelling import single_spaced


class Count(NamedTuple):
    """One rule's fills. The same string counts once for each slot of each story."""

    right: int
    made: int
    example: str | None
    """The best of those that pass, as a grammar has it."""


def count_rules(
    grammar: Grammar, drafts: Sequence[Draft], lessons: Iterable[Lesson]
) -> dict[str, Count]:
    """A fill is right if the story's key has its string in that slot of that type of event."""
    paths = {draft.name: draft.paths for draft in drafts if draft.paths}
    verdicts: dict[str, dict[tuple[int, str, str], bool]] = defaultdict(dict)
    examples: dict[str, dict[tuple[int, int, int, str], Example]] = defaultdict(dict)
    for number, lesson in enumerate(lessons):
        setting = grammar.read(lesson.story.text, lesson.story.date, lesson.story.title)
        document = setting.document
        wanted = {path: lesson.wanted(path) for path in lesson.fills}
        for match in grammar.matches(setting):
            rule = match.rule.name
            for made in grammar.act(setting, match) if rule in paths else ():
                gives, wrong = [], 0
                for slot, fill in made.leaves():
                    if (path := f"{made.type}.{slot}".lower()) in paths[rule]:
                        value = comparable(str(fill.value))
                        is_right = value in wanted.get(path, ())
                        verdicts[rule][number, path, value] = is_right
                        gives += [(slot, str(fill.value))] if is_right else []
                        wrong += not is_right
                if gives:
                    start, end, _ = document.sentences[document.sentence_of(match.phrase)]
                    sentence = single_spaced(document.original[start:end])
                    rank = wrong, -min(len(gives), 2), len(sentence)
                    example = Example(rule, sentence, grammar.places[rule], gives=tuple(gives))
                    examples[rule][(*rank, example_text(sentence, gives))] = example

    def best_example(rule: str) -> str | None:
        ranked = sorted(examples[rule])[:MOST_EXAMPLES]
        return first_passing(grammar, ((each[-1], examples[rule][each]) for each in ranked))

    return {
        rule: Count(sum(its.values()), len(its), best_example(rule))
        for rule, its in verdicts.items()
    }


def first_passing(grammar: Grammar, examples: Iterable[tuple[str, Example]]) -> str | None:
    """A sentence can read differently without its story, so each example is tried by itself."""
    return next((text for text, example in examples if not check_example(grammar, example)), None)
