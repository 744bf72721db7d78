"""The tools that need corpora, run on small made-up ones."""

import gc
import re
import shutil
import sys
from pathlib import Path

import cascade
from cascade.formats import WRITERS, read_stories
from tests.command import python
from tools import retrain

ROOT = Path(__file__).parents[2]


def test_retrain_replaces_a_stale_model_and_prints_its_score(tmp_path, monkeypatch, capsys):
    corpora = shutil.copytree(ROOT / "tests/stored/release_0_1_0", tmp_path / "corpora")
    domain = str(corpora / "deals")
    corpus = retrain.Corpus(["news.jsonl"], ["news.key"], None, {"wrapup": {"folds": 2}})
    monkeypatch.setattr(retrain, "CORPORA", {domain: corpus})
    monkeypatch.setattr(sys, "argv", ["retrain", str(corpora)])
    monkeypatch.setattr(gc, "disable", lambda: None)
    retrain.main()
    assert re.search(r"`baseline` \|[^|]*\| 100.0 \| 100.0 \|", capsys.readouterr().out)
    # The rules are right on all these stories, so the stale model gives way to the baseline.
    assert not (corpora / "deals/models/wrapup.json").exists()
    assert cascade.load(domain, "wrapup").policy == cascade.load(domain, "baseline").policy


def test_the_learning_curve_scores_the_unread_stories(tmp_path):
    extractor = cascade.load("terrorism", "baseline")
    acts = ["BOMBED A BANK", "KILLED THE MAYOR", "KIDNAPPED A JUDGE"]
    for name, numbers in (("dev", [*range(1, 13), 701, 702, 703]), ("tst1", [1001])):
        (folder := tmp_path / "muc4" / name).mkdir(parents=True)
        story = "DEV-MUC3-{:04}\n\n   LIMA, 3 MAY 89 -- [TEXT] TERRORISTS {} TODAY.\n\n"
        (folder / "texts").write_text("".join(story.format(n, acts[n % 3]) for n in numbers))
        results = list(extractor.extract_all(read_stories(folder / "texts")))
        with (folder / "key").open("w") as stream:
            WRITERS["muc"](results, extractor.domain, stream)
    done = python("-m", "tools.learning_curve", tmp_path, "--sizes", 12, cwd=ROOT)
    # The key is the baseline's own output, so a policy that is trained on it should come close.
    row = re.search(r"(?m)^\| 12 \| ([\d.]+) \(", done.stdout)
    assert row and float(row[1]) > 80, done.stdout + done.stderr
