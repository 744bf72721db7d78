import re
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_python_example_prints_what_is_shown(capsys):
    code, shown = re.search(r"```python\n(.*?)```\s+```text\n(.*?)```", README, re.S).groups()
    exec(code, {})
    assert capsys.readouterr().out == shown


def test_the_first_command_finds_events():
    command = shlex.split(re.search(r"&& (cascade .*)", README)[1])
    done = subprocess.run(
        [sys.executable, "-m", *command], cwd=ROOT, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0
    assert "SUCCESSION_EVENT" in done.stdout
