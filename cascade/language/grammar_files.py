"""Which files a grammar is compiled from, and in what order they are read."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from attrs import field, frozen

from cascade.errors import InputError, Place
from cascade.files.locations import GRAMMAR_SUFFIX, GRAMMARS, MANIFEST, OUT_OF_BOUNDS, may_read


@frozen
class GrammarFiles:
    folder: Path
    """The domain's. The files may name others only there and in general English."""
    paths: tuple[Path, ...]
    ordered_by_name: bool = False
    """As in a domain of format 1. Otherwise the files' names have no effect."""
    draft: str = ""
    """More grammar, which is in no file yet."""
    unsaved: Mapping[Path, str] = field(factory=dict, hash=False)
    """Texts to read in place of what is on disk, by resolved path. They are never cached there."""


GENERAL_ENGLISH = GrammarFiles(GRAMMARS, (GRAMMARS / f"english{GRAMMAR_SUFFIX}",))


def files_in(
    folder: Path, domain_format: int, unsaved: Mapping[Path, str] | None = None
) -> GrammarFiles:
    """A domain's grammar files. In format 1, those in subfolders are read only if imported."""
    unsaved = dict(unsaved or {})
    paths = [*every_grammar_file(folder), *_never_saved(folder, unsaved)]
    if domain_format == 1:
        paths = [path for path in paths if path.parent == folder] or paths
    if not paths:
        raise InputError(f"There is no {GRAMMAR_SUFFIX} file here.", Place(str(folder)))
    # Paths themselves sort without regard to case on Windows, which would reorder the rules.
    paths.sort(key=str)
    own_files = tuple(own_file(folder, path) for path in paths)
    return GrammarFiles(folder, own_files, domain_format == 1, unsaved=unsaved)


def _never_saved(folder: Path, unsaved: Mapping[Path, str]) -> Iterator[Path]:
    """The new files among the unsaved ones, if they will belong to the domain once saved."""
    root = folder.resolve()
    for path in unsaved:
        if path.suffix == GRAMMAR_SUFFIX and path.is_relative_to(root) and not path.exists():
            inner = path.relative_to(root)
            is_hidden = any(name.startswith(".") for name in inner.parts)
            if not is_hidden and not any(
                (root / up / MANIFEST).exists() for up in inner.parents[:-1]
            ):
                yield folder / inner


def every_grammar_file(folder: Path) -> Iterator[Path]:
    """Those at any depth, less what is hidden and what belongs to another domain."""
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = [
            name
            for name in subfolders
            if not name.startswith(".") and not Path(parent, name, MANIFEST).exists()
        ]
        for name in names:
            if name.endswith(GRAMMAR_SUFFIX) and not name.startswith("."):
                yield Path(parent, name)


def own_file(folder: Path, path: Path) -> Path:
    """A path in a domain's folder, which is refused if it is a link to somewhere else."""
    if not may_read(folder, path):
        raise InputError(f"This link {OUT_OF_BOUNDS}", Place(str(path)))
    return path
