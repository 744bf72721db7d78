"""Everything that can be found wrong with a domain without running it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from attrs import frozen

from cascade.authoring.checking.literals import literal_lints
from cascade.authoring.checking.rules import rule_lints
from cascade.authoring.checking.usage import usage_lints
from cascade.engine.collector import uncollected
from cascade.errors import GrammarError, InputError, Place, Problem
from cascade.extraction.domain import Domain
from cascade.files.locations import GRAMMAR_SUFFIX, MANIFEST
from cascade.files.reading import read_text
from cascade.language.building import build, needed_words
from cascade.language.compiler import resolve
from cascade.language.domain import FORMAT, domain_folder, domain_from, read_manifest
from cascade.language.domain_rules import Resolved
from cascade.language.grammar_files import every_grammar_file, files_in
from cascade.language.models import known_policy, lacks_model
from cascade.language.nodes import in_file_order
from cascade.scoring.metrics import metric_for
from cascade.text.plurals import counted


@frozen
class Findings:
    errors: Sequence[Problem]
    warnings: Sequence[Problem] = ()
    """The lints, which need a grammar that compiles."""
    domain: Domain | None = None
    """`None` if it cannot be loaded."""

    def lines(self) -> Iterator[str]:
        for error in self.errors:
            yield from str(error).split("\n")
        yield from (f"{each.place}: warning: {each.message}" for each in self.warnings)
        yield f"{counted(len(self.errors), 'error')}, {counted(len(self.warnings), 'warning')}."


def check(domain: str | os.PathLike[str], unsaved: Mapping[Path, str] | None = None) -> Findings:
    """The errors of a built-in domain or a folder, and lints for its own files."""
    folder = domain_folder(domain)
    errors: list[Problem] = []
    manifest = None
    try:
        manifest = read_manifest(folder / MANIFEST)
    except InputError as error:
        errors.append(_in_manifest(error, folder))
    try:
        with uncollected():
            resolved = resolve(
                files_in(folder, manifest["format"] if manifest else FORMAT, unsaved)
            )
            grammar = build(resolved)
    except GrammarError as error:
        return Findings([*errors, *error.problems])
    if manifest is None:
        return Findings(errors)
    loaded = domain_from(folder, manifest, grammar)
    for verify in (metric_for, _verify_policy):
        try:
            verify(loaded)
        except InputError as error:
            errors.append(_in_manifest(error, folder))
    lints = [
        *rule_lints(resolved, needed_words(resolved), has_tagger=loaded.tagger is not None),
        *literal_lints(resolved),
        *usage_lints(resolved, loaded),
        *_missing_rules(resolved, loaded),
    ]
    own = [lint for lint in lints if lint.place and is_own(lint.place, loaded)]
    return Findings(errors, sorted(own, key=in_file_order), loaded)


def _missing_rules(resolved: Resolved, domain: Domain) -> Iterator[Problem]:
    folder = domain.folder
    # Notepad adds this suffix, and Windows hides it.
    for file in folder.glob(f"*{GRAMMAR_SUFFIX}.txt"):
        message = f"This file is not read. If it holds rules, rename it to '{file.stem}'."
        yield Problem(message, Place(str(file), 1, 1))
    for file in every_grammar_file(folder):
        if file.resolve() not in resolved.declarations.sources.reader.files:
            message = f"This file is not read. Import it, or say 'format = {FORMAT}' in {MANIFEST}."
            yield Problem(message, Place(str(file), 1, 1))
    if not resolved.productive and domain.tagger is None:
        message = (
            "No domain rule makes a template yet, so nothing will be found. Write one under "
            f"'phase domain' in a {GRAMMAR_SUFFIX} file, or have some proposed by 'cascade learn'."
        )
        yield Problem(message, Place(str(folder / MANIFEST), 1, 1))


def is_own(place: Place, domain: Domain) -> bool:
    return Path(os.path.abspath(place.file)).is_relative_to(os.path.abspath(domain.folder))


def _verify_policy(domain: Domain) -> None:
    if lacks_model(domain, name := known_policy(domain.policy)):
        message = f"The policy '{name}' has no model. Make one with 'cascade train'."
        raise InputError(message, about=name)


def _in_manifest(error: InputError, folder: Path) -> Problem:
    """TOML keeps no positions, so the place is where the name at fault first stands."""
    file = str(folder / MANIFEST)
    name = re.compile(rf"(?i)\b{re.escape(error.about)}\b")
    for number, line in enumerate(read_text(file).split("\n") if error.about else (), 1):
        if found := name.search(line.partition("#")[0]):
            return Problem(error.message, Place(file, number, found.start() + 1, line))
    place = error.place or Place(file)
    return Problem(error.message, Place(file, place.line or 1, place.column or 1))
