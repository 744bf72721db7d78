"""`cascade score`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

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
from cascade.errors import InputError, suggestion
from cascade.files.writing import check_output
from cascade.formats import read_stories
from cascade.formats.escapes import inert


@reads_stories
def score(
    reading: Reading,
    key: KeyArgument,
    response: Annotated[
        Path, Argument(metavar="RESPONSE", help="In the MUC form, our JSON Lines, or a table.")
    ],
    domain: DomainOption,
    metric: MetricOption = "muc",
    json: JsonOption = False,
    slots: Annotated[
        str | None, Option(metavar="TYPE.SLOT,...", help="The slots of linked objects to score.")
    ] = None,
    side_by_side: Annotated[
        bool, Option("--side-by-side", help="Show each story's fills with their verdicts.")
    ] = False,
    story: Annotated[str | None, Option(metavar="ID", help="Show that for one story.")] = None,
    errors: Annotated[bool, Option("--errors", help="List the misses and false alarms.")] = False,
    most: Annotated[int, Option(min=0, metavar="N", help="How many, for each slot.")] = 5,
    html: HtmlOption = None,
    texts: TextsOption = None,
) -> None:
    """Score any system's response against a key.

    Example: cascade score -d terrorism key-tst1.v7 response.muc --errors
    """
    from cascade.scoring import report
    from cascade.scoring.event_keys import holds_real_events
    from cascade.scoring.metrics import are_annotated, key_files

    if holds_real_events(key):
        if metric != "muc" or slots or side_by_side or story or html or texts:
            raise InputError("With an event key, the only options are --json, --errors and --most.")
        _score_table(domain, key, response, json, most if errors else 0)
        return
    if texts and html is None and not are_annotated(key_files(key)):
        raise InputError("--texts gives the stories of a report, so it needs --html FILE.")
    files = reading.files(texts)
    if html is not None:
        check_output(html, "html", [*key_files(key), response, *(file.path for file in files)])
    stories = list(read_stories(*files))
    result = cascade.score(
        domain, key, response, metric, slots.split(",") if slots else None, stories
    )
    if story is not None and story not in result.stories:
        raise InputError(f"There is no story '{story}'.{suggestion(story, result.stories)}")
    warn(report.warnings(result))
    if html is not None:
        from cascade.report import of_score

        of_score(result, domain, response, stories).save(html)
    if json:
        print_json(result.to_dict())
        return
    shown = [story] if story is not None else result.stories if side_by_side else ()
    print_lines(line for each in shown for line in report.side_by_side(result.stories[each]))
    print_lines([*(report.errors(result, most) if errors else ()), *report.table(result)])


def _score_table(domain: str, key: Path, table: Path, json: bool, most_errors: int) -> None:
    from cascade.scoring.event_score import score_table

    result = score_table(domain, key, table)
    if json:
        print_json(result.to_dict())
    else:
        print_lines(map(inert, [*result.errors(most_errors), *result.lines()]))
