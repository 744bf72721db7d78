"""Linking from files and pipes, and the command."""

import csv
import json

import pytest

import cascade
from cascade.formats import input_files
from cascade.pipeline import extract_files
from tests.in_process import run

STORIES = [
    {"id": "a", "date": "2024-03-01", "text": "Ann Lee was named president of Acme Corp."},
    {"id": "b", "date": "2024-03-04", "text": "Acme Inc. named Ann B. Lee president."},
]
ROW = {"story_id": "a", "person": "Ann Lee", "status": "IN", "post": "president", "org": "Acme"}


def lines(*records):
    return "".join(json.dumps(each) + "\n" for each in records)


@pytest.fixture
def stories(tmp_path):
    (tmp_path / "news.jsonl").write_text(lines(*STORIES))
    return tmp_path / "news.jsonl"


@pytest.mark.parametrize("format", ["jsonl", "csv", "parquet"])
def test_flat_results_give_the_same_table_as_their_stories(stories, format):
    extractor = cascade.load("succession", view="flat")
    flat = stories.with_name(f"flat.{format}")
    with flat.open("w", encoding="utf-8") as stream:
        extract_files(extractor, input_files(stories), stream, format)
    [row] = cascade.link(extractor, flat)
    assert row["story_ids"] == ["a", "b"]
    assert [row] == list(cascade.link(extractor, stories))


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (ROW | {"story_date": "3/4/24"}, "must be a date"),
        (ROW | {"confidence": "high"}, "must be a number"),
        (ROW | {"org": ["Acme"]}, "one plain value"),
        ({"id": "a", "events": [], "templates": []}, "--view flat"),
    ],
)
def test_a_bad_row_is_named_by_its_line(tmp_path, bad, message):
    (tmp_path / "flat.jsonl").write_text(lines(ROW, bad))
    with pytest.raises(cascade.InputError, match=f"flat.jsonl:2: .*{message}"):
        cascade.link("succession", tmp_path / "flat.jsonl")


def test_a_table_of_aliases_needs_its_header(tmp_path):
    (tmp_path / "aliases.csv").write_text("Acme,Bolt\nCog,Bolt\n")
    with pytest.raises(cascade.InputError, match=r"aliases.csv:2: .*'alias,name'"):
        cascade.link("succession", [ROW], aliases=tmp_path / "aliases.csv")


def test_the_command_reads_a_pipe_and_replaces_only_its_own_output(stories):
    output = stories.with_name("linked.csv")
    piped = lines(ROW | {"sentence": "=1+1"}, ROW | {"story_id": "b"})
    for _ in range(2):
        done = run("link", "-d", "succession", "-o", output, "-", input=piped)
        assert done.returncode == 0, done.stderr
    [row] = csv.DictReader(output.read_text().splitlines())
    assert (row["story_ids"], row["sentence"]) == ("a | b", "'=1+1")
    refused = run("link", "-d", "succession", "-o", stories, "-", input=piped)
    assert refused.returncode == 1 and stories.read_text() == lines(*STORIES)
