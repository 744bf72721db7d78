"""Keeps Python's garbage collector out of work that makes many objects and few cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """Pauses the collector, which catches up afterwards. Never hold this across a `yield`.

    Only the thread that paused it starts it again, and does so without waiting for the others. So
    the caller's setting is always restored, and busy threads cannot put a collection off for ever.
    """
    if not gc.isenabled():
        yield
        return
    try:
        gc.disable()
        yield
    finally:
        gc.enable()
