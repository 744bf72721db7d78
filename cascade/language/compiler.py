"""From grammar files to a `Grammar`, in six passes. Each takes what the one before it gives.

The passes note the mistakes that they find and go on, so that all are reported together.
"""

from __future__ import annotations

from pathlib import Path

from cascade.extraction.grammar import Grammar
from cascade.language.branches import Branches
from cascade.language.building import build
from cascade.language.declarations import declare
from cascade.language.domain_rules import Resolved, resolve_domain_rules
from cascade.language.grammar_files import GrammarFiles
from cascade.language.namespaces import separate_names
from cascade.language.phrase_rules import resolve_phrase_rules
from cascade.language.sources import Sources, read_sources


def resolve(files: GrammarFiles, branches: Branches | None = None) -> Resolved:
    """All the passes but the last. Raises `GrammarError` with every mistake.

    A tool that watches the actions run gives `branches`, which puts probes in them.
    """
    return resolve_sources(separate_names(read_sources(files)), branches)


def resolve_sources(sources: Sources, branches: Branches | None = None) -> Resolved:
    """The passes that follow reading, for a tool that compiles only some of the statements."""
    declarations = declare(sources)
    phrase_rules = resolve_phrase_rules(declarations)
    resolved = resolve_domain_rules(phrase_rules, branches or Branches())
    sources.problems.stop_if_any()
    return resolved


def compile_grammar(files: GrammarFiles) -> tuple[Grammar, list[Path]]:
    """The grammar, and every path that it depends on. Raises `GrammarError` with every mistake."""
    resolved = resolve(files)
    grammar = build(resolved)
    reader = resolved.declarations.sources.reader
    return grammar, sorted(reader.files | reader.sought)
