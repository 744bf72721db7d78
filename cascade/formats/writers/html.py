"""Results as one HTML page, which shows the source of the rules behind them."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import TextIO

from cascade.extraction.domain import Domain
from cascade.files.locations import GRAMMARS
from cascade.files.reading import read_text
from cascade.page.rendering import render_page
from cascade.page.view_model import Data

_CONTINUES_A_STATEMENT = (" ", "\t", "}", ")", "]", "#")


def join(name: str, rules: Data, stories: Iterable[Data], stream: TextIO) -> None:
    stream.write(render_page(list(stories), name, rules))


def rule_sources(domain: Domain, names: Iterable[str] | None = None) -> dict[str, dict[str, str]]:
    """The place and text of the named rules, definitions and constraints, or else of them all.

    Paths start at the domain, so they show nothing of a machine.
    """

    @cache
    def read(file: str) -> tuple[str, list[str]]:
        return _short(Path(file), domain), read_text(file).split("\n")

    grammar = domain.grammar
    places = {**grammar.definition_places, **grammar.constraint_places, **grammar.places}
    guards = {rule.name: rule.guards for rule in grammar.domain_rules}
    found = {}
    for name in sorted(places) if names is None else names:
        if place := places.get(name):
            file, lines = read(place.file)
            first, *rest = lines[place.line - 1 :] or [""]
            body = [] if name in grammar.constraint_places else _rest_of_statement(rest)
            body += (f"# guard {guard.name}: {guard.reason}" for guard in guards.get(name, ()))
            source = "\n".join([first.strip(), *body])
            found[name] = {"place": f"{file}:{place.line}", "source": source}
    return found


def _rest_of_statement(lines: Iterable[str]) -> list[str]:
    """Blank lines and comments belong to a statement only if more of it follows them."""
    body = list(takewhile(lambda x: not x.strip() or x.startswith(_CONTINUES_A_STATEMENT), lines))
    while body and (not body[-1].strip() or body[-1].startswith("#")):
        body.pop()
    return body


def _short(file: Path, domain: Domain) -> str:
    for folder, name in ((domain.folder, domain.name), (GRAMMARS, GRAMMARS.name)):
        if file.resolve().is_relative_to(folder.resolve()):
            return f"{name}/{file.resolve().relative_to(folder.resolve()).as_posix()}"
    return file.name
