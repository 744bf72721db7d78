"""`cascade test`."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

import cascade
from cascade.cli.options import DomainOption, KeysOption, ModelOption, PolicyOption, TextsOption
from cascade.cli.output import print_lines, warn


def test(
    domain: DomainOption,
    texts: TextsOption = None,
    keys: KeysOption = None,
    baseline: Annotated[
        Path | None, Option(metavar="FILE", help="The saved fills to compare with.")
    ] = None,
    policy: PolicyOption = None,
    model: ModelOption = None,
    accept: Annotated[
        bool, Option("--accept", help="Save the present fills as the baseline.")
    ] = False,
) -> None:
    """Run a domain's rule examples, and its keyed stories against their baseline.

    Example: cascade test -d my-domain --texts news.jsonl --keys news.key --baseline news.baseline
    """
    from cascade.regression import Suite

    suite = Suite(cascade.load(domain, policy, model), texts or (), keys or (), baseline)
    warn(suite.warnings)
    report = suite.accept() if accept else suite.run()
    print_lines(report.lines())
    raise Exit(0 if report.passed else 1)
