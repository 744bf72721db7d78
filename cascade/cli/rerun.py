"""`--watch`: running a command again on every save."""

import gc
import time
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, NoReturn

from typer import Exit, Option

from cascade.cli.output import print_lines
from cascade.errors import CascadeError, InputError

WatchOption = Annotated[bool, Option("--watch", help="Run again on every save, until Ctrl-C.")]


def rerun(run: Callable[[], bool], domain: str, inputs: Iterable[Path | None]) -> NoReturn:
    from cascade.authoring.watching import saves
    from cascade.files.locations import GRAMMARS
    from cascade.language.cache import editing
    from cascade.language.domain import domain_folder

    paths = [domain_folder(domain), GRAMMARS, *filter(None, inputs)]
    if Path("-") in paths:
        raise InputError("Standard input cannot be read again, so --watch needs files.")
    try:
        for _ in saves(paths):
            started = time.perf_counter()
            try:
                with editing(), warnings.catch_warnings():
                    run()
            except CascadeError as error:
                print_lines(str(error).split("\n"))
            seconds = time.perf_counter() - started
            print_lines([f"[{time.strftime('%X')}, {seconds:.2f} s] Waiting for a save.", ""])
            # The last grammar is freed while nobody waits.
            gc.collect()
    except KeyboardInterrupt:
        pass
    raise Exit
