"""Every command that reads stories takes the same options for them."""

import csv
from pathlib import Path

import pytest

from cascade.formats import read_stories
from tests.in_process import run

DATA = Path(__file__).parents[2] / "docs" / "tutorial"
HOW = ["--encoding", "utf-16", "--text-column", "Body", "--id-column", "Ref"]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (["check"], "precision"),
        (["test", "--baseline", "news.baseline", "--accept"], "12 stories"),
        (["train", "--policy", "tree", "--folds", "2", "-o", "tree.json"], "Saved the model"),
    ],
)
def test_keyed_stories_in_a_spreadsheet(tmp_path, command, said):
    with (tmp_path / "news.csv").open("w", encoding="utf-16", newline="") as stream:
        rows = [(story.id, story.text) for story in read_stories(DATA / "news.jsonl")]
        csv.writer(stream).writerows([("Ref", "Body"), *rows])
    line = [*command, "-d", "acquisitions", "--texts", "news.csv"]
    line += ["--keys", DATA / "news.key"]
    refused = run(*line, cwd=tmp_path)
    assert "--encoding" in refused.stderr
    done = run(*line, *HOW, cwd=tmp_path)
    assert said in done.stdout, done.stderr
