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

MOST_LINES = 12


def join(name: str, rules: Data, stories: Iterable[Data], stream: TextIO) -> None:
    stream.write(render_page(list(stories), name, rules))


def rule_sources(domain: Domain, names: Iterable[str]) -> dict[str, dict[str, str]]:
    """Each rule's place and text. Paths start at the domain, so they show nothing of a machine."""

    @cache
    def read(file: str) -> tuple[str, list[str]]:
        return _short(Path(file), domain), read_text(file).split("\n")

    guards = {rule.name: rule.guards for rule in domain.grammar.domain_rules}
    found = {}
    for name in names:
        if place := domain.grammar.places.get(name):
            file, lines = read(place.file)
            first, *rest = lines[place.line - 1 :] or [""]
            body = list(takewhile(lambda line: line.startswith((" ", "\t", "}")), rest))
            if len(body) > MOST_LINES:
                body[MOST_LINES:] = ["    …"]
            body += (f"# guard {guard.name}: {guard.reason}" for guard in guards.get(name, ()))
            found[name] = {"place": f"{file}:{place.line}", "source": "\n".join([first, *body])}
    return found


def _short(file: Path, domain: Domain) -> str:
    for folder, name in ((domain.folder, domain.name), (GRAMMARS, GRAMMARS.name)):
        if file.resolve().is_relative_to(folder.resolve()):
            return f"{name}/{file.resolve().relative_to(folder.resolve()).as_posix()}"
    return file.name
