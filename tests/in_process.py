"""Running the command in the test's own process, which has its modules and grammars loaded.

This is several times faster than `tests.command`. Use that one for whatever belongs to a process:
signals, limits, file descriptors, the environment, and what is imported at start-up.
"""

import gc
import io
import sys
import warnings
from contextlib import chdir
from subprocess import CompletedProcess

import pytest

from cascade import cli


def run(*arguments, input="", cwd="."):
    command = ["cascade", *map(str, arguments)]
    streams = {"stdin": _stream(input), "stdout": _stream(), "stderr": _stream()}
    with pytest.MonkeyPatch.context() as patch, chdir(cwd), warnings.catch_warnings():
        for name, value in {"argv": command, **streams}.items():
            patch.setattr(sys, name, value)
        patch.setattr(cli.app, "registered_commands", [])
        # The command sets these for a process that is about to end.
        for name in ("disable", "freeze", "set_threshold"):
            patch.setattr(gc, name, lambda *_: None)
        patch.setattr(warnings, "formatwarning", warnings.formatwarning)
        warnings.showwarning = _show_warning
        with pytest.raises(SystemExit) as ended:
            cli.main()
    printed = (_text(streams[name]) for name in ("stdout", "stderr"))
    return CompletedProcess(command, ended.value.code or 0, *printed)


def _stream(text=""):
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")


def _text(stream):
    stream.seek(0)
    return stream.read()


def _show_warning(message, category, filename, lineno, *_):
    """pytest would collect the warning, and a user sees it on standard error."""
    sys.stderr.write(warnings.formatwarning(message, category, filename, lineno))
