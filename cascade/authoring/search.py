"""An ad-hoc pattern, run over stories as a rule of some phase would be."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from attrs import evolve, frozen

from cascade.engine.anchors import Anchor
from cascade.engine.clauses import ClausePhase
from cascade.engine.items import Item
from cascade.engine.pattern import MARK
from cascade.engine.phrases import PhrasePhase, PhraseRule, apply_all
from cascade.errors import GrammarError, InputError, Place, suggestion
from cascade.extraction.discourse.annotation import Annotator
from cascade.extraction.discourse.document import Document
from cascade.extraction.triggers import Branch, Triggers
from cascade.language.building import build_analyser, requirements_of
from cascade.language.declarations import declare, learned_pattern
from cascade.language.domain import grammar_files, load_domain
from cascade.language.grammar_files import GENERAL_ENGLISH, GrammarFiles
from cascade.language.namespaces import separate_names
from cascade.language.nodes import Node, Problems, body_of, name_and_pattern
from cascade.language.parser import parse
from cascade.language.phrase_rules import PhraseRules, resolve_phrase_rules
from cascade.language.sources import ANNOTATE, DOMAIN, PHASES, read_sources
from cascade.text.invisible import OriginalOffsets
from cascade.text.plurals import counted
from cascade.text.spelling import single_spaced
from cascade.text.story import Story, as_stories

PATTERN = "<pattern>"
"""The pattern's name as a rule and as a file. No grammar can have a rule of this name."""
CONTEXT = 30


@frozen
class Hit:
    """One match. Its offsets are into the story's own text."""

    story: Story
    start: int
    end: int
    captures: Mapping[str, Sequence[str]]

    @property
    def text(self) -> str:
        return single_spaced(self.story.text[self.start : self.end])

    def line(self, width: int = CONTEXT) -> str:
        """A line of a concordance, with `width` characters of context on each side."""
        text = self.story.text
        left = " ".join(text[max(0, self.start - 4 * width) : self.start].split())
        right = " ".join(text[self.end : self.end + 4 * width].split())
        context = f"{left[len(left) - width :] if len(left) > width else left:>{width}}"
        captures = "".join(f'  {n}="{v}"' for n, values in self.captures.items() for v in values)
        return f"{self.story.id:<10} {context} [{self.text}] {right[:width]}{captures}".rstrip()


@frozen(eq=False)
class _Anchored:
    anchors: Sequence[Anchor]
    name: str = PATTERN
    priority: int = 0


class Search:
    """A compiled pattern, which can be looked for in any number of stories."""

    def __init__(
        self, pattern: str, domain: str | os.PathLike[str] | None = None, phase: str = DOMAIN
    ) -> None:
        """The pattern has the words and macros of `domain`, or else those of general English."""
        if phase not in PHASES:
            advice = suggestion(phase, PHASES) or f" The phases are {', '.join(PHASES)}."
            raise InputError(f"There is no phase '{phase}'.{advice}")
        files = GENERAL_ENGLISH if domain is None else grammar_files(load_domain(domain).folder)
        try:
            node = _parsed(pattern)
            rules = _without_actions(files)
            declarations, name = rules.declarations, Node("NAME", node.place, PATTERN)
            with declarations.sources.problems.noted(node):
                resolved, _ = declarations.rule_pattern(name, node)
                anchors = declarations.anchors(name, resolved)
            declarations.sources.problems.stop_if_any()
        except GrammarError as error:
            problems = [evolve(each, place=_as_typed(each.place)) for each in error.problems]
            raise GrammarError(problems) from None
        self._phase = phase
        self._analyser = analyser = build_analyser(rules)
        self._annotator = analyser.annotator
        if phase == ANNOTATE:
            # A rule of the first pass sees the tags of general English's pass 0, and no others.
            earlier = [its for number, its in rules.annotation.items() if number < 1]
            self._annotator = Annotator(earlier, analyser.tokenizer.lexicon.alphabet)
        self._triggers = Triggers([Branch(requirements_of(rules).of(resolved), [])])
        self._earlier = [p for p in analyser.later if PHASES.index(p.name) < PHASES.index(phase)]
        rule = PhraseRule(PATTERN, resolved, frozenset())
        self._phrases = PhrasePhase(phase, [rule], analyser.tokenizer.lexicon.alphabet)
        self._clauses = ClausePhase([_Anchored(anchors)])

    def hits(self, stories: Iterable[str | Story], *, skip: bool = True) -> Iterator[Hit]:
        """`skip` passes over text that lacks the pattern's words, which changes no result."""
        for story in as_stories(stories):
            if not skip or self._triggers.possible(story.text):
                yield from self._in_story(story, skip)

    def _in_story(self, story: Story, skip: bool) -> Iterator[Hit]:
        document = Document(self._analyser, story.text, story.date)
        numbers = [
            number
            for number, (start, end, _) in enumerate(document.sentences)
            if not skip or self._triggers.possible(document.text[start:end])
        ]
        offsets = OriginalOffsets(story.text)
        read = document.tokens if self._phase == PHASES[0] else document.preprocessed
        for items in apply_all(self._earlier, map(read, numbers)):
            for phrase in self._matches(items):
                captures = {
                    name: [document.spelling(item) for item in phrase.captured(name)]
                    for name in phrase.division.captures
                    if not name.startswith(MARK)
                }
                yield Hit(story, *offsets.span(phrase.start, phrase.end), captures)

    def _matches(self, items: list[Item]) -> Iterable[Item]:
        if self._phase in (ANNOTATE, DOMAIN):
            self._annotator.annotate(items)
            return [match.phrase for match in self._clauses.matches(items)]
        return [item for item in self._phrases.apply(items) if item.rule == PATTERN]


def _without_actions(files: GrammarFiles) -> PhraseRules:
    """Actions take most of the time to compile, and a search runs none."""
    declarations = declare(separate_names(read_sources(files)))
    rules = resolve_phrase_rules(declarations)
    # The other patterns' words still go into the lexicon, where they can change the tokens.
    for node in declarations.sources.nodes("domain_rule", "guard"):
        body = body_of(node) if node.kind == "guard" else name_and_pattern(node)[1]
        if not learned_pattern(body, declarations.sources):
            declarations.patterns.resolve(body)
    return rules


def _parsed(pattern: str) -> Node:
    """The pattern as the body of a macro, indented so that it cannot start another statement."""
    if not pattern.strip():
        raise InputError("The pattern is empty.")
    problems = Problems()
    nodes = parse("let pattern =\n " + pattern.replace("\n", "\n "), PATTERN, problems)
    problems.stop_if_any()
    body: Node = nodes[0].parts[-1]
    return body


def _as_typed(place: Place | None) -> Place | None:
    if place is None or place.file != PATTERN:
        return place
    if place.line <= 1:
        return Place(PATTERN)
    return Place(PATTERN, place.line - 1, max(1, place.column - 1), place.source_line[1:])


def concordance(
    hits: Iterable[Hit], limit: int | None = None, width: int = CONTEXT
) -> Iterator[str]:
    """A line for each hit, and then their count."""
    matches, stories, last = 0, 0, None
    for hit in islice(hits, limit):
        matches, stories, last = matches + 1, stories + (hit.story is not last), hit.story
        yield hit.line(width)
    count = f"{counted(matches, 'match', 'matches')} in {counted(stories, 'story', 'stories')}"
    yield f"{count} (stopped at the limit)" if matches == limit else count
