import json
import re
import shlex
import shutil
import tomllib
from pathlib import Path
from pkgutil import iter_modules

import cascade
from cascade.cli import commands
from tests import in_process
from tests.command import run

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
FOLDERS = ("benchmarks", "cascade", "docs", "domains", "editors", "grammars", "tools")
MARKDOWN = [
    *ROOT.glob("*.md"),
    *(
        page
        for each in FOLDERS
        for page in ROOT.glob(f"{each}/**/*.md")
        if "node_modules" not in page.parts
    ),
]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", read(page))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def links(page):
    found = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    return [link for link in found if not re.match(r"\w+:", link)]


def resolves(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_the_python_example_prints_what_is_shown(capsys):
    code, shown = re.search(r"```python\n(.*?)```\s+```text\n(.*?)```", README, re.S).groups()
    exec(code, {})
    assert capsys.readouterr().out == shown


def test_the_first_command_turns_the_stories_shown_into_the_table_shown():
    stories, shown = re.search(r"```json\n(.*?)```.*?```text\n(.*?)```", README, re.S).groups()
    arguments = shlex.split(re.search(r"(?m)^cascade (.*)", README)[1])
    assert read(arguments[-1]) == stories
    rows = shown.splitlines()
    printed = run(*arguments, cwd=ROOT).stdout.splitlines()
    assert [line[: len(rows[0])].rstrip() for line in printed[: len(rows)]] == rows
    assert printed[-1] == "2 rows"


def test_the_commands_that_learn_a_domain_find_new_events(tmp_path):
    shutil.copytree(ROOT / "docs/tutorial", tmp_path / "docs/tutorial")
    for line in re.findall(r"(?m)^cascade ((?:new|learn|extract) .*)", README):
        done = in_process.run(*shlex.split(line), cwd=tmp_path)
        assert done.returncode == 0, done.stderr
    assert (tmp_path / "recalls/models/tagger.json").exists()
    assert "space heaters" in done.stdout


def test_the_readme_lists_exactly_the_extras():
    table = re.search(r"(?s)\| Extra \|.*?\n\n", README)[0]
    listed = re.findall(r"`(\w+)`", " ".join(row.split("|")[1] for row in table.split("\n") if row))
    assert set(listed) == set(PROJECT["optional-dependencies"])


def test_the_version_is_the_same_everywhere():
    versions = {
        re.search(r"cascade_ie-(.*?)-py3", README)[1],
        re.search(r"(?m)^## (\d\S*)$", read("CHANGELOG.md"))[1],
        json.loads(read("editors/vscode/package.json"))["version"],
        json.loads(read("editors/vscode/package-lock.json"))["version"],
    }
    assert versions == {PROJECT["version"]}


def test_no_page_installs_cascade_by_its_name_alone():
    """It is not on PyPI, so the name would fetch nothing, or someone else's package."""
    by_name = r"(?i:install)\s+(?:-\S+ )*[`'\"]?cascade(?:-ie)?\b(?![-_]|(?:\[.*?\])? @)"
    assert [page for page in MARKDOWN if re.search(by_name, read(page))] == []


def test_every_relative_link_resolves():
    found = [(page, link) for page in MARKDOWN for link in links(page)]
    assert found
    assert [(page, link) for page, link in found if not resolves(page, link)] == []


def test_the_readme_lists_every_page():
    pages = {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")}
    assert pages - set(links("README.md")) == set()


def test_the_reference_lists_exactly_the_commands():
    listed = re.findall(r"(?m)^\| `cascade (\w+)", read("docs/cli.md"))
    assert set(listed) == {module.name for module in iter_modules(commands.__path__)}


def test_the_reference_lists_every_public_name():
    listed = re.findall(r"(?m)^\| `(\w+)", read("docs/api.md"))
    assert set(cascade.__all__) - set(listed) == set()


def test_the_source_files_that_the_pages_name_exist():
    text = "".join(map(read, ("CONTRIBUTING.md", "docs/architecture.md", "docs/papers.md")))
    named = re.findall(r"`((?:cascade|merger|grammars|domains)/[\w./]*)`", text)
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []
