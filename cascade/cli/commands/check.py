"""`cascade check`."""

from typing import Annotated

from typer import Exit, Option

from cascade.cli.options import DomainOption, KeysOption, ModelOption, PolicyOption, TextsOption
from cascade.cli.output import print_lines, warn
from cascade.cli.reading import Reading, reads_stories
from cascade.cli.rerun import WatchOption, rerun


@reads_stories
def check(
    reading: Reading,
    domain: DomainOption,
    texts: TextsOption = None,
    keys: KeysOption = None,
    policy: PolicyOption = None,
    model: ModelOption = None,
    coverage: Annotated[
        bool,
        Option(
            "--coverage",
            help="List the guards, definitions and branches that no example or story needs.",
        ),
    ] = False,
    watch: WatchOption = False,
) -> None:
    """Report a domain's errors and lints. With stories, show each rule's matches and precision.

    Example: cascade check -d my-domain --texts news.jsonl --keys news.key
    """
    from cascade.authoring.checking.check import check
    from cascade.authoring.checking.coverage import coverage as measure_coverage
    from cascade.authoring.checking.yields import rule_yields
    from cascade.extraction.extractor import Extractor
    from cascade.language.models import load_policy

    def run() -> bool:
        findings = check(domain)
        print_lines(findings.lines())
        if (texts or keys or coverage) and findings.domain and not findings.errors:
            extractor = Extractor(findings.domain, load_policy(findings.domain, policy, model))
            measure = measure_coverage if coverage else rule_yields
            table = measure(extractor, reading.files(texts) if texts else (), keys or ())
            warn(table.warnings)
            print_lines(["", *table.lines()])
        return not findings.errors

    if watch:
        rerun(run, domain, [*(texts or ()), *(keys or ()), model])
    raise Exit(0 if run() else 1)
