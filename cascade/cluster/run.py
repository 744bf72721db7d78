"""The client's side of a run: planning the parts, and waiting for those that are missing."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from attrs import frozen

from cascade.batch.folder import Folder, part_name
from cascade.batch.job import Job, Outcome, Task, pack, part_digest, write_part
from cascade.batch.shards import SHARD_SIZE, Shard, cut, ids_of, numbered, survey
from cascade.errors import CascadeError, InputError, Place, StoryError
from cascade.extraction.extractor import Extractor
from cascade.formats.readers.records import Columns
from cascade.formats.readers.stories import InputFile, input_files
from cascade.formats.writers.registry import Format, format_for
from cascade.formats.writers.repeats import Suffixes
from cascade.pipeline import NO_STORY


@frozen
class Summary:
    parts: tuple[Path, ...]
    """In the input's order."""
    reused: int
    """How many of them an earlier run had finished."""
    failures: tuple[StoryError, ...]


def extract_on_cluster(
    extractor: Extractor,
    inputs: Sequence[str | os.PathLike[str]],
    folder: str | os.PathLike[str],
    scheduler: str,
    format: str = "jsonl",
    input_format: str | None = None,
    shard_size: int = SHARD_SIZE,
    watch: Callable[[Iterator[Any]], Iterable[Any]] = iter,
    *,
    encoding: str | None = None,
    columns: Columns | None = None,
) -> Summary:
    """Extract on a Dask cluster, and fill a folder with one part for each shard of the input.

    Args:
        extractor: What `cascade.load` gave.
        inputs: Files and folders that every worker can read.
        folder: Where the parts go. A second run does only those that are missing.
        scheduler: The address of the cluster's scheduler.
        format: The output format.
        input_format: As `format` in `read_stories`.
        shard_size: About how many bytes of input go into one part.
        watch: Wraps an iterator that has an item for each part written, as a progress bar does.
        encoding: As in `read_stories`.
        columns: As in `read_stories`.

    Returns:
        A summary of the run.

    Example:
        With a `distributed.Client` called `client`:
        `extract_on_cluster(extractor, ["news"], "out", client.scheduler.address)`
    """
    output = Folder(Path(folder).resolve())
    files = input_files(*inputs, format=input_format, encoding=encoding, columns=columns)
    shards = cut(files, shard_size)
    for given in inputs:
        path = Path(given).resolve()
        if output.path.is_relative_to(path) or path.parent == output.path:
            raise InputError("The output needs a folder apart from the input.", Place(str(given)))
    if not _has_a_story(files):
        raise InputError(NO_STORY)
    form = format_for(format, extractor.domain)
    job = pack(extractor, form)
    with _connected(scheduler) as (client, as_completed):
        output.prepare()
        tasks = list(_tasks(client, shards, job, form, output))
        missing = [task for task in tasks if not output.has(task.part.name)]
        written = {}
        if missing:
            # Scattered data dies with its worker, but the scheduler can make a task's again.
            sent = client.submit(Job, *job, pure=False)
            futures = client.map(write_part, missing, job=sent, pure=False)
            names_by_key = {f.key: t.part.name for f, t in zip(futures, missing, strict=True)}
            for future in watch(as_completed(futures)):
                written[names_by_key[future.key]] = future.result()
    outcomes = [written.get(task.part.name, Outcome(task.part.name)) for task in tasks]
    names = [outcome.name for outcome in outcomes]
    failures = tuple(failure for outcome in outcomes for failure in outcome.failures)
    for message in (message for outcome in outcomes for message in outcome.warnings):
        warnings.warn(message, stacklevel=2)
    output.publish(names, failures)
    return Summary(tuple(Path(folder, name) for name in names), len(tasks) - len(missing), failures)


def _has_a_story(files: Iterable[InputFile]) -> bool:
    # The workers read these stories again, and report their warnings and failures.
    with warnings.catch_warnings(action="ignore"):
        try:
            return any(True for file in files for _ in file.stories())
        except StoryError:
            return True


def _tasks(
    client: Any, shards: Sequence[Shard], job: Job, form: Format, output: Folder
) -> Iterator[Task]:
    surveys = client.gather(client.map(survey, shards, pure=False))
    shards = list(numbered(shards, surveys))
    # A part's ids must differ from those of all the parts before it.
    ids = client.gather(client.map(ids_of, shards, pure=False)) if form.groups_by_id else None
    taken = Suffixes()
    for number, (shard, contents) in enumerate(zip(shards, surveys, strict=True)):
        every = enumerate(map(taken.next_for, ids[number] if ids else ()))
        suffixes = {at: suffix for at, suffix in every if suffix}
        name = part_name(number, part_digest(job, shard, contents, suffixes), form.suffix)
        yield Task(shard, contents, suffixes, output.unfinished / name)


@contextmanager
def _connected(address: str) -> Iterator[tuple[Any, Any]]:
    try:
        import distributed
    except ImportError:
        raise CascadeError("A cluster needs Dask: pip install 'cascade-ie[dask]'") from None
    dask: Any = distributed
    try:
        client = dask.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot reach a scheduler at '{address}': {error}") from None
    advice = "Run the command again to do the parts that are missing."
    try:
        yield client, lambda futures: dask.as_completed(futures, loop=client.loop)
    except dask.KilledWorker:
        raise CascadeError(f"Several workers died on the same shard. {advice}") from None
    except (CancelledError, OSError):
        raise CascadeError(f"The scheduler was lost, or cancelled the work. {advice}") from None
    except (ImportError, RuntimeError) as error:
        advice = "The scheduler and the workers need the client's versions of Cascade and Dask."
        raise CascadeError(f"The cluster could not run the work. {advice}\n{error}") from error
    finally:
        client.close()
