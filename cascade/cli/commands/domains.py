"""`cascade domains`."""

from typing import Annotated

from typer import Option

from cascade.authoring.catalogue import guard_outline, outline
from cascade.authoring.json_schema import json_schema
from cascade.cli.output import print_json, print_lines
from cascade.errors import InputError
from cascade.language.domain import built_in_domains, load_domain


def domains(
    domain: Annotated[
        str | None,
        Option("--domain", "-d", metavar="DOMAIN", help="Only this built-in name, or folder."),
    ] = None,
    guards: Annotated[
        bool, Option("--guards", help="Also each guard, with its reason for stopping a rule.")
    ] = False,
    as_json_schema: Annotated[
        bool, Option("--json-schema", help="Print a JSON Schema of its annotated stories.")
    ] = False,
) -> None:
    """List the built-in domains, with the slots of their events and their views.

    Example: cascade domains -d succession
    """
    if as_json_schema:
        if domain is None:
            raise InputError("--json-schema describes one domain. Name it with -d.")
        print_json(json_schema(load_domain(domain)))
        return
    for number, name in enumerate(built_in_domains() if domain is None else [domain]):
        loaded = load_domain(name)
        print_lines([*([""] if number else []), *outline(loaded)])
        if guards:
            print_lines(guard_outline(loaded))
