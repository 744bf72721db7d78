"""Renames a symbol, and refuses if the grammar would then mean something else."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from cascade.authoring.language_server.diagnostics import errors_in
from cascade.authoring.language_server.index import Index
from cascade.authoring.language_server.mentions import DECLARING, Mention
from cascade.authoring.language_server.outline import CALLABLE, Kind
from cascade.authoring.language_server.scopes import built_in
from cascade.errors import InputError
from cascade.language.nodes import Node
from cascade.language.parser import BROKEN
from cascade.language.sources import STRING_OR_COMMENT

_NAME = re.compile(r"[^\W\d]\w*")
_SHARED = (Kind.TAG, Kind.FEATURE, Kind.MACRO, *CALLABLE, Kind.FUNCTION)
"""These kinds can hide one another, so no two of them should have one name."""


def renamable(index: Index, mention: Mention) -> list[Mention]:
    """The mentions that would be renamed together. Raises `InputError` if they cannot be."""
    name, group = mention.written, index.references(mention)
    symbols = {symbol for each in group for symbol in index.meaning[each]}
    if any(each.kind is Kind.BUILT_IN or each.name in built_in(each.kind) for each in symbols):
        raise InputError(f"'{name}' is built in, so it cannot be renamed.")
    if general := next((each for each in group if not index.sources.is_own(each.node)), None):
        where = _where(general.node)
        raise InputError(f"'{name}' is general English's ({where}), so it cannot be renamed.")
    if not any(each.role in DECLARING for each in group):
        raise InputError(f"Nothing declares '{name}', so it cannot be renamed.")
    for broken in _broken(index):
        if name in _NAME.findall(STRING_OR_COMMENT.sub(" ", broken.text)):
            message = f"The statement at {_where(broken)} has a syntax error, and may use '{name}'."
            raise InputError(f"{message} Mend it first.")
    return group


def rename(index: Index, mention: Mention, new: str) -> list[Mention]:
    """The mentions to replace with the new name. Raises `InputError` with a reason not to."""
    group = renamable(index, mention)
    if new == mention.written:
        return []
    if not _NAME.fullmatch(new):
        raise InputError(f"'{new}' is not a name. Use letters, digits and '_', and no digit first.")
    _refuse_taken(index, mention, new)
    after = Index(index.path, {**index.files.unsaved, **renamed_texts(index, group, new)})
    if len(_broken(after)) > len(_broken(index)):
        raise InputError(f"'{new}' is a keyword where '{mention.written}' is used.")
    names = {mention.written, new}
    if _bindings(after, names) != _bindings(index, names):
        raise InputError(f"'{new}' already means something else where '{mention.written}' is seen.")
    # This finds what is outside the grammar files, such as a tag in a lexicon.
    if errors := errors_in(after.files):
        known = errors_in(index.files)
        lines = {(each.place.file, each.place.line) for each in known if each.place}
        for error in errors:
            if (place := error.place) and (place.file, place.line) not in lines:
                where = f"{Path(place.file).name}:{place.line}"
                raise InputError(f"That would make an error at {where}: {error.message}")
    return group


def renamed_texts(index: Index, mentions: Iterable[Mention], new: str) -> dict[Path, str]:
    files: dict[Path, list[str]] = {}
    for mention in sorted(mentions, key=lambda each: -each.place.column):
        if (path := index.path_of(mention.place.file)) not in files:
            files[path] = index.lines(path)
        number, start = mention.place.line - 1, mention.place.column - 1
        line = files[path][number]
        files[path][number] = line[:start] + new + line[start + len(mention.written) :]
    return {path: "\n".join(lines) for path, lines in files.items()}


def _refuse_taken(index: Index, mention: Mention, new: str) -> None:
    for symbol in index.meaning[mention]:
        for kind in _SHARED if symbol.kind in _SHARED else [symbol.kind]:
            if other := index.outline.declared[kind].get(new):
                owner = "" if index.sources.is_own(other) else " of general English"
                raise InputError(f"There is already a {kind} '{new}'{owner}, at {_where(other)}.")
            if new in built_in(kind):
                raise InputError(f"There is already a built-in {kind} '{new}'.")


def _bindings(index: Index, names: set[str]) -> set[tuple[frozenset[object], frozenset[Kind]]]:
    """Which mentions of these names go together, in a form that a renaming does not change."""
    numbers: dict[Mention, object] = {
        mention: (index.path_of(node.place.file), node.place.line, number)
        for node in {node for name in names for node in index.outline.naming(name)}
        for number, mention in enumerate(index.outline.mentions[node])
        if mention.written in names
    }
    return {
        (
            frozenset(numbers[each] for each in group),
            frozenset(symbol.kind for each in group for symbol in index.meaning[each]),
        )
        for group in index.groups(list(numbers))
    }


def _broken(index: Index) -> list[Node]:
    parsed = index.sources.reader.parsed.values()
    return [node for nodes in parsed for node in nodes if node.kind == BROKEN]


def _where(node: Node) -> str:
    return f"{Path(node.place.file).name}:{node.place.line}"
