"""Finds the grammar that an edited file is a part of."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from attrs import evolve

from cascade.errors import InputError
from cascade.files.locations import GRAMMARS, MANIFEST
from cascade.language.domain import FORMAT, read_manifest
from cascade.language.grammar_files import GENERAL_ENGLISH, GrammarFiles, files_in

Unsaved = Mapping[Path, str]
"""The texts that an editor has open, by resolved path."""


def root_of(path: Path) -> Path:
    """The folder of a file's domain or of general English, or else the file itself."""
    if path.is_relative_to(GRAMMARS.resolve()):
        return GRAMMARS
    return next((folder for folder in path.parents if (folder / MANIFEST).is_file()), path)


def is_domain(root: Path) -> bool:
    return (root / MANIFEST).is_file()


def files_of(root: Path, unsaved: Unsaved) -> GrammarFiles:
    if root == GRAMMARS:
        return evolve(GENERAL_ENGLISH, unsaved=unsaved)
    if not is_domain(root):
        return GrammarFiles(root.parent, (root,), unsaved=unsaved)
    try:
        domain_format = read_manifest(root / MANIFEST)["format"]
    except InputError:
        # The diagnostics report this, and the grammar files can be read all the same.
        domain_format = FORMAT
    return files_in(root, domain_format, unsaved)
