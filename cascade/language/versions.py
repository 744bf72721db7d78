"""The versions of Python and of the libraries that a compiled grammar depends on."""

from __future__ import annotations

import platform
from functools import cache

COMPILED_WITH = ("attrs", "lark", "pyahocorasick", "regex")
"""Their objects are stored in a compiled grammar, in forms that change between their releases."""


@cache
def library_versions() -> dict[str, str]:
    from importlib.metadata import version

    python = f"{platform.python_version()} ({platform.python_implementation()})"
    return {"Python": python} | {name: version(name) for name in COMPILED_WITH}
