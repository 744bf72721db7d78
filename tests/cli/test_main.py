import os
import re
import subprocess
import sys
from pkgutil import iter_modules

import pytest

from cascade.cli import commands
from cascade.domain import built_in_domains
from cascade.locations import DOMAINS

COMMANDS = [module.name for module in iter_modules(commands.__path__)]


def run(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", env=os.environ | environment
    )


def cascade(*arguments, **environment):
    return run("-m", "cascade", *arguments, **environment)


def completed(words):
    place = str(words.count(" "))
    done = cascade(_CASCADE_COMPLETE="complete_bash", COMP_WORDS=words, COMP_CWORD=place)
    return done.stdout.split()


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command):
    assert re.search(rf"Examples?:\s+cascade {command}\b", cascade(command, "--help").stdout)


def test_completion_has_commands_and_options():
    assert sorted(completed("cascade ")) == COMMANDS
    assert completed("cascade extract --wor") == ["--workers"]


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_no_color(no_color, coloured):
    code = (
        "import sys; from cascade.cli import progress as p; p.QUIET_SECONDS = -1;"
        "sys.stderr.isatty = lambda: True; list(p.with_progress(range(3), 'stories'))"
    )
    shown = run("-c", code, NO_COLOR=no_color, TERM="xterm-256color").stderr
    assert "stories" in shown
    assert bool(re.search(r"\x1b\[[39]\d[;m]", shown)) == coloured


def test_domains_lists_events_and_not_working_templates():
    shown = cascade("domains").stdout
    assert re.findall(r"(?m)^(\w+): ", shown) == built_in_domains()
    assert re.search(r"in_and_out\.new_status +IN \| ", shown)
    assert "Transition" not in shown


def test_domains_takes_a_folder():
    shown = cascade("domains", "-d", str(DOMAINS / "acquisitions")).stdout
    assert re.findall(r"(?m)^(\w+): ", shown) == ["acquisitions"]
    missing = cascade("domains", "-d", "sucession")
    assert missing.returncode == 1
    assert "'succession'" in missing.stderr
