"""`cascade lsp`."""

from typing import Annotated

from typer import Option

from cascade.errors import InputError


def lsp(
    stdio: Annotated[
        bool, Option("--stdio", hidden=True, help="Many editors pass this. It changes nothing.")
    ] = False,
) -> None:
    """Run the language server for grammar files, on standard input and output.

    An editor starts it, for errors as you type, definitions, hover, completion and renaming.

    Example: cascade lsp
    """
    try:
        from cascade.authoring.language_server.server import server
    except ModuleNotFoundError as error:
        message = f"The language server needs {error.name}: pip install 'cascade-ie[lsp]'."
        raise InputError(message) from None
    server.start_io()
