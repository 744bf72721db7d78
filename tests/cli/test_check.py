import subprocess
import threading
from itertools import takewhile

import pytest

from tests import small_domain
from tests.command import CASCADE, run

GRAMMAR = """
    template Storm
        name: text
    phase domain
    rule named "storm" name:any => Storm(name = name) example "storm Ada"
"""


@pytest.mark.parametrize(("more", "status"), [("let a = any", 0), ("let a = ani", 1)])
def test_only_errors_fail(tmp_path, more, status):
    small_domain.write(tmp_path, GRAMMAR, {"more.grammar": more})
    done = run("check", "-d", tmp_path)
    assert done.returncode == status
    assert done.stdout.startswith(f"{tmp_path / 'more.grammar'}:1:")


@pytest.mark.parametrize("name", ["check", "test"])
def test_a_watch_outlives_a_mistake(tmp_path, name):
    small_domain.write(tmp_path, GRAMMAR)
    arguments = [*CASCADE, name, "-d", tmp_path, "--watch"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        guard = threading.Timer(60, process.kill)
        guard.start()

        def answer():
            return "".join(takewhile(lambda line: "Waiting" not in line, process.stdout)).strip()

        try:
            first = answer()
            (tmp_path / ".draft").write_text("let a = ani")
            (tmp_path / ".draft").rename(tmp_path / "more.grammar")
            assert "more.grammar:1:9: Unknown" in answer()
            (tmp_path / "more.grammar").unlink()
            assert answer() == first
        finally:
            guard.cancel()
            process.kill()
