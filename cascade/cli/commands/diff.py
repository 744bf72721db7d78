"""`cascade diff`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

import cascade
from cascade.cli.options import (
    DomainOption,
    HtmlOption,
    JsonOption,
    KeyArgument,
    MetricOption,
    TextsOption,
)
from cascade.cli.output import print_json, print_lines, warn
from cascade.cli.reading import Reading, reads_stories
from cascade.errors import InputError
from cascade.files.writing import check_output
from cascade.formats import read_stories


@reads_stories
def diff(
    reading: Reading,
    key: KeyArgument,
    before: Annotated[Path, Argument(metavar="BEFORE", help="One response.")],
    after: Annotated[Path, Argument(metavar="AFTER", help="The other.")],
    domain: DomainOption,
    metric: MetricOption = "muc",
    json: JsonOption = False,
    html: HtmlOption = None,
    texts: TextsOption = None,
) -> None:
    """Compare two responses against a key.

    Example: cascade diff -d succession news.key old.muc new.muc
    """
    from cascade.scoring import report
    from cascade.scoring.metrics import are_annotated, key_files

    if texts and html is None and not are_annotated(key_files(key)):
        raise InputError("--texts gives the stories of a report, so it needs --html FILE.")
    files = reading.files(texts)
    if html is not None:
        check_output(html, "html", [*key_files(key), before, after, *(file.path for file in files)])
    stories = list(read_stories(*files))
    result = cascade.diff(domain, key, before, after, metric, stories)
    warn(dict.fromkeys([*report.warnings(result.before), *report.warnings(result.after)]))
    if html is not None:
        from cascade.report import of_diff

        of_diff(result, domain, after, stories).save(html)
    if json:
        print_json(result.to_dict())
    else:
        print_lines(report.differences(result))
