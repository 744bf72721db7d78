"""Loads a domain from its folder: a manifest and grammar files. This runs no code of its own."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cascade.errors import InputError, Place, suggestion
from cascade.extraction.domain import Domain
from cascade.extraction.grammar import Grammar
from cascade.files.locations import DOMAINS, MANIFEST
from cascade.files.reading import read_text
from cascade.language.cache import load_grammar
from cascade.language.grammar_files import GrammarFiles, files_in, own_file
from cascade.language.tagger_file import StoredTagger, tagger_path

FORMAT = 2
"""In format 1, files are read in order of name, and those in subfolders only if imported."""
_SETTINGS: dict[str, type] = {
    "format": int,
    "name": str,
    "description": str,
    "policy": str,
    "muc": dict,
    "cluster": dict,
    "link": dict,
}
_IN_TOML = {int: "an integer", str: "a string", dict: "a table"}


def built_in_domains() -> list[str]:
    return sorted(manifest.parent.name for manifest in DOMAINS.glob(f"*/{MANIFEST}"))


def load_domain(domain: str | os.PathLike[str] | Domain) -> Domain:
    """A built-in domain by its name, the one in a folder, or one that is loaded already."""
    if isinstance(domain, Domain):
        return domain
    return load_unsaved(domain_folder(domain), {})


def load_unsaved(folder: Path, unsaved: Mapping[Path, str]) -> Domain:
    """The domain in a folder, as it would be if these texts were saved at their resolved paths."""
    manifest = read_manifest(folder / MANIFEST)
    grammar = load_grammar(files_in(folder, manifest["format"], unsaved))
    return domain_from(folder, manifest, grammar)


def domain_from(folder: Path, manifest: Mapping[str, Any], grammar: Grammar) -> Domain:
    return Domain(
        manifest.get("name", folder.resolve().name),
        manifest.get("description", ""),
        folder,
        manifest.get("policy", "baseline"),
        grammar,
        manifest.get("muc", {}),
        manifest.get("cluster", {}),
        StoredTagger(path, grammar) if (path := tagger_path(folder)).is_file() else None,
    )


def grammar_files(folder: Path, unsaved: Mapping[Path, str] | None = None) -> GrammarFiles:
    return files_in(folder, read_manifest(folder / MANIFEST)["format"], unsaved)


def domain_folder(domain: str | os.PathLike[str]) -> Path:
    known = built_in_domains()
    if isinstance(domain, str) and domain in known:
        return DOMAINS / domain
    if not Path(domain).is_dir():
        hint = suggestion(str(domain), known) or f" The built-in ones are {', '.join(known)}."
        raise InputError(f"'{domain}' is neither a built-in domain nor a folder.{hint}")
    return Path(domain)


def read_manifest(path: Path) -> dict[str, Any]:
    place = Place(str(path))
    try:
        manifest = tomllib.loads(read_text(own_file(path.parent, path)))
    except (ValueError, RecursionError) as error:
        # Before Python 3.14, tomllib gives the position only in its message.
        if at := re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", reason := str(error)):
            reason, place = at[1], Place(str(path), int(at[2]), int(at[3]))
        raise InputError(f"Not TOML: {reason}.", place) from None
    if manifest.get("format") not in range(1, FORMAT + 1):
        message = f"This release reads domains that say 'format = {FORMAT}', or 1."
        raise InputError(message, place, "format")
    for name, value in manifest.items():
        if name not in _SETTINGS:
            raise InputError(f"Unknown setting '{name}'.{suggestion(name, _SETTINGS)}", place, name)
        if not isinstance(value, _SETTINGS[name]):
            raise InputError(f"'{name}' must be {_IN_TOML[_SETTINGS[name]]}.", place, name)
    return manifest
