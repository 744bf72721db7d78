"""Changing the policy that a domain's manifest names, and nothing else in that file."""

from __future__ import annotations

from cascade.errors import InputError
from cascade.extraction.domain import Domain
from cascade.files.locations import MANIFEST, is_installed
from cascade.files.writing import write_atomically
from cascade.language.grammar_files import own_file


def check_changeable(domain: Domain) -> None:
    if is_installed(domain.folder):
        raise InputError(
            f"'{domain.name}' is in the installed package, which is never changed. "
            "Give -o FILE, or train a copy of the domain."
        )


def set_default_policy(domain: Domain, name: str) -> None:
    """The manifest keeps its comments, its order and its line ends."""
    import tomlkit

    check_changeable(domain)
    path = own_file(domain.folder, domain.folder / MANIFEST)
    text = path.read_bytes().decode("utf-8-sig")
    manifest = tomlkit.parse(text.replace("\r\n", "\n"))
    manifest["policy"] = name
    changed = manifest.as_string().replace("\n", "\r\n" if "\r\n" in text else "\n")
    with write_atomically(path) as stream:
        stream.write(changed)
