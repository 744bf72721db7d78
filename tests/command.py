"""Running the command, or Python, in a process of its own."""

import os
import subprocess
import sys

CASCADE = [sys.executable, "-m", "cascade"]


def run(*arguments, **options):
    return python("-m", "cascade", *arguments, **options)


def python(*arguments, input="", env=None, **options):
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=input,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=600,
        **options,
    )
