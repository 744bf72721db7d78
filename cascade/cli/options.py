"""The options that several commands share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from cascade.formats import READERS

DomainOption = Annotated[
    str, Option("--domain", "-d", metavar="DOMAIN", help="A built-in name, or a folder.")
]
PolicyOption = Annotated[
    str | None, Option(metavar="NAME", help="The merge policy, if not the domain's own.")
]
ModelOption = Annotated[
    Path | None, Option(metavar="FILE", help="The policy's model, if not the domain's own.")
]
MetricOption = Annotated[str, Option(metavar="muc|ceaf-ree", help="How to score.")]
JsonOption = Annotated[bool, Option("--json", help="Print JSON.")]
KeyArgument = Annotated[Path, Argument(metavar="KEY", help="A key file, or a folder of them.")]
TextsOption = Annotated[
    list[Path] | None, Option(metavar="PATH...", help="Files or folders of stories.")
]
KeysOption = Annotated[
    list[Path] | None, Option(metavar="PATH...", help="Files or folders of their keys.")
]


def _input(metavar: str, help: str) -> Any:
    return Option(metavar=metavar, help=help, rich_help_panel="Input")


InputFormatOption = Annotated[
    str | None, _input("|".join(READERS), "Default: by the file's suffix, or else text.")
]
EncodingOption = Annotated[str | None, _input("NAME", "Such as cp1252. Default: utf-8.")]
TextColumnOption = Annotated[str | None, _input("NAME", "In CSV or JSON Lines. Default: text.")]
IdColumnOption = Annotated[str | None, _input("NAME", "Default: id, if there is one.")]
TitleColumnOption = Annotated[str | None, _input("NAME", "Default: title, if there is one.")]
DateColumnOption = Annotated[str | None, _input("NAME", "Default: date, if there is one.")]
DateFormatOption = Annotated[str | None, _input("FORM", "Such as %d/%m/%Y. Default: ISO.")]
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
