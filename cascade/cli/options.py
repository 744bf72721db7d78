"""The options that several commands share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

DomainOption = Annotated[
    str, Option("--domain", "-d", metavar="DOMAIN", help="A built-in name, or a folder.")
]
PolicyOption = Annotated[
    str | None, Option(metavar="NAME", help="The merge policy, if not the domain's own.")
]
ModelOption = Annotated[
    Path | None, Option(metavar="FILE", help="The policy's model, if not the domain's own.")
]
MetricOption = Annotated[str, Option(metavar="muc|ceaf-ree|ceaf-rme", help="How to score.")]
WorkersOption = Annotated[int, Option(min=1, metavar="N", help="Processes to extract in.")]
JsonOption = Annotated[bool, Option("--json", help="Print JSON.")]
HtmlOption = Annotated[
    Path | None, Option(metavar="FILE", help="Also write a report for a browser.")
]
KeyArgument = Annotated[Path, Argument(metavar="KEY", help="A key file, or a folder of them.")]
TextsOption = Annotated[
    list[Path] | None, Option(metavar="PATH...", help="Files or folders of stories.")
]
KeysOption = Annotated[
    list[Path] | None,
    Option(metavar="PATH...", help="Annotated stories, or the keys of the --texts."),
]
_TAKE_SEVERAL = ("--texts", "--keys")


def spread(arguments: Sequence[str]) -> list[str]:
    """`--texts a b` as `--texts a --texts b`, which is the only form that the parser knows."""
    result: list[str] = []
    option = None
    for argument in arguments:
        if argument.startswith("-") and argument != "-":
            name = argument.partition("=")[0]
            option = name if name in _TAKE_SEVERAL else None
        elif option and result[-1] != option:
            result.append(option)
        result.append(argument)
    return result
