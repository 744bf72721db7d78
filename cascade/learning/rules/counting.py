"""Runs the finished rules on the stories, so that their counts are those of what is written."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cascade.extraction.grammar import Grammar
from cascade.learning.rules.lessons import Lesson, comparable
from cascade.learning.rules.writing import MOST_EXAMPLES, Draft, example_text
from cascade.text.spelling import single_spaced


class Count(NamedTuple):
    """One rule's fills. The same string counts once for each slot of each story."""

    right: int
    made: int
    examples: Sequence[str]
    """The best first."""


def count_rules(
    grammar: Grammar, drafts: Sequence[Draft], lessons: Iterable[Lesson]
) -> dict[str, Count]:
    """A fill is right if the story's key has its string in that slot of that type of event."""
    paths = {draft.name: draft.paths for draft in drafts if draft.paths}
    verdicts: dict[str, dict[tuple[int, str, str], bool]] = defaultdict(dict)
    examples: dict[str, set[tuple[int, int, int, str]]] = defaultdict(set)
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
                    examples[rule].add((*rank, example_text(sentence, gives)))
    return {
        rule: Count(
            sum(its.values()), len(its), [e[-1] for e in sorted(examples[rule])[:MOST_EXAMPLES]]
        )
        for rule, its in verdicts.items()
    }
