"""`cascade learn`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from cascade.cli.options import DomainOption, KeysOption, TextsOption
from cascade.cli.output import print_lines, warn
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
    support: Annotated[
        int | None, Option(min=1, help="The fewest right fills that a rule adds. Default: 2 or 3.")
    ] = None,
    precision: Annotated[
        float, Option(min=0, max=1, help="The lowest share of right fills among those.")
    ] = 0.2,
    force: Annotated[bool, Option("--force", help="Replace rules learned earlier.")] = False,
) -> None:
    """Propose rules from texts and keys, as a grammar file.

    Example: cascade learn -d my-domain --texts news.jsonl --keys news.key
    """
    from cascade.files.locations import is_installed
    from cascade.language.domain import load_domain
    from cascade.learning.rules import learn as library

    if not texts or not keys:
        raise InputError("Learning needs --texts and --keys.")
    path = output or load_domain(domain).folder / library.LEARNED
    if is_installed(path):
        raise InputError("Rules are never written into the installed package. Give -o FILE.")
    check_output(path, "grammar")
    if path.is_file() and not force:
        raise InputError("This file exists. Give --force to replace it.", Place(str(path)))
    learned = library.learn(
        domain, reading.files(texts), keys, support=support, precision=precision, replacing=path
    )
    warn(learned.warnings)
    learned.save(path)
    print_lines([*learned.lines(), f"Saved the rules to {path}."])
