"""`cascade extract`."""

import signal
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option

import cascade
from cascade.cli.options import DomainOption, ModelOption, PolicyOption, WorkersOption
from cascade.cli.output import open_file, standard_output, warn
from cascade.cli.progress import progress
from cascade.cli.reading import Reading, reads_stories
from cascade.errors import StoryError
from cascade.files.writing import check_output
from cascade.formats import WRITERS
from cascade.formats.escapes import inert
from cascade.formats.writers.registry import format_named_by, known_format
from cascade.pipeline import extract_files
from cascade.text.plurals import counted

STORIES_FAILED = 3


@reads_stories
def extract(
    reading: Reading,
    inputs: Annotated[
        list[str], Argument(metavar="INPUT", help="Files, folders, or - for standard input.")
    ],
    domain: DomainOption,
    policy: PolicyOption = None,
    model: ModelOption = None,
    view: Annotated[
        str | None, Option(metavar="NAME", help="A named view, such as flat: one fact to a row.")
    ] = None,
    min_confidence: Annotated[
        float | None,
        Option(
            min=0, max=1, metavar="P", help="Leave out events that are less likely to be right."
        ),
    ] = None,
    format: Annotated[
        str | None,
        Option(
            metavar="|".join(WRITERS),
            help="Default: table on a terminal, or by the suffix of -o, or else jsonl.",
        ),
    ] = None,
    workers: WorkersOption = 1,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on a Dask cluster. Needs -o FOLDER.")
    ] = None,
    shard_size: Annotated[
        int | None,
        Option(min=1, metavar="BYTES", help="Input for each part on a cluster. Default: 16 MB."),
    ] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="PATH", help="Replaces only earlier results, at the end."),
    ] = None,
    resume: Annotated[
        bool, Option("--resume", help="Save progress, and continue a run that stopped. Needs -o.")
    ] = False,
) -> None:
    """Extract a domain's events from stories.

    A story that fails is named, the others are written, and the exit status is 3.

    Example: cascade extract -d succession --format muc news.jsonl
    """
    if format is not None:
        known_format(format)
    # Leaving by an exception removes the draft of the output.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    failed = 0

    def report(failure: StoryError) -> None:
        nonlocal failed
        failed += 1
        warn([inert(str(failure))])

    if resume and (output is None or str(output) == "-"):
        raise BadParameter("--resume needs -o FILE.")
    if scheduler is None:
        if shard_size:
            raise BadParameter("--shard-size needs --scheduler.")
        files = reading.files(inputs)
        if output is None or str(output) == "-":
            output, destination = None, standard_output()
            format = format or ("table" if sys.stdout.isatty() else "jsonl")
        else:
            sources = [*inputs, *(file.path for file in files), model]
            check_output(output, format or format_named_by(output, "jsonl"), sources)
            format = format or format_named_by(output)
            destination = open_file(output, format)
        extractor = cascade.load(
            domain, policy=policy, model=model, view=view, min_confidence=min_confidence
        )
        if resume and output:
            from cascade.resuming import extract_resumably

            with progress("stories") as watch:
                done = extract_resumably(extractor, files, output, format, workers, report, watch)
            if done.reused:
                warn([f"Resumed after {counted(done.reused, 'story', 'stories')}."])
            _require_stories(done.written, output)
        else:
            # Results that scroll past show progress already, and a bar would garble them.
            with destination as stream, progress("stories", not stream.isatty()) as watch:
                written = extract_files(extractor, files, stream, format, workers, report, watch)
                _require_stories(written, output)
    else:
        import logging

        from cascade.batch.shards import SHARD_SIZE
        from cascade.cluster import extract_on_cluster

        if output is None or str(output) == "-":
            raise BadParameter("--scheduler needs -o FOLDER.")
        if workers != 1:
            raise BadParameter("--scheduler uses the cluster's workers, so leave --workers out.")
        extractor = cascade.load(
            domain, policy=policy, model=model, view=view, min_confidence=min_confidence
        )
        # Dask logs a traceback for each trouble that we report in a line.
        logging.disable(logging.ERROR)
        with progress("parts") as watch:
            summary = extract_on_cluster(
                extractor,
                inputs,
                output,
                scheduler,
                format or "jsonl",
                reading.format,
                shard_size or SHARD_SIZE,
                watch,
                encoding=reading.encoding,
                columns=reading.columns,
            )
        for failure in summary.failures:
            report(failure)
        new = len(summary.parts) - summary.reused
        warn([f"Parts in {output}: {new:,} written, {summary.reused:,} reused."])
    if failed:
        warn([f"{counted(failed, 'story', 'stories')} failed. The rest were written."])
        raise Exit(STORIES_FAILED)


def _require_stories(written: int, output: Path | None) -> None:
    if output and not written:
        warn([f"Every story failed, so {output} was not written."])
        raise Exit(STORIES_FAILED)
