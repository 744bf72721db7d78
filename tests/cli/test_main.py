import re
from pkgutil import iter_modules

import pytest

from cascade.cli import commands
from cascade.files.locations import DOMAINS
from cascade.language.domain import built_in_domains
from tests.command import python, run

COMMANDS = [module.name for module in iter_modules(commands.__path__)]


def completed(shell, words):
    """What the shell's script is told, given the variables that it sets."""
    env = {
        "_CASCADE_COMPLETE": f"complete_{shell}",
        "COMP_WORDS": words,
        "COMP_CWORD": str(words.count(" ")),
        "_TYPER_COMPLETE_ARGS": words,
        "_TYPER_COMPLETE_FISH_ACTION": "get-args",
        "_TYPER_COMPLETE_WORD_TO_COMPLETE": words.rpartition(" ")[2],
    }
    return re.findall(r'(?m)^(?:_arguments .*?\(\()?"?([\w-]+)', run(env=env).stdout)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command):
    assert re.search(rf"Examples?:\s+cascade {command}\b", run(command, "--help").stdout)


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "powershell"])
def test_completion_has_commands_and_options(shell):
    assert sorted(completed(shell, "cascade ")) == COMMANDS
    assert completed(shell, "cascade extract --wor") == ["--workers"]


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_no_color(no_color, coloured):
    code = (
        "import sys; from cascade.cli import progress as p; p.QUIET_SECONDS = -1;"
        "sys.stderr.isatty = lambda: True; list(p.with_progress(range(3), 'stories'))"
    )
    shown = python("-c", code, env={"NO_COLOR": no_color, "TERM": "xterm-256color"}).stderr
    assert "stories" in shown
    assert bool(re.search(r"\x1b\[[39]\d[;m]", shown)) == coloured


def test_domains_lists_events_and_not_working_templates():
    shown = run("domains").stdout
    assert re.findall(r"(?m)^(\w+): ", shown) == built_in_domains()
    assert re.search(r"in_and_out\.new_status +IN \| ", shown)
    assert "Transition" not in shown


def test_domains_takes_a_folder():
    shown = run("domains", "-d", str(DOMAINS / "acquisitions")).stdout
    assert re.findall(r"(?m)^(\w+): ", shown) == ["acquisitions"]
    missing = run("domains", "-d", "sucession")
    assert missing.returncode == 1
    assert "'succession'" in missing.stderr
