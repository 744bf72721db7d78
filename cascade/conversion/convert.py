"""Converts keys of any known format to annotated stories, or to a domain's MUC form."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from attrs import frozen

from cascade.conversion import brat, docbin, label_studio, muc, prodigy
from cascade.conversion.annotations import Annotations, Notes
from cascade.conversion.detection import format_of
from cascade.conversion.events import annotated_stories
from cascade.errors import InputError, suggestion
from cascade.extraction.domain import Domain
from cascade.files.reading import inner_suffix
from cascade.files.writing import check_output, write_output
from cascade.formats import read_stories
from cascade.formats.keys import annotated_writer
from cascade.formats.keys.annotated import AnnotatedStory
from cascade.formats.keys.annotated_reader import read_annotated
from cascade.formats.readers.stories import Input
from cascade.language.domain import load_domain
from cascade.scoring.keyed import read_keyed
from cascade.scoring.metrics import PathLike, key_files
from cascade.scoring.report import few

_TOOLS: Mapping[str, Callable[[Path, Notes], Iterator[Annotations]]] = {
    "brat": brat.read,
    "label-studio": label_studio.read,
    "prodigy": prodigy.read,
    "spacy": docbin.read,
}
SOURCES = (*_TOOLS, "annotated", "results", "muc")
TARGETS = ("annotated", "muc")
_MUC_SUFFIXES = (".key", ".muc")
_KIND = "keys"


@frozen
class Conversion:
    """What `convert` made."""

    stories: Sequence[AnnotatedStory]
    text: str
    """The stories in the format that was asked for."""
    warnings: Sequence[str]
    """A line for each kind of thing that was left out or changed."""


def convert(
    keys: PathLike | Iterable[PathLike],
    output: PathLike | None = None,
    *,
    source: str | None = None,
    target: str | None = None,
    domain: PathLike | Domain | None = None,
    texts: Iterable[Input] = (),
    type: str | None = None,
    triggers: Collection[str] = (),
) -> Conversion:
    """Convert a labelling tool's export, MUC keys, results or annotated stories.

    Args:
        keys: Files or folders, all of one format.
        output: The file to write, which must not exist yet.
        source: The keys' format, if their suffix and content do not show it.
        target: `annotated` or `muc`. It is `muc` by default if `output` ends in `.key` or `.muc`.
        domain: Needed to read or write MUC keys.
        texts: The stories, for MUC keys and results.
        type: Each story's spans that are in no event become one event of this type.
        triggers: The labels of the spans that are triggers.

    Returns:
        The `stories`, their `text` in the new format, and `warnings` of all that was left out.

    Example:
        >>> _ = Path("1.txt").write_text("Acme recalled toys.")
        >>> _ = Path("1.ann").write_text("T1\\tfirm 0 4\\tAcme")
        >>> convert("1.ann", type="Recall").stories[0].events[0].slots
        {'firm': [(Words(text='Acme', start=0, end=4),)]}
    """
    paths = [Path(each) for each in ([keys] if isinstance(keys, str | os.PathLike) else keys)]
    texts = [texts] if isinstance(texts, str | os.PathLike) else list(texts)
    is_named_muc = output is not None and inner_suffix(output) in _MUC_SUFFIXES
    target = _known(target or ("muc" if is_named_muc else "annotated"), TARGETS)
    if output is not None:
        check_output(output, _KIND, paths)
    source = _known(source or _shared_format(paths), SOURCES)
    loaded = None if domain is None else load_domain(domain)
    notes, warnings = Notes(), list[str]()
    if source in _TOOLS:
        if texts:
            raise InputError("This export has its own texts, so leave out --texts.")
        files = [f for p in paths for f in (_docbins(p) if source == "spacy" else [p])]
        corpus = [each for file in files for each in _TOOLS[source](file, notes)]
        stories = annotated_stories(corpus, notes, type, triggers)
    elif type or triggers:
        raise InputError("These keys have events already, so leave out --type and --trigger.")
    elif source == "muc":
        keyed = read_keyed(_needed(loaded), texts, paths)
        stories, warnings = keyed.annotated(), list(keyed.warnings)
        for file in (file for path in paths for file in key_files(path)):
            muc.note_losses(_needed(loaded), file, notes)
    else:
        known = {story.id: story for story in read_stories(*texts)}
        schema = loaded.schema if loaded else None
        stories = [each for path in paths for each in read_annotated(path, schema, known)]
        for each in stories if source == "results" else ():
            notes.add("results lose their rules and working templates", each.story.id)
    _check_ids(stories, notes)
    if target == "muc":
        text = "".join(_muc_key(_needed(loaded), each, notes) for each in stories)
    else:
        text = "".join(map(annotated_writer.render, stories))
    if output is not None:
        with write_output(output, _KIND, paths) as stream:
            stream.write(text)
    return Conversion(stories, text, [*warnings, *notes.lines()])


def _known(name: str, formats: Sequence[str]) -> str:
    if name not in formats:
        advice = suggestion(name, formats) or f" The formats are {', '.join(formats)}."
        raise InputError(f"There is no format '{name}'.{advice}")
    return name


def _shared_format(paths: Sequence[Path]) -> str:
    formats = sorted(set(map(format_of, paths)))
    if len(formats) != 1:
        raise InputError(f"Give keys of one format. These have {few(formats) or 'none'}.")
    return formats[0]


def _docbins(path: Path) -> list[Path]:
    return sorted(path.glob(f"*{docbin.SUFFIX}")) if path.is_dir() else [path]


def _needed(domain: Domain | None) -> Domain:
    if domain is None:
        raise InputError("The form of MUC keys depends on the domain: give -d DOMAIN.")
    return domain


def _check_ids(stories: Sequence[AnnotatedStory], notes: Notes) -> None:
    if not stories:
        raise InputError("\n".join(["There are no stories to convert.", *notes.lines()]))
    ids = Counter(each.story.id for each in stories)
    if repeated := [id for id, count in ids.items() if count > 1]:
        raise InputError(f"These ids are each on several stories: {few(repeated)}.")


def _muc_key(domain: Domain, annotated: AnnotatedStory, notes: Notes) -> str:
    try:
        return muc.render(domain, annotated, notes)
    except InputError as error:
        raise InputError(f"In story '{annotated.story.id}': {error.message}", error.place) from None
