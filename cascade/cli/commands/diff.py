"""`cascade diff`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

import cascade
from cascade.cli.options import DomainOption, JsonOption, KeyArgument, MetricOption
from cascade.cli.output import print_json, print_lines, warn


def diff(
    key: KeyArgument,
    before: Annotated[Path, Argument(metavar="BEFORE", help="One response.")],
    after: Annotated[Path, Argument(metavar="AFTER", help="The other.")],
    domain: DomainOption,
    metric: MetricOption = "muc",
    json: JsonOption = False,
) -> None:
    """Compare two responses against a key.

    Example: cascade diff -d succession news.key old.muc new.muc
    """
    from cascade.scoring import report

    result = cascade.diff(domain, key, before, after, metric)
    warn(dict.fromkeys([*report.warnings(result.before), *report.warnings(result.after)]))
    if json:
        print_json(result.to_dict())
    else:
        print_lines(report.differences(result))
