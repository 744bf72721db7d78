"""Every command that reads stories takes the same options for them."""

import csv
import subprocess
import sys
from pathlib import Path

import pytest

from cascade.formats import read_stories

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
    line = [sys.executable, "-m", "cascade", *command, "-d", "acquisitions", "--texts", "news.csv"]
    line += ["--keys", DATA / "news.key"]
    refused = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)
    assert "--encoding" in refused.stderr
    done = subprocess.run([*line, *HOW], cwd=tmp_path, capture_output=True, text=True)
    assert said in done.stdout, done.stderr
