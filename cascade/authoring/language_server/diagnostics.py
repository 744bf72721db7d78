"""A grammar's errors and lints: a quick look at what was just edited, and then the whole."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from cascade.authoring.checking.check import check
from cascade.authoring.language_server.outline import name_of, names_in
from cascade.authoring.language_server.project import Unsaved, files_of, is_domain, root_of
from cascade.engine.collector import uncollected
from cascade.errors import GrammarError, InputError, Problem
from cascade.language.compiler import resolve, resolve_sources
from cascade.language.grammar_files import GrammarFiles
from cascade.language.namespaces import PREFIX, separate_names
from cascade.language.nodes import Node
from cascade.language.sources import Sources, read_sources

_INDEPENDENT = ("domain_rule", "role", "view", "alias", "refer")
"""No other statement needs one of these in order to compile."""
_NEEDED_IF_NAMED = ("let", "define", "guard", "condition_guard", "guards")


class Diagnostic(NamedTuple):
    problem: Problem
    is_error: bool = True

    def outside(self, rewritten: range, added: int) -> Diagnostic | None:
        """It after an edit that added some lines, or `None` if it was on the rewritten ones."""
        place = self.problem.place
        if place is None or place.line < rewritten.start:
            return self
        if place.line + added < rewritten.stop:
            return None
        moved = evolve(place, line=place.line + added)
        return Diagnostic(evolve(self.problem, place=moved), self.is_error)


def diagnose(root: Path, unsaved: Unsaved) -> list[Diagnostic]:
    """All that `cascade check` finds. A grammar that is not a domain's has no lints."""
    try:
        if not is_domain(root):
            return [Diagnostic(each) for each in errors_in(files_of(root, unsaved))]
        findings = check(root, unsaved)
    except InputError as error:
        return [Diagnostic(Problem(error.message, error.place))]
    lints = [Diagnostic(each, is_error=False) for each in findings.warnings]
    return [*map(Diagnostic, findings.errors), *lints]


def errors_in(files: GrammarFiles) -> Sequence[Problem]:
    try:
        with uncollected():
            resolve(files)
    except GrammarError as error:
        return error.problems
    return ()


class QuickLook(NamedTuple):
    lines: range
    """Those of the statements that were looked at."""
    errors: list[Diagnostic]


def quick_look(path: Path, edited: range, unsaved: Unsaved) -> QuickLook:
    """The errors in the statements on some lines of a file.

    Most of a compilation goes to other rules, and to the macros and definitions that only they use,
    so those are left out.
    """
    with uncollected():
        sources = separate_names(read_sources(files_of(root_of(path), unsaved)))
        nodes = sources.reader.parsed.get(path, [])
        starts = [node.place.line for node in nodes]
        first = max((line for line in starts if line <= edited.start), default=1)
        end = sources.reader.text(path).count("\n") + 2
        lines = range(first, min((line for line in starts if line >= edited.stop), default=end))
        file = nodes[0].place.file if nodes else ""
        problems: Sequence[Problem] = ()
        try:
            resolve_sources(_only_for(sources, file, lines))
        except GrammarError as error:
            problems = error.problems
    here = [p for p in problems if p.place and p.place.file == file and p.place.line in lines]
    return QuickLook(lines, list(map(Diagnostic, here)))


def _only_for(sources: Sources, file: str, lines: range) -> Sources:
    """The statements on those lines, and all that they need."""
    named: dict[str, list[Node]] = {}
    needed: list[Node] = []
    nodes = [each.node for each in sources.statements]
    edited = [node for node in nodes if node.place.file == file and node.place.line in lines]
    # A definition may read the captures of the rules that use it, which are left out.
    may_read_captures = any(node.kind in _NEEDED_IF_NAMED for node in edited)
    for node in nodes:
        if node.kind in _NEEDED_IF_NAMED:
            named.setdefault(name_of(node).text.removeprefix(PREFIX), []).append(node)
        elif node.kind not in _INDEPENDENT:
            needed.append(node)
    needed += edited
    for node in needed:
        for name in names_in(node) & named.keys():
            needed += named.pop(name)
    kept = set(needed)
    if may_read_captures:
        captures = (n for rule in sources.nodes("let", "domain_rule") for n in rule.walk())
        sources.problems.excused.update(n.parts[0].text for n in captures if n.kind == "capture")
    return evolve(sources, statements=[each for each in sources.statements if each.node in kept])


def edited_lines(before: Sequence[str], after: Sequence[str]) -> range:
    """The lines of `after`, counted from 1, between the first and the last that were changed."""
    shorter = min(len(before), len(after))
    start = next((n for n in range(shorter) if before[n] != after[n]), shorter)
    rest = shorter - start
    unchanged = next((n for n in range(rest) if before[-1 - n] != after[-1 - n]), rest)
    return range(start + 1, max(len(after) - unchanged, start + 1) + 1)
