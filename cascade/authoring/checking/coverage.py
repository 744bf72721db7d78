"""Finds the guards, definitions and branches that no example or story needs.

This is mutation testing. The grammar is compiled with probes, and every case is run once to see
which branches have an effect in it. Each branch is then switched off in turn, and those cases are
run again until one comes out differently. A text is parsed only once, since no probe affects that.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial

from attrs import evolve, frozen

from cascade.engine.collector import uncollected
from cascade.errors import Problem
from cascade.extraction.actions.probes import Observer
from cascade.extraction.actions.scope import Setting, Values
from cascade.extraction.analysis import Analysis
from cascade.extraction.discourse.anaphora import Anaphora
from cascade.extraction.domain import Domain
from cascade.extraction.examples import check_example_in
from cascade.extraction.extractor import Extractor
from cascade.extraction.grammar import Example, Grammar
from cascade.extraction.learned_templates import with_learned
from cascade.extraction.roles import role_matches
from cascade.files.locations import EXAMPLES
from cascade.formats import read_stories
from cascade.formats.readers.stories import Input
from cascade.language.branches import Branch, Branches, Kind
from cascade.language.building import build
from cascade.language.compiler import resolve
from cascade.language.domain import grammar_files
from cascade.language.grammar_files import own_file
from cascade.language.nodes import Node, in_file_order
from cascade.language.unparser import excerpt
from cascade.scoring.keyed import read_keyed
from cascade.scoring.metrics import PathLike
from cascade.text.invisible import visible
from cascade.text.plurals import counted
from cascade.text.story import Story

_Case = Callable[[], object]
"""Runs an example, or one stage of a story, and gives an outcome that can be compared."""


@frozen
class Coverage:
    """What `coverage` found."""

    unneeded: Sequence[Problem]
    """In the order of the files. What lies inside an unneeded thing is not listed."""
    total: int
    """How many guards, definitions and branches the domain has."""
    examples: int
    stories: int
    warnings: Sequence[str] = ()

    def lines(self) -> Iterator[str]:
        yield from (f"{each.place}: {each.message}" for each in self.unneeded)
        stories = counted(self.stories, "story", "stories")
        yield (
            f"{len(self.unneeded)} unneeded, of {self.total} guards, definitions and branches, "
            f"with {counted(self.examples, 'example')} and {stories}."
        )


class _Switchboard(Observer):
    def __init__(self) -> None:
        self.off: Hashable = None
        self.effective: set[Hashable] = set()
        """The branches whose values were not what switching them off would give."""

    def enter(self, branch: Hashable, variables: Mapping[str, Values]) -> bool:
        return self.off is None or branch != self.off

    def leave(self, branch: Hashable, values: Values, fallback: Values) -> None:
        # A guard that holds gives words, and an example may quote them.
        if self.off is None and (values or fallback) and values != fallback:
            self.effective.add(branch)


def coverage(
    extractor: Extractor, texts: Sequence[Input] = (), keys: Sequence[PathLike] = ()
) -> Coverage:
    """The domain's own guards, definitions and branches that could be switched off unnoticed.

    One is needed if, without it, an example fails or a story's templates or events change. The
    stories are those of the domain's `examples` folder, and `texts`; with `keys`, only those of
    `texts` that have a key.
    """
    stories, warnings = _stories(extractor.domain, texts, keys)
    switchboard = _Switchboard()
    branches = Branches(switchboard)
    with uncollected():
        resolved = resolve(grammar_files(extractor.domain.folder), branches)
        grammar = build(resolved)
    sources = resolved.declarations.sources
    own = [each for each in grammar.examples if each.place.file not in sources.reader.general]
    examples = [case for case in map(partial(_example_case, grammar), own) if case()]
    if failing := len(own) - len(examples):
        warnings.append(f"warning: left out as failing: {counted(failing, 'example')}.")
    cases = examples + list(_cases_of_views(grammar, extractor, stories))
    candidates = [branch for branch in branches.found if sources.is_own(branch.node)]
    found = sorted(map(_problem, _unneeded(candidates, cases, switchboard)), key=in_file_order)
    return Coverage(found, len(candidates), len(examples), len(stories), warnings)


def _stories(
    domain: Domain, texts: Sequence[Input], keys: Sequence[PathLike]
) -> tuple[list[Story], list[str]]:
    keyed = [read_keyed(domain, texts, keys)] if keys else []
    if (folder := domain.folder / EXAMPLES).is_dir():
        for path in (folder, *folder.rglob("*")):
            own_file(domain.folder, path)
        keyed.insert(0, read_keyed(domain, [folder], [folder]))
    stories = [story for each in keyed for story in each.stories]
    if texts and not keys:
        stories += read_stories(*texts)
    distinct = {(story.text, story.date): story for story in stories}
    return list(distinct.values()), [warning for each in keyed for warning in each.warnings]


def _unneeded(
    branches: Sequence[Branch], cases: Sequence[_Case], switchboard: _Switchboard
) -> Iterator[Branch]:
    affected: dict[Hashable, list[tuple[_Case, object]]] = {}
    for case in cases:
        switchboard.effective.clear()
        outcome = case()
        for effective in switchboard.effective:
            affected.setdefault(effective, []).append((case, outcome))
    extents = {branch: _extent(branch) for branch in branches}
    reported: set[Node] = set()
    for branch in sorted(branches, key=lambda each: -len(extents[each])):
        if branch.node not in reported:
            switchboard.off = branch
            if all(case() == outcome for case, outcome in affected.get(branch, ())):
                reported |= extents[branch]
                yield branch


def _extent(branch: Branch) -> set[Node]:
    """All the syntax that would go if the branch were deleted."""
    return {*branch.node.walk(), *(branch.condition.walk() if branch.condition else ())}


def _reader(grammar: Grammar, story: Story) -> Callable[[], Setting]:
    """Gives the parsed story each time, with nothing left over from earlier actions."""
    first = grammar.read(story.text, story.date, story.title)
    if first.body or first.document.unread:
        # Whether a headline is read depends on what the actions make of it.
        return partial(grammar.read, story.text, story.date, story.title)
    return lambda: evolve(
        first, anaphora=Anaphora(first.document, grammar.anaphora), entities={}, facts={}
    )


def _example_case(grammar: Grammar, example: Example) -> _Case:
    read = _reader(grammar, Story(example.text, date=example.date))
    return lambda: check_example_in(grammar, read(), example) is None


def _story_cases(grammar: Grammar, extractor: Extractor, story: Story) -> Iterator[_Case]:
    """The stages are separate cases. Merging is done once, since no probe is in it."""
    story = evolve(story, text=visible(story.text))
    read = _reader(grammar, story)
    yield lambda: grammar.templates(read(), candidates=True)
    if (tagger := extractor.domain.tagger) is not None:
        mentions = Analysis(grammar, story, tagger).learned_mentions
        yield lambda: with_learned(grammar, read(), (), mentions, candidates=True)[0]
    if merged := extractor.extract(story).templates:
        yield lambda: grammar.events(read(), merged)
        yield lambda: [
            made for role in grammar.roles for _, made in role_matches(grammar, read(), role)
        ]


def _cases_of_views(
    grammar: Grammar, extractor: Extractor, stories: Sequence[Story]
) -> Iterator[_Case]:
    """Each story's cases under each view, since a named one may have rules of its own."""
    probed = evolve(extractor.domain, grammar=grammar)
    for name in (extractor.domain.view, *grammar.named_views):
        viewing = Extractor(extractor.domain.with_view(name), extractor.policy)
        for story in stories:
            yield from _story_cases(probed.with_view(name).grammar, viewing, story)


def _problem(branch: Branch) -> Problem:
    is_named = branch.kind in (Kind.GUARD, Kind.DEFINITION)
    node = branch.node.parts[0] if is_named else branch.node
    text = excerpt(node) + (f" if {excerpt(branch.condition)}" if branch.condition else "")
    what = f"the {branch.kind.value} '{text}'." if is_named else f"this {branch.kind.value}: {text}"
    return Problem(f"Nothing needs {what}", node.place)
