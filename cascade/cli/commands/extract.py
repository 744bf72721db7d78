"""`cascade extract`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import cascade
from cascade.cli.options import DomainOption, ModelOption, PolicyOption
from cascade.cli.output import open_output
from cascade.cli.progress import with_progress
from cascade.errors import InputError, suggestion
from cascade.formats import READERS, WRITERS, read_stories


def extract(
    inputs: Annotated[
        list[str], Argument(metavar="INPUT", help="Files, folders, or - for standard input.")
    ],
    domain: DomainOption,
    policy: PolicyOption = None,
    model: ModelOption = None,
    format: Annotated[
        str | None,
        Option(metavar="|".join(WRITERS), help="Default: table on a terminal, otherwise jsonl."),
    ] = None,
    input_format: Annotated[
        str | None,
        Option(metavar="|".join(READERS), help="Default: jsonl for .jsonl files, otherwise text."),
    ] = None,
    workers: Annotated[int, Option(min=1, metavar="N", help="Processes to extract in.")] = 1,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Written only if the whole run succeeds."),
    ] = None,
) -> None:
    """Extract a domain's events from stories.

    Example: cascade extract -d succession --format muc news.jsonl
    """
    if format is not None and format not in WRITERS:
        advice = suggestion(format, WRITERS) or f" The formats are {', '.join(WRITERS)}."
        raise InputError(f"There is no format '{format}'.{advice}")
    stories = read_stories(*inputs, format=input_format)
    extractor = cascade.load(domain, policy=policy, model=model)
    with open_output(output) as stream:
        on_terminal = stream.isatty()
        write = WRITERS[format or ("table" if on_terminal else "jsonl")]
        results = extractor.extract_all(stories, workers=workers)
        # Results that scroll past show progress already, and a bar would garble them.
        with closing(with_progress(results, "stories", show=not on_terminal)) as counted:
            write(counted, extractor.domain, stream)
