"""A progress bar on standard error, which short runs neither show nor pay for."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from time import monotonic
from typing import Any, TypeVar

Item = TypeVar("Item")

QUIET_SECONDS = 2.0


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
