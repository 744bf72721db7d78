"""What each possible rule would extract from some keyed stories."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from attrs import evolve

from cascade.engine.collector import uncollected
from cascade.extraction.discourse.document import Document
from cascade.extraction.grammar import Grammar
from cascade.language.compiler import compile_grammar
from cascade.language.grammar_files import GrammarFiles
from cascade.language.parser import quoted
from cascade.learning.rules.contexts import CAPTURE, Context, contexts
from cascade.learning.rules.forms import CLASSES, FORMS
from cascade.learning.rules.lessons import Lesson, comparable
from cascade.learning.tagger.locating import occurrences
from cascade.text.spelling import single_spaced

MOST_CONTEXTS = 1500
MOST_WORDS = 4
"""Of a fill that recurs so often that it is worth listing."""
LISTED_SUPPORT = 3
_PROBE = "learning_probe"


Watch: TypeAlias = Callable[[str, Sequence[Lesson]], Iterator[Lesson]]
"""Gives the lessons back one by one, and reports the progress of the activity that it is told."""


class Option(NamedTuple):
    """A possible rule, for any slot."""

    context: Context
    tag: str
    form: str
    """The name of one of `FORMS`, or a quoted string."""


class Sighting(NamedTuple):
    sentence: str
    value: str


Found: TypeAlias = dict[tuple[int, str], Sighting]
"""By the number of the story, and the value as it is compared."""


def gather(
    files: GrammarFiles, plain: Grammar, lessons: Sequence[Lesson], support: int, watch: Watch
) -> dict[Option, Found]:
    """`files` are the domain's own, which may add words and phrases, and `plain` their grammar."""
    seen = Counter(
        each
        for lesson in watch("Finding the fills", lessons)
        for each in sorted({*_contexts_of(plain, lesson)})
    )
    tried = [context for context, count in seen.most_common(MOST_CONTEXTS) if count >= support]
    listed = {_listed(text): quoted(text) for text in _recurring(lessons)}
    probes = {f"{_PROBE}_{number}": each for number, each in enumerate([*tried, *listed])}
    grammar = with_text(files, "\n".join(_probe_grammar(probes, listed)))
    found: dict[Option, Found] = defaultdict(dict)
    for number, (story, _, _) in enumerate(watch("Trying contexts", lessons)):
        setting = grammar.read(story.text, story.date, story.title)
        document = setting.document
        for match in grammar.matches(setting):
            if context := probes.get(match.rule.name):
                start, end, _ = document.sentences[document.sentence_of(match.phrase)]
                sentence = single_spaced(setting.document.original[start:end])
                tags = {t for each in match.phrase.captured(CAPTURE) for t in each.symbol.tags}
                for form, fill in (f for made in grammar.act(setting, match) for f in made.walk()):
                    sighting = Sighting(sentence, str(fill.value))
                    for tag in filter(tags.__contains__, CLASSES) if tags else [""]:
                        option = Option(context, tag, listed.get(context, form))
                        found[option].setdefault((number, comparable(sighting.value)), sighting)
    return found


def with_text(files: GrammarFiles, text: str) -> Grammar:
    with uncollected():
        return compile_grammar(evolve(files, draft=text))[0]


def _contexts_of(grammar: Grammar, lesson: Lesson) -> Iterator[Context]:
    """Those of each phrase that holds a fill, or refers to one that does."""
    setting = grammar.read(lesson.story.text, lesson.story.date, lesson.story.title)
    document = setting.document
    filled = _filled(document, lesson)
    for sentence in range(len(document.sentences)):
        items = document.items(sentence)
        for at, item in enumerate(items):
            if CLASSES[0] in item.symbol.tags:
                places = (item, setting.anaphora.referent(item))
                if any(filled.find(1, each.start, each.end) >= 0 for each in places):
                    yield from contexts(document, items, at)


def _filled(document: Document, lesson: Lesson) -> bytearray:
    """A mark on each character that is in one of the key's strings."""
    marks = bytearray(len(document.original))
    for string in set[str]().union(*lesson.fills.values()):
        for start, end in occurrences(string, document.original):
            marks[start:end] = b"\1" * (end - start)
    return marks


def _recurring(lessons: Sequence[Lesson]) -> list[str]:
    """Fills in lower case that many stories have, such as "undisclosed"."""
    counts = Counter(
        text
        for _, fills, _ in lessons
        for text in {comparable(x) for strings in fills.values() for x in strings if x.islower()}
    )
    common = (text for text, count in counts.items() if count >= LISTED_SUPPORT)
    return sorted(text for text in common if 0 < len(text.split()) <= MOST_WORDS)


def _listed(text: str) -> Context:
    return Context(text.replace(" ", "_"), quoted(text))


def _probe_grammar(probes: Mapping[str, Context], listed: Mapping[Context, str]) -> Iterator[str]:
    yield f"import english\ntemplate {_PROBE}"
    yield from (f"    {form}: many text" for form in FORMS)
    every_form = ", ".join(f"{form} = {text.format(CAPTURE)}" for form, text in FORMS.items())
    yield "phase domain"
    for name, context in probes.items():
        fills = f"{next(iter(FORMS))} = {listed[context]}" if context in listed else every_form
        yield f"rule {name} {context.pattern.format(CLASSES[0])} => {_PROBE}({fills})"
