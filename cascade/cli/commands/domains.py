"""`cascade domains`."""

from typing import Annotated

from typer import Option

from cascade.authoring.catalogue import outline
from cascade.cli.output import print_lines
from cascade.language.domain import built_in_domains, load_domain


def domains(
    domain: Annotated[
        str | None,
        Option("--domain", "-d", metavar="DOMAIN", help="Only this built-in name, or folder."),
    ] = None,
) -> None:
    """List the built-in domains, with the slots of their events.

    Example: cascade domains -d succession
    """
    for number, name in enumerate(built_in_domains() if domain is None else [domain]):
        print_lines([*([""] if number else []), *outline(load_domain(name))])
