"""Mapping a function over a stream in worker processes, in order and in bounded memory.

Each worker has a pipe of its own, so one that dies, even halfway through a reply, is seen at once.
The standard pools share one pipe, and then wait for ever.
"""

from __future__ import annotations

import gc
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

from cascade.errors import CascadeError, InputError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Output = TypeVar("Output")
_Reply = tuple[Any, Exception | None]

AHEAD_PER_WORKER = 8
QUEUED_PER_WORKER = 2
"""With its next item at hand, a worker never waits for the parent."""


def ordered_map(
    function: Callable[[Item], Output], items: Iterable[Item], workers: int = 1
) -> Generator[Output, None, None]:
    """Like `map`, errors included: each is raised after the outputs that come before it.

    With several workers, the function, the items and the outputs must pickle, and an item should
    be some milliseconds of work. Closing the generator ends the workers.
    """
    if workers < 1:
        raise InputError(f"The number of workers must be 1 or more, not {workers}.")
    if workers == 1:
        return (function(item) for item in items)
    return _map_in_processes(function, iter(items), workers)


def batched(
    items: Iterable[Item], weigh: Callable[[Item], float], full: int
) -> Iterator[list[Item]]:
    """Runs of items that weigh `full` or just over. An error waits for the items before it."""
    batch: list[Item] = []
    weight = 0.0
    try:
        for item in items:
            batch.append(item)
            weight += weigh(item)
            if weight >= full:
                yield batch
                batch, weight = [], 0
    except Exception:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def _map_in_processes(
    function: Callable[[Item], Output], items: Iterator[Item], workers: int
) -> Generator[Output, None, None]:
    from multiprocessing.connection import wait

    replies: dict[int, _Reply] = {}
    sent = given = 0
    more = True
    with _workers(function, workers) as pipes:
        owed: dict[Any, deque[int]] = {pipe: deque() for pipe in pipes}
        free = deque(pipes * QUEUED_PER_WORKER)
        while more or given < sent:
            while more and free and sent - given < workers * AHEAD_PER_WORKER:
                try:
                    item = next(items)
                except StopIteration:
                    more = False
                    break
                except Exception as unread:
                    more, replies[sent] = False, (None, unread)
                else:
                    owed[pipe := free.popleft()].append(sent)
                    with _alive():
                        pipe.send(item)
                sent += 1
            if given in replies:
                output, error = replies.pop(given)
                given += 1
                if error:
                    raise error
                yield output
            elif given < sent:
                ready: list[Any] = wait(pipes)
                for pipe in ready:
                    with _alive():
                        reply = pipe.recv()
                    replies[owed[pipe].popleft()] = reply
                    free.append(pipe)


@contextmanager
def _alive() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise CascadeError("A worker process died before it had finished.") from None


@contextmanager
def _workers(function: Callable[[Any], Any], count: int) -> Iterator[list[Connection]]:
    from multiprocessing import get_context

    # A fork has the loaded grammar for nothing, but is safe only on Linux and with no other thread.
    forking = sys.platform == "linux" and threading.active_count() == 1
    context: Any = get_context("fork" if forking else "spawn")
    pipes: list[Connection] = []
    processes = []
    try:
        try:
            for _ in range(count):
                ours, theirs = context.Pipe()
                pipes.append(ours)
                arguments = (theirs, pipes if forking else [], function, gc.get_threshold())
                with theirs, _interrupts_held(forking):
                    process = context.Process(target=_serve, args=arguments, daemon=True)
                    process.start()
                    processes.append(process)
        except OSError as error:
            raise CascadeError(f"Cannot start {count} workers: {error.strerror}.") from None
        yield list(pipes)
    finally:
        for process in processes:
            process.kill()
        for process in processes:
            process.join()
        for pipe in pipes:
            pipe.close()


@contextmanager
def _interrupts_held(forking: bool) -> Iterator[None]:
    """A worker inherits the mask, and so prints no traceback at a Ctrl-C while it starts."""
    if sys.platform == "win32":
        yield
        return
    if not forking:
        from multiprocessing import resource_tracker

        # Spawning would start it, which clears the mask.
        resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(
    pipe: Connection,
    inherited: list[Connection],
    function: Callable[[Any], Any],
    thresholds: tuple[int, int, int],
) -> None:
    # Ctrl-C reaches the whole process group, and the parent alone should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # With the parent's ends closed here, its death is seen as the end of the pipe.
    for end in inherited:
        end.close()
    # A collection would touch, and so copy, every page that is shared with the parent.
    gc.freeze()
    gc.set_threshold(*thresholds)
    inbox: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_receive, args=(pipe, inbox), daemon=True).start()
    with suppress(OSError):
        while True:
            try:
                pipe.send((function(pickle.loads(inbox.get())), None))
            except Exception as error:
                pipe.send((None, error))


def _receive(pipe: Connection, inbox: SimpleQueue[bytes]) -> None:
    """Always reading, so that the parent and the worker can never both be stuck writing."""
    try:
        while True:
            inbox.put(pipe.recv_bytes())
    finally:
        os._exit(1)
