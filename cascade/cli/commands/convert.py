"""`cascade convert`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import cascade
from cascade.cli.options import TextsOption
from cascade.cli.output import standard_output, warn
from cascade.cli.reading import Reading, reads_stories
from cascade.text.plurals import counted


@reads_stories
def convert(
    reading: Reading,
    keys: Annotated[list[Path], Argument(metavar="KEYS...", help="Files or folders.")],
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="A new file. Default: standard output."),
    ] = None,
    source: Annotated[
        str | None,
        Option(
            "--from",
            metavar="FORMAT",
            help="brat, label-studio, prodigy, spacy, annotated, results or muc. "
            "Default: by suffix or content.",
        ),
    ] = None,
    target: Annotated[
        str | None,
        Option("--to", metavar="annotated|muc", help="Default: muc for a .key or .muc file."),
    ] = None,
    domain: Annotated[
        str | None, Option("--domain", "-d", metavar="DOMAIN", help="Needed for MUC keys.")
    ] = None,
    texts: TextsOption = None,
    type: Annotated[
        str | None, Option(metavar="NAME", help="The event that takes the spans that are in none.")
    ] = None,
    trigger: Annotated[
        str | None, Option(metavar="LABEL,...", help="The labels of the spans that are triggers.")
    ] = None,
) -> None:
    """Convert labels and keys to annotated stories, or to MUC keys.

    Example: cascade convert brat-folder -o stories.jsonl
    """
    made = cascade.convert(
        keys,
        output,
        source=source,
        target=target,
        domain=domain,
        texts=reading.files(texts),
        type=type,
        triggers=[each.strip() for each in trigger.split(",")] if trigger else (),
    )
    if output is None:
        with standard_output() as stream:
            stream.write(made.text)
    events = counted(sum(len(each.events) for each in made.stories), "event")
    warn([*made.warnings, f"{events} in {counted(len(made.stories), 'story', 'stories')}"])
