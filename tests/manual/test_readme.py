import re
import shlex
from pathlib import Path
from pkgutil import iter_modules

import cascade
from cascade.cli import commands
from tests.command import run

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")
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
