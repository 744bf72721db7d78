"""Every command that reads stories takes the same options for them."""

import csv
import subprocess
import sys
from pathlib import Path

import pytest

from cascade import InputError
from cascade.formats import Columns, read_stories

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


def test_a_misspelt_field_is_an_error_and_an_absent_one_is_not(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "x", "pub_date": "1990-01-31"}\n')
    with pytest.raises(InputError, match=r"a.jsonl:1.*Did you mean 'pub_date'"):
        list(read_stories(tmp_path / "a.jsonl", columns=Columns(date="pubdate")))
    [story] = read_stories(tmp_path / "a.jsonl", columns=Columns(title="headline"))
    assert story.title == ""
