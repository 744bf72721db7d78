"""`cascade new`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cascade.cli.output import print_lines, warn
from cascade.cli.windows import quoted
from cascade.language.domain import built_in_domains


def new(
    folder: Annotated[Path, Argument(metavar="DIR", help="The folder to make.")],
    source: Annotated[
        str | None, Option("--from", metavar="BUILT_IN", help="Copy this built-in domain.")
    ] = None,
    keys: Annotated[
        list[Path] | None,
        Option(metavar="PATH...", help="Derive the schema from these key files or folders."),
    ] = None,
) -> None:
    """Start a domain: a small working one, a copy, or the schema of some keys. Overwrites nothing.

    Example: cascade new my-domain --keys news.key
    """
    from cascade.authoring.scaffold import new_domain
    from cascade.scoring.metrics import all_key_files, are_annotated

    made = new_domain(folder, source, keys or ())
    warn(f"warning: {problem}" for problem in made.warnings)
    # A bare name would mean the built-in domain.
    domain = quoted(f"./{folder}" if str(folder) in built_in_domains() else str(folder))
    advice = f"Edit the grammar, with this running beside it: cascade test -d {domain} --watch"
    if keys:
        texts = "" if are_annotated(all_key_files(keys)) else " --texts TEXTS"
        advice = (
            "It has no rules yet. Write some, or have them proposed: "
            f"cascade learn -d {domain}{texts} --keys {quoted(*map(str, keys))}"
        )
    print_lines([*(f"Wrote {file}" for file in made.files), advice])
