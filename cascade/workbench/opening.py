"""Finds the domain, the stories and the keys that a workbench starts with."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from attrs import evolve

from cascade.errors import InputError
from cascade.files.locations import EXAMPLES, MANIFEST
from cascade.formats import read_stories
from cascade.formats.readers.stories import Input
from cascade.language.domain import domain_folder, read_manifest
from cascade.language.grammar_files import own_file
from cascade.scoring.metrics import PathLike, all_key_files, are_annotated
from cascade.scoring.report import few
from cascade.workbench.session import Session


def open_session(domain: PathLike, texts: Iterable[Input], keys: Iterable[PathLike]) -> Session:
    """A domain with mistakes in its grammar opens too, since this is the place to mend them."""
    folder = domain_folder(domain)
    read_manifest(folder / MANIFEST)
    texts, key_paths = list(texts), [Path(key) for key in keys]
    if not texts and not key_paths and (examples := folder / EXAMPLES).is_dir():
        for path in (examples, *examples.rglob("*")):
            own_file(folder, path)
        texts, key_paths = [examples], [examples]
    session = Session(folder, (), key_paths)
    # A JSON Lines key that is absent is one that labelling will make.
    key_files = all_key_files(session.existing_keys if session.key_path else key_paths)
    for key in key_files:
        if not key.exists():
            raise InputError(f"There is no key file '{key}'.")
    annotated = [key for key in key_files if are_annotated([key])]
    if key_files and not texts and not annotated:
        raise InputError("MUC keys need their stories: give --texts too.")
    stories = list(read_stories(*(texts or annotated)))
    ids = Counter(story.id for story in stories)
    if repeated := [id for id, count in ids.items() if count > 1]:
        raise InputError(f"These ids are each on several stories: {few(repeated)}.")
    session.stories = {story.id: story for story in stories}
    if texts:
        # A key's offsets count the characters of its own text.
        for story in read_stories(*annotated):
            if story.id in session.stories:
                session.stories[story.id] = evolve(session.stories[story.id], text=story.text)
    return session
