"""Missing, empty and repeated ids lose no story."""

import io
import json

import pytest

import cascade
from cascade.formats import WRITERS, input_files
from cascade.pipeline import extract_files
from cascade.scoring.metrics import metric_for

TEXTS = {
    "succession": "Acme Corp. said that Ann Lee was named president.",
    "terrorism": "GUERRILLAS KIDNAPPED MAYOR JUAN PEREZ YESTERDAY.",
}


def written(folder, domain, format, ids, workers=1):
    lines = (json.dumps({"id": id, "text": TEXTS[domain]}) for id in ids)
    (folder / "n.jsonl").write_text("\n".join(lines))
    stream = io.StringIO()
    extractor = cascade.load(domain, "baseline")
    extract_files(extractor, input_files(folder / "n.jsonl"), stream, format, workers)
    return stream.getvalue()


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("domain", TEXTS)
def test_muc_output_gives_each_story_its_own_id(tmp_path, domain, workers):
    text = written(tmp_path, domain, "muc", ["a b", "a b_2", "a b", None, "", "n-4"], workers)
    unique = ["a b", "a b_2", "a b_3", "n-4", "n-5", "n-4_2"]
    assert text == written(tmp_path, domain, "muc", unique)
    (tmp_path / "out.muc").write_text(text)
    metric = metric_for(cascade.load(domain, "baseline").domain)
    assert len(metric.read(tmp_path / "out.muc", is_key=False).stories) == 6


@pytest.mark.parametrize("format", [name for name in WRITERS if name != "parquet"])
def test_no_format_drops_a_repeat(tmp_path, format):
    same, distinct = (written(tmp_path, "succession", format, ids) for ids in ("aaa", "abc"))
    assert same.count("Ann Lee") == distinct.count("Ann Lee") >= 3
