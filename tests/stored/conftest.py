import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def first_release(tmp_path_factory):
    """The domains and the manual of release 0.1.0, from the repository's history."""
    folder = tmp_path_factory.mktemp("release")
    archive = folder / "release.zip"
    command = ["git", "archive", "-o", archive, "01cff0f", "domains", "docs", "README.md"]
    root = Path(__file__).parents[2]
    if not shutil.which("git") or subprocess.run(command, cwd=root, capture_output=True).returncode:
        pytest.skip("needs git, and a clone with the history of release 0.1.0")
    shutil.unpack_archive(archive, folder)
    return folder
