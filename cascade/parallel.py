"""Mapping a function over a stream in worker processes, in order and in bounded memory."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from cascade.errors import CascadeError, InputError

Item = TypeVar("Item")
Output = TypeVar("Output")

BATCH_SIZE = 64
BATCHES_AHEAD_PER_WORKER = 3

_function: Callable[[Any], Any]


def ordered_map(
    function: Callable[[Item], Output], items: Iterable[Item], workers: int = 1
) -> Iterator[Output]:
    """Like `map`. With several workers, the function, the items and the outputs must pickle."""
    if workers < 1:
        raise InputError(f"The number of workers must be 1 or more, not {workers}.")
    if workers == 1:
        return map(function, items)
    return _map_in_processes(function, iter(items), workers)


def _map_in_processes(
    function: Callable[[Item], Output], items: Iterator[Item], workers: int
) -> Iterator[Output]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from multiprocessing import get_context

    # Forking is unsafe once a thread runs, and a progress bar has one.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _start_worker, (function,))
    pending: deque[Future[list[Output]]] = deque()
    try:
        while batch := list(islice(items, BATCH_SIZE)):
            pending.append(pool.submit(_map_batch, batch))
            if len(pending) >= workers * BATCHES_AHEAD_PER_WORKER:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenExecutor:
        raise CascadeError("A worker process died before it had finished.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(function: Callable[[Any], Any]) -> None:
    import signal

    global _function
    _function = function
    # Ctrl-C reaches the whole process group, and the parent alone should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _map_batch(batch: list[Any]) -> list[Any]:
    return [_function(item) for item in batch]
