"""`cascade workbench`."""

from typing import Annotated

from typer import Option

from cascade.cli.options import DomainOption, KeysOption, TextsOption
from cascade.cli.reading import Reading, reads_stories


@reads_stories
def workbench(
    reading: Reading,
    domain: DomainOption,
    texts: TextsOption = None,
    keys: KeysOption = None,
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="The port. The default is a free one.")
    ] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Write rules, label stories and retrain, in a browser.

    Example: cascade workbench -d my-domain --texts news.jsonl --keys labels.jsonl
    """
    from cascade.workbench import serve

    serve(domain, reading.files(texts), keys or (), port, browser=not no_browser)
