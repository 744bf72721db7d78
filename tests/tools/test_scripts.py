"""The tools that need corpora to run can at least be started."""

from pathlib import Path

import pytest

from tests.command import python


@pytest.mark.parametrize("tool", ["learning_curve", "retrain"])
def test_help(tool):
    done = python("-m", f"tools.{tool}", "--help", cwd=Path(__file__).parents[2])
    assert "CORPORA" in done.stdout, done.stderr
