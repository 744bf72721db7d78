"""The manual's commands and programs run, in a copy of the folders that they name.

A block that names a file is saved there, and an `output` block is what was last printed, with
`...` for whatever it leaves out.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests import in_process
from tests.command import python

ROOT = Path(__file__).parents[2]


PAGES = [
    page.stem
    for page in sorted(ROOT.glob("docs/*.md"))
    if re.search(r"(?m)^```(sh|python)$", page.read_text(encoding="utf-8"))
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
    printed = ""
    for kind, file, block in re.findall(r"(?ms)^```(\w*) ?(\S*)\n(.*?)^```", text):
        if file:
            (tmp_path / file).write_text(block, encoding="utf-8")
        elif kind == "sh":
            lines = block.replace("\\\n", " ").splitlines()
            printed = "".join(run_line(tmp_path, *shlex.split(line)) for line in lines)
        elif kind == "python":
            (tmp_path / "example.py").write_text(block, encoding="utf-8")
            printed = output_of(python("example.py", cwd=tmp_path))
        elif kind == "output":
            parts = (re.escape(part.strip()) for part in block.split("..."))
            assert re.fullmatch(".*".join(parts), printed.strip(), re.DOTALL), printed


def run_line(folder, program, *arguments):
    if program == "cascade":
        return output_of(in_process.run(*arguments, cwd=folder))
    return output_of(python("-m", program, *arguments, cwd=folder))


def output_of(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
