"""The plugin is loaded into every project in the environment, and must disturb none of them."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.command import python

ROOT = Path(__file__).parents[2]
ONLY_OUR_PLUGIN = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_PLUGINS": "pytest_cascade_ie"}
OWN_OPTION = "def pytest_addoption(parser):\n    parser.addoption('--cascade', default='no')\n"


@pytest.fixture(scope="module", params=["installed", "7.0.0", "7.2.0"])
def pytest_path(request, tmp_path_factory):
    """A search path with the installed pytest, or with an old one and pluggy 1.0."""
    if request.param == "installed":
        return str(ROOT)
    if not shutil.which("uv"):
        pytest.skip("Installing an old pytest needs uv.")
    folder = tmp_path_factory.mktemp("pytest")
    versions = [f"pytest=={request.param}", "pluggy==1.0.0"]
    subprocess.run(["uv", "pip", "install", "--quiet", "--target", folder, *versions], check=True)
    return f"{folder}:{ROOT}"


@pytest.fixture
def run(pytest_path, tmp_path):
    def run_in_project(files, *arguments):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        env = ONLY_OUR_PLUGIN | {"PYTHONPATH": pytest_path}
        done = python("-m", "pytest", *arguments, cwd=tmp_path, env=env)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run_in_project


def test_a_project_that_names_no_domain_imports_nothing_of_cascade(run):
    test = """
import sys
def test_it():
    assert "pytest_cascade_ie" in sys.modules
    assert not {"cascade", "merger"} & set(sys.modules)
"""
    assert "1 passed" in run({"test_it.py": test})


def test_a_project_may_have_its_own_module_option_and_marker_called_cascade(run):
    test = """
import cascade, pytest
@pytest.mark.cascade
def test_it(pytestconfig):
    assert (cascade.OWNER, pytestconfig.getoption("cascade")) == ("project", "yes")
"""
    files = {
        "cascade.py": "OWNER = 'project'",
        "conftest.py": OWN_OPTION,
        "pytest.ini": "[pytest]\nmarkers = cascade",
        "test_it.py": test,
    }
    assert "1 passed" in run(files, "--strict-markers", "--cascade=yes")


def test_a_conftest_that_is_loaded_late_may_define_the_option(run):
    test = "def test_it(pytestconfig):\n    assert pytestconfig.getoption('cascade') == 'no'"
    assert "1 passed" in run({"db/conftest.py": OWN_OPTION, "db/test_it.py": test})


def test_a_domain_is_tested_when_the_option_or_the_setting_names_it(run):
    project = {"test_it.py": "def test_it(): pass"}
    listing = ("--collect-only", "-q")
    assert "story:" in run(project, "--cascade", "microelectronics", *listing)
    project["pytest.ini"] = "[pytest]\ncascade_domains = microelectronics"
    assert "story:" in run(project, *listing)
    assert "story:" not in run(project, "test_it.py", *listing)
