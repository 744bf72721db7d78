"""The benchmarks run, on corpora of a few made-up sentences. No time is checked."""

import gzip
import json
import re
import sys
from pathlib import Path

import pytest

from tests.command import python

ROOT = Path(__file__).parents[2]
NEWS = "Ana Ruiz was named president of Keld Paper Co."
CHUNKS = "The DT B-NP\nmill NN I-NP\nhas VBZ B-VP\nclosed VBN I-VP\n. . O\n\n"
NAMES = '<TEXT>Mr. <b_enamex type="PERSON">Tom Bell<e_enamex> left.</TEXT>'
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs forks and /proc")


def printed(module, *arguments):
    done = python("-m", module, *arguments, cwd=ROOT)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@on_linux
def test_the_comparisons_that_need_no_model(tmp_path):
    # The rules are drawn from all but the hundred commonest words.
    words = " ".join(first + second for first in "bcdfghklmnprst" for second in "aeiouywxzq")
    (tmp_path / "reuters").mkdir()
    (tmp_path / "reuters/newswire.jsonl").write_text(json.dumps({"text": f"{NEWS} {words}"}))
    (tmp_path / "news").mkdir()
    story = json.dumps({"text": NEWS}).encode()
    (tmp_path / "news/archive.jsonl.gz").write_bytes(gzip.compress(story))
    only = ["matcher", "rules", "sentence", "memory", "workers"]
    table = printed("benchmarks", tmp_path, "--only", *only, "--runs", 1, "--copies", 2)
    for work in ("500 token rules", "5,000 token rules", "One sentence", "Peak memory", "workers"):
        row = next(line for line in table.splitlines() if work in line)
        figures = re.findall(r"\d[\d,.]*", row.partition(work)[2])
        assert any(figure.strip("0,.") for figure in figures), row


@on_linux
def test_the_chunker_is_held_to_its_peers_chunks(tmp_path, monkeypatch):
    from benchmarks.bench import Bench, BenchmarkError
    from benchmarks.chunks import against_chunker

    (tmp_path / "conll2000").mkdir()
    (tmp_path / "conll2000/train.txt").write_text(CHUNKS)
    chunks = [(0, "NP", 0, 2), (0, "VP", 2, 4), (0, "CLAUSE", 0, 4)]
    monkeypatch.setattr(Bench, "peer", lambda *_, **__: ("A peer", 1, chunks))
    monkeypatch.setattr(Bench, "median", lambda *_: 1)
    bench = Bench(tmp_path, tmp_path, sys.executable, runs=1)
    assert "the same 3 chunks" in next(against_chunker(bench)).work
    chunks.pop()
    with pytest.raises(BenchmarkError, match="3 matches and A peer 2"):
        next(against_chunker(bench))


@on_linux
def test_growth():
    arguments = ["--domains", "acquisitions", "--sizes", 2, 4, "--shapes", "events", "names"]
    rows = printed("benchmarks.growth", *arguments).splitlines()[1:]
    assert [row.split()[:3] for row in rows] == [
        ["acquisitions", "baseline", shape] for shape in ("events", "names")
    ]


@on_linux
def test_growth_of_linking():
    arguments = ["--work", "link", "--domains", "acquisitions", "cyber", "--sizes", 2, 4]
    rows = printed("benchmarks.growth", *arguments).splitlines()[1:]
    assert [row.split()[:2] for row in rows] == [
        ["acquisitions", shape] for shape in ("short_stories", "long_story")
    ]


def test_noun_groups(tmp_path):
    (tmp_path / "test.txt").write_text(CHUNKS)
    nouns, _, verbs, *_ = printed("benchmarks.noun_groups", tmp_path / "test.txt").splitlines()
    assert nouns.endswith("F 100.0%  of 1") and verbs.endswith("F 100.0%  of 1")


def test_a_chunk_that_differs_from_the_key_lowers_the_score(tmp_path):
    (tmp_path / "test.txt").write_text(CHUNKS + CHUNKS.replace("mill NN I-NP", "mill NN O"))
    nouns, _, verbs, *_ = printed("benchmarks.noun_groups", tmp_path / "test.txt").splitlines()
    assert nouns.split()[-4:] == ["F", "50.0%", "of", "2"] and verbs.endswith("F 100.0%  of 2")


def test_a_name_of_the_wrong_kind_is_not_counted_right(tmp_path):
    (tmp_path / "MADE_19980101").write_text(NAMES.replace("PERSON", "LOCATION"))
    rows = printed("benchmarks.names", tmp_path).splitlines()[1:]
    assert rows and "100.0" not in rows[0].split()[3:7]


def test_names(tmp_path):
    (tmp_path / "MADE_19980101").write_text(NAMES)
    read = printed("benchmarks.names", tmp_path).splitlines()[1]
    assert read.split()[3:7] == ["1", "100.0", "100.0", "100.0"]


@pytest.mark.parametrize("domain", ["succession", "acquisitions", "microelectronics"])
def test_facts_are_scored_against_a_key(domain, tmp_path):
    examples = ROOT / "domains" / domain / "examples"
    (tmp_path / "empty.key").write_text('<TEMPLATE-none-1> :=\n    DOC_NR: "none"\n')

    def score(key):
        table = printed("benchmarks.facts", domain, examples / "stories.jsonl", key)
        return float(re.search(r"As they are +(\S+)", table)[1])

    assert score(examples / "stories.key") > 60
    assert score(tmp_path / "empty.key") == 0


def test_a_sampled_row_with_no_verdict_is_shown_and_not_counted(tmp_path):
    stories = [{"id": "odd", "text": NEWS}, {"id": "even", "text": NEWS}]
    (tmp_path / "wire.jsonl").write_text("\n".join(map(json.dumps, stories)))
    row, total = printed(
        "benchmarks.archive_sample", "succession", tmp_path / "wire.jsonl"
    ).splitlines()
    assert '"story_id": "even", "person": "Ana Ruiz"' in row
    assert total == "Right: 0 of 0 judged, in a sample of 1"


def test_stories_with_an_incident_are_listed_and_counted_by_their_verdicts(tmp_path):
    attack = "Guerrillas killed three peasants."
    texts = {"a00240": attack, "a08274": attack, "new": attack, "calm": NEWS}
    lines = (json.dumps({"id": id, "text": text}) for id, text in texts.items())
    (tmp_path / "wire.jsonl").write_text("\n".join(lines))
    output = printed("benchmarks.archive_sample", "terrorism", tmp_path / "wire.jsonl")
    *rows, total = output.splitlines()
    assert [row.split("\t")[1] for row in rows] == ["violence", "no violence", "not judged"]
    assert total == "No deliberate violence: 1 of 2 judged, among 3 stories with an incident"
