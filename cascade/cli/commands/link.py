"""`cascade link`."""

import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, TextIO

from typer import Argument, BadParameter, Exit, Option

import cascade
from cascade.cli.commands.extract import STORIES_FAILED
from cascade.cli.options import DomainOption, WorkersOption
from cascade.cli.output import open_file, print_lines, standard_output, warn
from cascade.cli.reading import Reading, reads_stories
from cascade.errors import InputError, StoryError
from cascade.files.writing import check_output
from cascade.formats.escapes import inert
from cascade.formats.writers.registry import format_named_by
from cascade.formats.writers.typed_rows import ROW_FORMATS, write_rows
from cascade.linking.table import LinkedTable
from cascade.text.plurals import counted

FORMATS = (*ROW_FORMATS, "html")


@reads_stories
def link(
    reading: Reading,
    inputs: Annotated[
        list[str],
        Argument(metavar="INPUT", help="Flat results or stories: files, folders, or - for a pipe."),
    ],
    domain: DomainOption,
    aliases: Annotated[
        Path | None, Option(metavar="FILE", help="A CSV file with the columns alias and name.")
    ] = None,
    min_confidence: Annotated[
        float | None, Option(min=0, max=1, metavar="P", help="Leave out events that are less sure.")
    ] = None,
    explain: Annotated[
        bool, Option("--explain", help="Show each event's reports, joins and values.")
    ] = False,
    model: Annotated[
        Path | None, Option(metavar="FILE", help="The linker's weights, if not the domain's own.")
    ] = None,
    train: Annotated[
        list[Path] | None,
        Option(metavar="KEY", help="Train the weights from a key of real events, and save them."),
    ] = None,
    format: Annotated[
        str | None,
        Option(
            metavar="|".join(FORMATS),
            help="Default: table on a terminal, or by the suffix of -o, or else jsonl.",
        ),
    ] = None,
    workers: WorkersOption = 1,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Replaces only earlier results, at the end."),
    ] = None,
) -> None:
    """Make one row for each real event, across stories.

    A story that fails is named, the others are linked, and the exit status is 3.

    Example: cascade link -d succession -o changes.csv news.jsonl
    """
    if train and (explain or model or format or min_confidence is not None):
        raise BadParameter("--train takes no --explain, --model, --format or --min-confidence.")
    if output and str(output) == "-":
        output = None
    if explain and (format or output):
        raise BadParameter("--explain prints text, so leave --format and -o out.")
    # Leaving by an exception removes the draft of the output.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    failed = 0

    def report(failure: StoryError) -> None:
        nonlocal failed
        failed += 1
        warn([inert(str(failure))])

    files = reading.files(inputs)
    sources = [*inputs, *(file.path for file in files), aliases, model, *(train or ())]
    if train:
        if output:
            check_output(output, "linker", sources)
        trained = cascade.train_linker(domain, files, train, aliases, workers, report)
        pairs = counted(trained.pairs, "training pair")
        summary = f"Right on {pairs}: {trained.right_before} before, {trained.right_after} after."
        print_lines([summary, f"Wrote {trained.save(output)}."])
    else:
        usual = "table" if sys.stdout.isatty() else "jsonl"
        format = format or (format_named_by(output) if output else usual)
        if format not in FORMATS:
            known = ", ".join(FORMATS)
            raise InputError(f"Rows cannot be written as '{format}'. The formats are {known}.")
        if output:
            check_output(output, format, sources)
        table = cascade.link(
            domain,
            files,
            aliases,
            min_confidence,
            model,
            workers,
            report,
            keep_texts=format == "html",
        )
        if failed and not table:
            warn(["No event was found in the stories that did not fail, so nothing was written."])
            raise Exit(STORIES_FAILED)
        if explain:
            print_lines(_explanations(table))
        else:
            with open_file(output, format) if output else standard_output() as stream:
                _write(table, format, Path(domain).resolve().name, stream)
    if failed:
        warn([f"{counted(failed, 'story', 'stories')} failed. The rest were linked."])
        raise Exit(STORIES_FAILED)


def _write(table: LinkedTable, format: str, name: str, stream: TextIO) -> None:
    if format == "html":
        # Imported here because Jinja is slow to load, and the other formats do not need it.
        from cascade.report import of_linked

        stream.write(of_linked(table, name).html)
    else:
        write_rows(table, table.columns, format, stream)


def _explanations(table: LinkedTable) -> Iterator[str]:
    for number, event in enumerate(table.events, 1):
        values = (event.row[slot] for slot in table.settings.identity)
        yield f"Event {number}: " + " | ".join(str(each) for each in values if each is not None)
        yield from (f"  {line}" for line in table.explain(event))
        yield ""
