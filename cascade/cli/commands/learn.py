"""`cascade learn`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from cascade.cli.options import DomainOption, KeysOption, TextsOption
from cascade.cli.output import print_lines, warn
from cascade.cli.progress import estimated_progress
from cascade.cli.reading import Reading, reads_stories
from cascade.errors import InputError, Place
from cascade.files.writing import check_output


@reads_stories
def learn(
    reading: Reading,
    domain: DomainOption,
    texts: TextsOption = None,
    keys: KeysOption = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Default: the domain's learned.grammar."),
    ] = None,
    only: Annotated[
        Literal["rules", "tagger"] | None, Option(help="Learn just one of the two.")
    ] = None,
    support: Annotated[
        int | None, Option(min=1, help="The fewest right fills that a rule adds. Default: 2 or 3.")
    ] = None,
    precision: Annotated[
        float, Option(min=0, max=1, help="The lowest share of right fills among those.")
    ] = 0.2,
    force: Annotated[bool, Option("--force", help="Replace rules learned earlier.")] = False,
) -> None:
    """Train the learned phase from keyed stories, and propose rules as a grammar file.

    Example: cascade learn -d my-domain --keys annotated.jsonl
    """
    from cascade.files.locations import is_installed
    from cascade.language.domain import load_domain
    from cascade.language.tagger_file import KIND, tagger_path
    from cascade.learning import learn as library

    if not keys:
        raise InputError("Learning needs --keys, and --texts unless they are annotated stories.")
    if output and only == "tagger":
        raise InputError("-o names the file of rules, and '--only tagger' writes none.")
    folder = load_domain(domain).folder
    path = output or folder / library.LEARNED
    if is_installed(path):
        raise InputError(
            "Nothing is written into the installed package. Copy the domain, or give -o FILE."
        )
    if only != "tagger":
        check_output(path, "grammar")
        if path.is_file() and not force:
            raise InputError("This file exists. Give --force to replace it.", Place(str(path)))
    if only != "rules" and not output:
        check_output(tagger_path(folder), KIND)
    with estimated_progress() as progress:
        learned = library.learn(
            domain,
            reading.files(texts) if texts else (),
            keys,
            only=only,
            support=support,
            precision=precision,
            replacing=path,
            progress=progress,
        )
    warn(learned.warnings)
    saved = [f"Saved the {what} to {file}." for what, file in learned.save(path).items()]
    print_lines([*learned.lines(), *saved])
