"""Making the folder of a new domain."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from cascade.authoring.key_schema import schema_of
from cascade.errors import InputError, Place, Problem, suggestion
from cascade.files.locations import DOMAINS, GRAMMAR_SUFFIX, MANIFEST, is_installed
from cascade.language.domain import FORMAT, built_in_domains

_STARTER = Path(__file__).with_name("starter")
_NAME_SETTING = re.compile(r"(?m)^name = .*$")


@frozen
class NewDomain:
    folder: Path
    files: Sequence[Path]
    warnings: Sequence[Problem]


def new_domain(
    folder: str | os.PathLike[str],
    source: str | None = None,
    keys: Iterable[str | os.PathLike[str]] = (),
) -> NewDomain:
    """A small sample domain, a copy of the built-in `source`, or the schema of some `keys`.

    The folder may exist, but no file in it is ever replaced.
    """
    folder, key_paths = Path(folder), [Path(key) for key in keys]
    name = "name = " + json.dumps(Path(os.path.abspath(folder)).name, ensure_ascii=False)
    manifest = f'format = {FORMAT}\n{name}\ndescription = ""\npolicy = "baseline"\n'
    warnings: Sequence[Problem] = ()
    if source is not None and key_paths:
        raise InputError("Give --from or --keys, not both: a built-in domain has its own schema.")
    if source is not None:
        files = _contents(_built_in(source))
        manifest = _NAME_SETTING.sub(lambda _: name, files[MANIFEST].decode(), count=1)
    elif key_paths:
        schema = schema_of(key_paths)
        files, warnings = {f"schema{GRAMMAR_SUFFIX}": schema.grammar.encode()}, schema.warnings
        scored = "".join(f'    "{slot}",\n' for slot in schema.slots)
        if scored:
            manifest += f'\n[muc]\nform = "objects"\nscored = [\n{scored}]\n'
    else:
        files = _contents(_STARTER)
    files[MANIFEST] = manifest.encode(errors="replace")
    return NewDomain(folder, _create(folder, files), warnings)


def _built_in(name: str) -> Path:
    known = built_in_domains()
    if name not in known:
        hint = suggestion(name, known) or f" They are {', '.join(known)}."
        raise InputError(f"'{name}' is not a built-in domain.{hint}")
    return DOMAINS / name


def _contents(folder: Path) -> dict[str, bytes]:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def _create(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    if is_installed(folder):
        raise InputError("A domain is never written into the installed package.")
    for name in (MANIFEST, *files):
        if os.path.lexists(folder / name):
            message = "This file exists already, so nothing was written. Choose another folder."
            raise InputError(message, Place(str(folder / name)))
    made: list[Path] = []
    try:
        for name, content in sorted(files.items()):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as stream:
                made.append(folder / name)
                stream.write(content)
    except OSError as error:
        # Half a domain would make the next attempt refuse.
        for path in made:
            with suppress(OSError):
                path.unlink()
        raise InputError(f"Cannot write: {error.strerror or error}.", Place(str(folder))) from None
    return made
