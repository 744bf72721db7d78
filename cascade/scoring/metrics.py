"""Choosing a domain's metric, and reading keys and responses for it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from cascade.errors import InputError, Place, Problem, suggestion
from cascade.extraction.domain import Domain
from cascade.extraction.result import Result
from cascade.files.reading import byte_lines, chunks, unpacked
from cascade.formats.keys.annotated_reader import holds_json
from cascade.formats.keys.muc_table import is_slot_form
from cascade.formats.readers.text import holds_templates
from cascade.formats.result_lines import holds_results, read_events
from cascade.scoring.ceaf import CeafMetric
from cascade.scoring.ceaf_rme import CeafRmeMetric
from cascade.scoring.metric import Answers, Metric
from cascade.scoring.muc4 import SlotMetric
from cascade.scoring.objects import ObjectMetric
from cascade.scoring.spans import SpanMetric
from cascade.text.story import Story
from merger import Schema, Template

METRICS = ("muc", "ceaf-ree", "ceaf-rme")
PathLike: TypeAlias = str | os.PathLike[str]
Response: TypeAlias = PathLike | Iterable[Result]


def metric_for(
    domain: Domain, name: str = "muc", slots: Iterable[str] | None = None
) -> Metric[Any]:
    if name not in METRICS:
        advice = suggestion(name, METRICS) or f" The metrics are {', '.join(METRICS)}."
        raise InputError(f"There is no metric '{name}'.{advice}")
    if name == "muc" and not is_slot_form(domain):
        return ObjectMetric(domain, slots)
    if slots is not None:
        raise InputError("The slots to score can be chosen only for linked objects.")
    if name == "muc":
        return SlotMetric(domain)
    return CeafMetric(domain) if name == "ceaf-ree" else CeafRmeMetric(domain)


def metric_and_keys(
    domain: Domain,
    paths: PathLike | Iterable[PathLike],
    name: str = "muc",
    slots: Iterable[str] | None = None,
    texts: Iterable[Story] = (),
) -> tuple[Metric[Any], Answers[Any]]:
    """Some keys, and the metric that suits their form. `texts` are for results used as keys."""
    files = all_key_files(paths)
    if name == "muc" and are_annotated(files):
        if slots is not None:
            raise InputError("The slots to score can be chosen only for linked objects.")
        metric: Metric[Any] = SpanMetric(domain, {story.id: story for story in texts})
    else:
        metric = metric_for(domain, name, slots)
    return metric, read_keys(metric, files)


def all_key_files(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    listed = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [file for path in listed for file in key_files(Path(path))]


def are_annotated(files: Iterable[Path]) -> bool:
    """Whether some key files are annotated stories or results, and not in a MUC form."""
    return any(file.is_file() and holds_json(file) for file in files)


def read_keys(metric: Metric[Any], paths: PathLike | Iterable[PathLike]) -> Answers[Any]:
    """The keys in some files, and in the key files of some folders."""
    stories: dict[str, Any] = {}
    warnings: list[Problem] = []
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        for file in key_files(Path(path)):
            if not isinstance(metric, SpanMetric) and file.is_file() and holds_results(file):
                message = "This metric needs a MUC key, not annotated stories or results."
                raise InputError(message, Place(str(file)))
            answers = metric.read(file, is_key=True)
            if not answers.stories:
                raise InputError("This key has no stories.", Place(str(file), 1))
            if repeated := stories.keys() & answers.stories.keys():
                raise InputError(
                    f"'{min(repeated)}' has a key in an earlier file.", Place(str(file))
                )
            stories |= answers.stories
            warnings += answers.warnings
    return Answers(stories, warnings)


def key_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    inside = [f for f in sorted(path.iterdir(), key=str) if f.is_file()]
    files = [f for f in inside if holds_templates(f)]
    if not files:
        # Results often lie beside the keys, so they are keys only where there are no others.
        with_events = [f for f in inside if not f.name.startswith(".") and _has_field(f, "events")]
        files = [f for f in with_events if not _has_field(f, "templates")] or with_events
    if not files:
        raise InputError("There is no key file in this folder.", Place(str(path)))
    return files


def are_results(file: PathLike) -> bool:
    """Whether a file is our own JSON Lines output, and not annotated stories or a MUC file."""
    return _has_field(file, "templates") and _has_field(file, "events")


def _has_field(file: PathLike, name: str) -> bool:
    """Whether the first line of a file is JSON with a list of that name."""
    if not holds_json(file):
        return False
    with unpacked(file) as stream:
        first = next(filter(bytes.strip, byte_lines(chunks(stream))), b"")
    return re.search(rb'"%b"\s*:\s*\[' % name.encode(), first) is not None


def read_response(metric: Metric[Any], response: Response) -> Answers[Any]:
    """A file in the MUC form, or our own results, in memory or as JSON Lines."""
    events: Iterable[tuple[str, Sequence[Template]]]
    place = None
    if not isinstance(response, str | os.PathLike):
        events = ((result.story.id, result.events) for result in response)
    elif Path(response).is_fifo():
        message = "A response is read more than once, so it cannot be a pipe. Save it to a file."
        raise InputError(message, Place(os.fspath(response)))
    elif isinstance(metric, SpanMetric) and not are_results(response):
        return metric.read(response, is_key=False)
    elif holds_results(response):
        events, place = read_events(response), Place(os.fspath(response))
    else:
        return metric.read(response, is_key=False)
    stories: dict[str, Any] = {}
    for story, its in events:
        if story in stories:
            raise InputError(f"The response has two stories with the id '{story}'.", place)
        if lacking := next(_undeclared(its, metric.schema), None):
            message = f"The response has the {lacking}, which the domain's schema lacks."
            raise InputError(f"{message} Is it from another domain, or an older schema?", place)
        try:
            stories[story] = metric.answer(its)
        except InputError as error:
            raise InputError(f"Cannot score {story!r}. {error}", place) from None
    return Answers(stories)


def _undeclared(events: Sequence[Template], schema: Schema) -> Iterator[str]:
    inner = (fill.value for event in events for _, fill in event.walk())
    for each in (*events, *(value for value in inner if isinstance(value, Template))):
        if each.type not in schema.types:
            yield f"type {each.type}"
        else:
            declared = schema.types[each.type].public_slots
            yield from (f"slot {each.type}.{name}" for name in each.slots if name not in declared)
