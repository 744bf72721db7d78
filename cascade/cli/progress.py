"""Progress on standard error, which short runs neither show nor pay for."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from time import monotonic
from typing import Any, TypeVar

Item = TypeVar("Item")

QUIET_SECONDS = 2.0
SECONDS_BETWEEN_LINES = 10.0
"""How often an estimate is written to a log or a pipe, where a line cannot be redrawn."""


@contextmanager
def progress(unit: str, show: bool = True) -> Iterator[Callable[[Iterable[Any]], Iterable[Any]]]:
    """A function that counts the items that pass through it. Its bar goes when the block ends."""
    with ExitStack() as bars:
        yield lambda items: bars.enter_context(closing(with_progress(items, unit, show)))


def with_progress(
    items: Iterable[Item], unit: str, show: bool = True
) -> Generator[Item, None, None]:
    """The items, unchanged. Closing the generator takes the bar off the screen."""
    remaining = iter(items)
    if not (show and sys.stderr.isatty()):
        yield from remaining
        return
    deadline = monotonic() + QUIET_SECONDS
    for done, item in enumerate(remaining, 1):
        yield item
        if monotonic() > deadline:
            yield from _with_bar(remaining, unit, done)
            return


def _with_bar(items: Iterable[Item], unit: str, done: int) -> Generator[Item, None, None]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    with Progress(
        BarColumn(),
        "{task.completed:,} {task.description}",
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    ) as bar:
        task = bar.add_task(unit, total=None, completed=done)
        for item in items:
            yield item
            bar.advance(task)


@contextmanager
def estimated_progress(show: bool = True) -> Iterator[Callable[[str, float], None]]:
    """A function to call with what is being done, and the share of the whole work done so far.

    It shows both, with an estimate of the time left. A terminal gets one line, which is redrawn
    and goes when the block ends. A log or a pipe gets an occasional line.
    """
    started = monotonic()
    due = started + QUIET_SECONDS
    with ExitStack() as cleanup:
        redraw: Callable[[str], None] | None = None

        def report(activity: str, share: float) -> None:
            nonlocal due, redraw
            now = monotonic()
            if not show or now < due:
                return
            line = f"{activity}: {share:.0%}{_time_left(now - started, share)}"
            if sys.stderr.isatty():
                redraw = redraw or cleanup.enter_context(_status_line())
                redraw(line)
            else:
                print(line, file=sys.stderr, flush=True)
                due = now + SECONDS_BETWEEN_LINES

        yield report


def _time_left(elapsed: float, share: float) -> str:
    if not 0 < share < 1:
        return ""
    seconds = elapsed * (1 - share) / share
    if seconds >= 90:
        return f", about {round(seconds / 60)} minutes left"
    return f", about {max(5, 5 * round(seconds / 5))} seconds left"


@contextmanager
def _status_line() -> Iterator[Callable[[str], None]]:
    from rich.console import Console
    from rich.live import Live
    from rich.spinner import Spinner
    from rich.text import Text

    spinner = Spinner("line")
    console = Console(stderr=True)
    with Live(spinner, console=console, transient=True, redirect_stdout=False):
        yield lambda line: spinner.update(text=Text(line))
