"""Where the shells and pipes of Windows differ from those of POSIX."""

from __future__ import annotations

import errno
import glob
import os
import shlex
import sys
from collections.abc import Iterable


def expanded(arguments: Iterable[str]) -> list[str]:
    """Windows leaves wildcards to the program. One that matches nothing stays as it is."""
    if sys.platform != "win32":
        return list(arguments)
    return [each for argument in arguments for each in _matches(argument) or [argument]]


def _matches(argument: str) -> list[str]:
    # Brackets are no wildcard there, and are common in the patterns of `cascade search`.
    pattern = os.path.expanduser(argument).replace("[", "[[]")
    return sorted(glob.glob(pattern)) if {"*", "?", "~"} & set(argument) else []


def quoted(*arguments: str) -> str:
    """The arguments as the user would type them."""
    if sys.platform != "win32":
        return shlex.join(arguments)
    from subprocess import list2cmdline

    return list2cmdline(arguments)


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (
        sys.platform == "win32" and error.errno == errno.EINVAL
    )
