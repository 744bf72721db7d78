"""The manual's commands and programs run, in a copy of the folders that they name."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


PAGES = [
    page.stem
    for page in sorted(ROOT.glob("docs/*.md"))
    if re.search(r"(?m)^```(sh|python)$", page.read_text(encoding="utf-8"))
    and page.stem != "tutorial"
]


@pytest.mark.parametrize("page", PAGES)
def test_a_page(tmp_path, request, page):
    shutil.copytree(ROOT / "domains", tmp_path / "domains")
    shutil.copytree(ROOT / "docs" / "tutorial", tmp_path, dirs_exist_ok=True)
    if page == "muc4":
        shutil.copytree(
            request.getfixturevalue("corpora") / "muc4/tst1", tmp_path, dirs_exist_ok=True
        )
    text = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
    blocks = re.findall(r"(?ms)^```(sh|python)\n(.*?)^```", text)
    assert blocks
    for kind, block in blocks:
        lines = block.replace("\\\n", " ").splitlines()
        commands = (
            [["-m", *shlex.split(line)] for line in lines] if kind == "sh" else [["example.py"]]
        )
        (tmp_path / "example.py").write_text(block, encoding="utf-8")
        for command in commands:
            done = subprocess.run([sys.executable, *command], cwd=tmp_path, capture_output=True)
            assert done.returncode == 0, done.stderr.decode()
