"""A domain's list of the policies for which training found nothing to learn.

Those run as the baseline. Any other policy that lacks a model has not been trained, and is refused.
"""

from __future__ import annotations

import json
import tomllib
from pathlib import Path

from cascade.errors import InputError, Place
from cascade.extraction.domain import Domain
from cascade.files.locations import MODELS
from cascade.files.reading import read_text
from cascade.files.writing import write_atomically
from cascade.language.grammar_files import own_file

FORMAT = 1
_HEADING = "# Training found nothing to learn for these policies, so they run as the baseline."


def unlearned_policies(domain: Domain) -> set[str]:
    """The names of the policies that run as the baseline in a domain."""
    path = _path(domain)
    if not path.is_file():
        return set()
    try:
        match tomllib.loads(read_text(path)):
            case {"format": version, "policies": list(names)} if version == FORMAT:
                return set(map(str, names))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"This is not TOML: {error}.", Place(str(path))) from None
    raise InputError(f"This needs 'format = {FORMAT}' and a list, 'policies'.", Place(str(path)))


def record_learning(domain: Domain, name: str, *, learned: bool) -> None:
    """Put a policy on the list, or take it off. An empty list has no file."""
    listed = unlearned_policies(domain)
    names = sorted(listed - {name} if learned else listed | {name})
    if not names:
        _path(domain).unlink(missing_ok=True)
        return
    with write_atomically(_path(domain)) as stream:
        stream.write(f"{_HEADING}\nformat = {FORMAT}\npolicies = {json.dumps(names)}\n")


def _path(domain: Domain) -> Path:
    return own_file(domain.folder, domain.folder / MODELS / "unlearned.toml")
