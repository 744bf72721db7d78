"""Every figure in the README is the one that the manual gives.

Each claim is a passage of the README, with `{}` for its figures, and the places in `docs/` that
they come from. A new figure in the README needs a claim here.
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FIGURE = r"\d+(?:[.,]\d+)*"
NAMES = r"MUC-\d|TST\d|T5|Reuters-21578|CoNLL-2000|CC BY 4\.0|Python 3\.\d+|Wrap-Up \(1994\)"
NAMES += r"|Kehler \(1998\)"
# The parts of a cell such as "50.0 (45.0 to 55.0)".
ALL, SCORE, INTERVAL = slice(None), slice(1), slice(1, None)


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def on_one_line(text):
    return " ".join(text.split())


def pattern_of(template):
    return f"({FIGURE})".join(map(re.escape, template.split("{}")))


def table_rows(page):
    """Every row of the page's tables, as a mapping from headings to cells."""
    for table in re.findall(r"(?m)(?:^\|.*\n)+", read(f"docs/{page}.md")):
        headings, _, *rows = (re.split(r" *(?<!\\)\| *", line) for line in table.splitlines())
        for row in rows:
            yield dict(zip(headings, row, strict=False))


def cell(column, *words, page="figures", part=ALL):
    """The figures under a heading, in the one row that has all these words."""

    def figures():
        rows = [row for row in table_rows(page) if column in row]
        rows = [row for row in rows if all(word in " ".join(row.values()) for word in words)]
        assert len(rows) == 1, f"{page}.md should have one row with {words} under '{column}'"
        text = re.sub(NAMES, "", rows[0][column])
        return re.findall(FIGURE, text)[part]

    return figures


def passage(template, page="figures"):
    """The figures that stand for each `{}` in a passage of a page."""

    def figures():
        found = re.search(pattern_of(template), on_one_line(read(f"docs/{page}.md")))
        assert found, f"{page}.md should say '{template}'"
        return found.groups()

    return figures


def scores_of_a_table(domain):
    columns = ("F, story by story", "F, linked", "Stories")
    return [cell(column, domain, "Test set") for column in columns]


TABLE_SCORES = "F {} story by story and {} linked, on {} Reuters stories of {}"
CLAIMS = {
    f"top post | {TABLE_SCORES}": scores_of_a_table("`succession`"),
    f"their stages | {TABLE_SCORES}": scores_of_a_table("`acquisitions`"),
    "MUC F {} ({}% interval {} to {}), on the {} stories of TST2": [
        cell("F, test set", "`terrorism`", "the default", part=SCORE),
        passage("a {}% bootstrap interval"),
        cell("F, test set", "`terrorism`", "the default", part=INTERVAL),
        cell("Test set", "`terrorism`"),
    ],
    "Events F {}, on {} stories of CASIE": [
        cell("F, test set", "`cyber`", "the default", part=SCORE),
        cell("Test set", "`cyber`"),
    ],
    "made from {} fictional stories": [cell("Cross-validated on", "`microelectronics`")],
    "What {} annotated stories teach": [passage("With all {} stories")],
    "Arguments F {} and events F {} on CASIE": [
        cell("Arguments F", "700"),
        cell("Events F", "700"),
    ],
    "release {} has MUC F {}, against {} for GE's": [
        passage("Release {} (commit"),
        passage("Over both sets Cascade has MUC F {}"),
        passage("against GE's {}"),
    ],
    "CEAF-REE it has {}, against {} for GE and {} for IterX": [
        cell("CEAF-REE, both", "Cascade", "`wrapup`"),
        cell("CEAF-REE, both", "GE NLToolset"),
        cell("CEAF-REE, both", "IterX"),
    ],
    "`succession` on an archive of business news | {}×": [
        cell("Result", "Whole command, `succession`", "news archive", page="speed")
    ],
    "`acquisitions` on the same | {}×": [
        cell("Result", "Whole command, `acquisitions`", "news archive", page="speed")
    ],
    "`terrorism` on MUC-4, which is dense with events | {}×": [
        cell("Result", "Whole command, `terrorism`", "MUC-4 DEV", page="speed")
    ],
    "`succession` has F {} story by story on those that shaped its rules": [
        cell("F, story by story", "`succession`", "Training set")
    ],
    "at most {} characters": [passage("| A story | {} characters", page="limits")],
}


def readme_prose():
    """The README without its examples, commands and the targets of its links."""
    text = re.sub(r"(?ms)^```.*?^```|`pip .*?`|\]\([^)]*\)", "", read("README.md"))
    return on_one_line(text)


@pytest.mark.parametrize("claim", CLAIMS)
def test_the_readme_gives_the_manuals_figures(claim):
    found = re.search(pattern_of(claim), readme_prose())
    assert found, f"The README should say '{claim}'"
    assert list(found.groups()) == [figure for source in CLAIMS[claim] for figure in source()]


def test_the_readme_has_no_other_figure():
    rest = readme_prose()
    for claim in CLAIMS:
        rest = re.sub(pattern_of(claim), "", rest, count=1)
    assert re.findall(r".{0,30}\d.{0,30}", re.sub(NAMES, "", rest)) == []
