"""The `cascade` command."""

from __future__ import annotations

import gc
import sys
import warnings
from importlib import import_module
from pkgutil import iter_modules
from typing import Annotated

import typer

from cascade.cli import commands
from cascade.cli.options import spread
from cascade.cli.output import warn
from cascade.cli.windows import expanded
from cascade.errors import CascadeError

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"cascade {version('cascade-ie')}")
        raise typer.Exit


@app.callback()
def _cascade(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Extract events from text with cascades of finite-state grammars."""


def main() -> None:
    # A run makes millions of short-lived items and almost no cycles.
    gc.set_threshold(200_000, 5, 20)
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    names = [module.name for module in iter_modules(commands.__path__)]
    try:
        # Only the command that is asked for is imported.
        for name in [name for name in names if name in sys.argv[1:2]] or names:
            app.command()(getattr(import_module(f"{commands.__name__}.{name}"), name))
        app(spread(expanded(sys.argv[1:])), prog_name="cascade")
    except CascadeError as error:
        warn([str(error)])
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        # Python's last collection would walk all the automata, only to free them.
        gc.freeze()
