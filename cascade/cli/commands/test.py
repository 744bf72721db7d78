"""`cascade test`."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

import cascade
from cascade.cli.options import DomainOption, KeysOption, ModelOption, PolicyOption, TextsOption
from cascade.cli.output import print_lines, warn
from cascade.cli.reading import Reading, reads_stories
from cascade.cli.rerun import WatchOption, rerun


@reads_stories
def test(
    reading: Reading,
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
    watch: WatchOption = False,
) -> None:
    """Run a domain's rule examples, and its keyed stories against their baseline.

    The first run needs --accept, which saves the baseline. Leave it out after that.

    Example: cascade test -d my-domain --texts news.jsonl --keys news.key --baseline base --accept
    """
    from cascade.regression import Suite

    def run() -> bool:
        suite = Suite(
            cascade.load(domain, policy, model), reading.files(texts), keys or (), baseline
        )
        warn(suite.warnings)
        report = suite.accept() if accept else suite.run()
        print_lines(report.lines())
        return report.passed

    if watch and accept:
        raise cascade.InputError("--accept with --watch would accept every change unseen.")
    if watch:
        rerun(run, domain, [*(texts or ()), *(keys or ()), baseline, model])
    raise Exit(0 if run() else 1)
