"""From a schema and keyed stories to a grammar file."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from attrs import frozen

from cascade.errors import InputError
from cascade.extraction.grammar import Grammar
from cascade.formats.keys.annotated import AnnotatedStory
from cascade.language.grammar_files import GrammarFiles
from cascade.learning.rules.anchored import AnchoredLearner
from cascade.learning.rules.counting import count_rules, first_passing
from cascade.learning.rules.evidence import Watch, gather, with_text
from cascade.learning.rules.forms import NAMED
from cascade.learning.rules.lessons import Lesson, lessons_of
from cascade.learning.rules.routes import Route, routes
from cascade.learning.rules.selection import select
from cascade.learning.rules.writing import Draft, Names, grammar_text, slot_drafts
from cascade.scoring.keyed import Keyed
from cascade.text.plurals import counted

MANY_STORIES = 100
"""With this many, a rule that is right only twice is mostly chance."""


class ProposedRule(NamedTuple):
    name: str
    topic: str
    right: int
    made: int


@frozen
class ProposedRules:
    drafts: Sequence[Draft] = ()
    preamble: Sequence[str] = (
        "# Learned from keyed stories, which gave no rules.",
        "import english",
    )
    proposals: Sequence[ProposedRule] = ()
    warnings: Sequence[str] = ()

    def text(self, *, candidates: bool) -> str:
        """A grammar file."""
        return grammar_text(self.drafts, self.preamble, candidates=candidates)

    def lines(self) -> Iterator[str]:
        for topic in dict.fromkeys(each.topic for each in self.proposals):
            its = [each for each in self.proposals if each.topic == topic]
            best = max(its, key=lambda each: each.right)
            yield (
                f"For {topic}: {counted(len(its), 'rule')}, such as "
                f"{best.name} ({best.right} of {best.made} right)"
            )


def propose_rules(
    files: GrammarFiles,
    keyed: Keyed,
    annotated: Sequence[AnnotatedStory],
    support: int | None,
    precision: float,
    progress: Callable[[str, float], object],
) -> ProposedRules:
    """Rules to add to `files`. They are anchored on triggers, for the types that have them."""
    support = support or (2 if len(keyed.stories) < MANY_STORIES else 3)
    own = with_text(files, "import english")
    ways = routes(own.schema, own.views.keys())
    lessons = lessons_of(keyed, annotated, ways.keys())
    ways = {path: way for path, way in ways.items() if any(e.fills.get(path) for e in lessons)}
    if not ways:
        raise InputError("The keys fill none of the schema's slots of text.")
    triggered = {event.type for lesson in lessons for event in lesson.events if event.triggers}
    anchored = {
        p: way for p, way in ways.items() if len(way) == 1 and way[0].type.name in triggered
    }
    others = {path: way for path, way in ways.items() if path not in anchored}
    # Each kind of rule reads the stories twice, and then all the rules are counted.
    watch = _watcher(progress, passes=2 * bool(anchored) + 2 * bool(others) + 1)
    names = Names(own.places.keys())
    drafts: list[Draft] = []
    if anchored:
        learner = AnchoredLearner(lessons, anchored, support, precision)
        drafts += learner.drafts(files, own, names, watch)
    if others:
        options = gather(files, own, _only(lessons, others), support, watch)
        # An entity describes itself, so a rule can only say which phrase it is.
        whole = {option: found for option, found in options.items() if option.form == NAMED}
        for path, way in others.items():
            usable = whole if way[-1].type.entity else options
            drafts += slot_drafts([*select(path, usable, lessons, support, precision)], way, names)
    if not drafts:
        raise InputError(
            f"No context holds {support} fills of one slot. Key more stories, or lower --support."
        )
    tops = dict.fromkeys(way[0].type.name for way in ways.values())
    stories = counted(len(lessons), "keyed story", "keyed stories")
    preamble = [
        f"# Learned from {stories}, on which the counts were taken.",
        "import english",
        *(f"view t: {top} => t" for top in tops if own.views and top not in own.views),
    ]
    grammar = with_text(files, grammar_text(drafts, preamble, candidates=False))
    drafts, proposals = _counted(grammar, drafts, lessons, watch)
    filled = {path for each in drafts for path in each.paths}
    barren = ", ".join(path for path in ways if path not in filled)
    warnings = [f"warning: no rule was found for {barren}."] if barren else []
    return ProposedRules(drafts, preamble, proposals, warnings)


def _watcher(progress: Callable[[str, float], object], passes: int) -> Watch:
    done = 0.0

    def watch(activity: str, lessons: Sequence[Lesson]) -> Iterator[Lesson]:
        nonlocal done
        for lesson in lessons:
            progress(activity, done)
            yield lesson
            done += 1 / (passes * len(lessons))

    return watch


def _only(lessons: Sequence[Lesson], ways: Mapping[str, Route]) -> list[Lesson]:
    return [
        each._replace(fills={path: its for path, its in each.fills.items() if path in ways})
        for each in lessons
    ]


def _counted(
    grammar: Grammar, drafts: Sequence[Draft], lessons: Sequence[Lesson], watch: Watch
) -> tuple[list[Draft], list[ProposedRule]]:
    """The drafts, each rule with its count, and each rule and role with at most one example."""
    counts = count_rules(grammar, drafts, watch("Counting the rules' fills", lessons))
    finished, proposals = [], []
    for draft in drafts:
        if draft.paths:
            right, made, example = counts.get(draft.name, (0, 0, None))
            proposals.append(ProposedRule(draft.name, draft.topic, right, made))
            comment = f"# {right} of {made} right."
        else:
            its = (each for each in grammar.examples if each.rule == draft.name)
            example = first_passing(grammar, zip(draft.examples, its, strict=True))
            comment = draft.comment
        finished.append(draft._replace(comment=comment, examples=[example] if example else []))
    return finished, proposals
