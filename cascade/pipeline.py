"""From input files to formatted output, on one core or several.

Workers parse, extract and render. The parent only cuts the input up and writes what comes back.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, groupby, islice
from typing import Any, NamedTuple, TextIO

from cascade.errors import InputError
from cascade.extraction.extractor import Extractor, OnFailure, render_each, weight, without_failures
from cascade.extraction.result import Result
from cascade.extraction.workers import batched, ordered_map
from cascade.files.reading import byte_lines, chunks
from cascade.formats.readers.stories import STANDARD_INPUT, InputFile
from cascade.formats.writers.registry import format_for
from cascade.text.story import Story

NO_STORY = "The input holds no story, so nothing was written."
BATCH_SECONDS = 0.025
SMALLEST_BATCH, LARGEST_BATCH = 4_000, 128_000


class _Pace:
    """Sizes batches by time, since one domain reads thirty times as fast as another.

    Short batches keep the parent busy, and long ones leave workers idle at the end.
    """

    def __init__(self) -> None:
        self.size = SMALLEST_BATCH

    def outputs(self, batches: Iterable[tuple[list[Any], float]]) -> Iterator[Any]:
        for batch, seconds in batches:
            step = 1.25 if seconds < BATCH_SECONDS else 0.8
            self.size = min(max(int(self.size * step), SMALLEST_BATCH), LARGEST_BATCH)
            yield from batch


class _Lines(NamedTuple):
    """Whole lines of a JSON Lines file, not yet parsed."""

    file: InputFile
    first_line: int
    data: bytes


_Batch = _Lines | InputFile | list[Story]


def extract_files(
    extractor: Extractor,
    files: Sequence[InputFile],
    stream: TextIO,
    format: str = "jsonl",
    workers: int = 1,
    on_failure: OnFailure | None = None,
    watch: Callable[[Iterator[Any]], Iterable[Any]] = iter,
) -> int:
    """Extract from files and write the results, with the same bytes for any number of workers.

    Args:
        extractor: What `cascade.load` gave.
        files: What `cascade.formats.input_files` gave.
        stream: Where to write.
        format: A name in `cascade.formats.WRITERS`.
        workers: The number of processes.
        on_failure: Takes the error of each story that fails. Without it, the error is raised.
        watch: Wraps an iterator that has an item for each story written, as a progress bar does.

    Returns:
        The number of stories written.

    Raises:
        InputError: The files hold no story.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("news.txt").write_text("Ann Lee was named president of Acme Corp.")
        >>> import io
        >>> from cascade.formats import input_files
        >>> import cascade
        >>> extractor = cascade.load("succession")
        >>> extract_files(extractor, input_files("news.txt"), io.StringIO())
        1
    """
    render, join, *_ = format_for(format, extractor.domain)
    written = 0

    def counting(outputs: Iterable[Any]) -> Iterator[Any]:
        nonlocal written
        is_empty = True
        for output in outputs:
            is_empty = False
            written += not isinstance(output, InputError)
            yield output
        if is_empty:
            raise InputError(NO_STORY)

    with closing(render_files(extractor, files, render, workers)) as outputs:
        join(watch(without_failures(counting(outputs), on_failure)), stream)
    return written


def render_files(
    extractor: Extractor,
    files: Sequence[InputFile],
    render: Callable[[Result], Any],
    workers: int = 1,
    skip: int = 0,
) -> Generator[Any, None, None]:
    """Each story's rendered result or its error, in order, after the first `skip` stories."""
    begun, unread = _after(files, skip)
    if workers == 1:
        stories = chain(begun, (story for file in unread for story in file.stories()))
        yield from render_each(extractor, render, stories)
        return
    work = partial(_render_batch, extractor, render)
    pace = _Pace()
    batches = chain(_story_batches(begun, pace), _batches(unread, pace))
    with closing(ordered_map(work, batches, workers)) as done:
        yield from pace.outputs(done)


def _after(files: Sequence[InputFile], skip: int) -> tuple[Iterator[Story], Iterator[InputFile]]:
    """The rest of the file in which the skipped stories end, and the files that follow it."""
    unread = iter(files)
    stories: Iterator[Story] = iter(())
    while skip and (file := next(unread, None)):
        stories = file.stories()
        skip -= sum(1 for _ in islice(stories, skip))
    return stories, unread


def _batches(files: Iterable[InputFile], pace: _Pace) -> Iterator[_Batch]:
    for share, run in groupby(files, _share):
        if share == "lines":
            yield from (lines for file in run for lines in _cut(file, pace))
        elif share == "file":
            yield from run
        else:
            yield from _story_batches((story for file in run for story in file.stories()), pace)


def _story_batches(stories: Iterable[Story], pace: _Pace) -> Iterator[_Batch]:
    return batched(stories, lambda story: weight(story) / pace.size, 1)


def _share(file: InputFile) -> str:
    """What a worker is sent. Finding a page's article takes longer than extracting from it."""
    if file.format == "html" and file.path != STANDARD_INPUT and os.path.isfile(file.path):
        return "file"
    return "lines" if file.is_by_line else "stories"


def _cut(file: InputFile, pace: _Pace) -> Iterator[_Lines]:
    line = 1
    with file.opened() as stream:
        for lines in batched(byte_lines(chunks(stream)), lambda each: len(each) / pace.size, 1):
            yield _Lines(file, line, b"".join(lines))
            line += len(lines)


def _render_batch(
    extractor: Extractor, render: Callable[[Result], Any], batch: _Batch
) -> tuple[list[Any], float]:
    started = time.process_time()
    stories: Iterable[Story]
    if isinstance(batch, _Lines):
        stories = batch.file.stories_in([batch.data], batch.first_line)
    elif isinstance(batch, InputFile):
        stories = batch.stories()
    else:
        stories = batch
    done = []
    try:
        for output in render_each(extractor, render, stories):
            done.append(output)
    except InputError as error:
        # The stories before a bad line are written, as they are with one worker.
        done.append(error)
    return done, time.process_time() - started
