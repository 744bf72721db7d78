"""A run on one machine that can be killed, and then continued."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from attrs import frozen

from cascade.batch.checkpoints import Checkpoints
from cascade.batch.job import digest_of, job_digests
from cascade.batch.shards import survey, whole_file
from cascade.errors import InputError, Place, StoryError
from cascade.extraction.extractor import Extractor, OnFailure, without_failures
from cascade.files.writing import check_output, is_replaceable, write_output
from cascade.formats.readers.stories import InputFile
from cascade.formats.writers.registry import format_for
from cascade.pipeline import NO_STORY, render_files


@frozen
class Summary:
    written: int
    """The number of stories in the output. If every story failed, no output is written."""
    reused: int
    """The number of stories that earlier runs had done."""


def extract_resumably(
    extractor: Extractor,
    files: Sequence[InputFile],
    output: str | os.PathLike[str],
    format: str = "jsonl",
    workers: int = 1,
    on_failure: OnFailure | None = None,
    watch: Callable[[Iterator[Any]], Iterable[Any]] = iter,
) -> Summary:
    """Write what `extract_files` would, and continue from where the same call last stopped.

    Args:
        extractor: What `cascade.load` gave.
        files: What `cascade.formats.input_files` gave. They must be ordinary files.
        output: The file to write. Progress is kept in a hidden folder beside it.
        format: A name in `cascade.formats.WRITERS`.
        workers: The number of processes, which may differ from one run to the next.
        on_failure: Takes the error of each story that fails, or that failed in an earlier run.
            Without it, the error is raised.
        watch: Wraps an iterator that has an item for each story done, as a progress bar does.

    Returns:
        A summary of the run.

    Raises:
        InputError: The run that stopped had other input, or was set up in another way.

    Example:
        >>> import cascade
        >>> from cascade.formats import input_files
        >>> _ = Path("news.txt").write_text("Ann Lee was named president of Acme Corp.")
        >>> extract_resumably(cascade.load("succession"), input_files("news.txt"), "events.jsonl")
        Summary(written=1, reused=0)
    """
    check_output(output, format, [file.path for file in files])
    if not is_replaceable(output):
        message = "Only a run that writes to an ordinary file can be resumed."
        raise InputError(message, Place(os.fspath(output)))
    form = format_for(format, extractor.domain)
    settings = job_digests(extractor, form) | _input_digests(files)
    checkpoints = Checkpoints(Path(output), settings)
    checkpoints.open()
    reused = checkpoints.stories
    written = sum(1 for _ in without_failures(checkpoints.outputs(), on_failure))

    def reporting(outputs: Iterable[Any]) -> Iterator[Any]:
        nonlocal written
        for each in outputs:
            written += sum(1 for _ in without_failures([each], on_failure))
            yield each

    with closing(render_files(extractor, files, form.render, workers, skip=reused)) as outputs:
        checkpoints.save(watch(reporting(outputs)))
    if not _input_digests(files).items() <= settings.items():
        checkpoints.remove()
        raise InputError("The input changed during the run, so nothing was written.")
    if written:
        with write_output(output, format, draft_folder=checkpoints.path) as stream:
            form.join((x for x in checkpoints.outputs() if not isinstance(x, StoryError)), stream)
    checkpoints.remove()
    if not checkpoints.stories:
        raise InputError(NO_STORY)
    return Summary(written, reused)


def _input_digests(files: Sequence[InputFile]) -> dict[str, str]:
    """The files may move, so long as they keep the names that their stories go by."""
    contents = survey([whole_file(file, "A run that can be resumed") for file in files])
    options = {repr((file.format, file.encoding, file.columns)) for file in files}
    return {
        "input": digest_of([[file.name, file.format] for file in files] + [contents]),
        "way of reading the input": digest_of(sorted(options)),
    }
