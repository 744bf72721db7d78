"""`cascade search`."""

from typing import Annotated

from typer import Argument, Option

from cascade.authoring.search import CONTEXT, Search, concordance
from cascade.cli.output import print_lines
from cascade.cli.reading import Reading, reads_stories
from cascade.language.sources import DOMAIN, PHASES


@reads_stories
def search(
    reading: Reading,
    pattern: Annotated[str, Argument(metavar="PATTERN", help="In the grammar language.")],
    inputs: Annotated[
        list[str], Argument(metavar="INPUT", help="Files, folders, or - for standard input.")
    ],
    domain: Annotated[
        str | None,
        Option("--domain", "-d", metavar="DOMAIN", help="Default: general English alone."),
    ] = None,
    phase: Annotated[
        str, Option(metavar="|".join(PHASES), help="Match as a rule of this phase would.")
    ] = DOMAIN,
    limit: Annotated[int | None, Option(min=1, metavar="N", help="Stop at N matches.")] = None,
    width: Annotated[int, Option(min=0, max=999, metavar="N", help="Context each side.")] = CONTEXT,
) -> None:
    """Show where a pattern matches in stories, to try a rule before writing it.

    Example: cascade search 'who:Person VG[verb(resign)]' news.jsonl
    """
    stories = reading.stories(inputs)
    print_lines(concordance(Search(pattern, domain, phase).hits(stories), limit, width))
