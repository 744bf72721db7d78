"""Runs that are stopped, and continued with `--resume`."""

import gzip
import json
import os
import signal
import subprocess
import sys
import time

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import cascade
from cascade.batch import checkpoints
from cascade.errors import InputError
from cascade.files import write_output
from cascade.formats import WRITERS, Columns, input_files
from cascade.pipeline import extract_files
from cascade.resuming import extract_resumably
from cascade.text.story import MOST_CHARACTERS
from tests import small_domain
from tests.command import run

GRAMMAR = """
    import english
    template Rise
        firm: text
        amount: text
    template Row
        firm: text
        amount: number
        day: date
    phase domain
    rule rise
        firm:NG "rose" amount:NG
        => Rise(firm = firm, amount = amount)
    view flat t: Rise => Row(firm = t.firm, amount = t.amount)
"""
STORIES = [
    {"id": f"s{n % 7}", "date": "2011-02-03", "text": f"Keld Paper Co. rose {n}."}
    for n in range(12)
]
# The command, with a checkpoint after each story, and stories that take long enough to be killed.
SLOW_COMMAND = """
import time
from cascade.batch import checkpoints
from cascade.cli import main
from cascade.extraction.extractor import Extractor

checkpoints.LONGEST_INTERVAL = 0
extract = Extractor.extract
Extractor.extract = lambda self, story: time.sleep(0.05) or extract(self, story)
main()
"""


class Stopped(Exception):
    pass


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return small_domain.write(tmp_path_factory.mktemp("resume") / "rises", GRAMMAR)


@pytest.fixture(scope="module")
def extractor(domain):
    return cascade.load(domain)


@pytest.fixture(autouse=True)
def checkpoint_after_each_story(monkeypatch):
    monkeypatch.setattr(checkpoints, "LONGEST_INTERVAL", 0)


def saved(path, stories=STORIES):
    data = "".join(json.dumps(story) + "\n" for story in stories).encode()
    path.write_bytes(gzip.compress(data) if path.suffix == ".gz" else data)
    return path


def stop_after(count, extractor, files, output, format="jsonl", **options):
    def watch(outputs):
        for _ in range(count):
            yield next(outputs)
        raise Stopped

    with pytest.raises(Stopped):
        extract_resumably(extractor, files, output, format, watch=watch, **options)


def unbroken(extractor, files, output, format="jsonl"):
    path = output.with_name(f"unbroken-{output.name}")
    with write_output(path, format) as stream:
        extract_files(extractor, files, stream, format, on_failure=lambda _: None)
    return path.read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL.")
@pytest.mark.parametrize("name, format, workers", [("o.csv.gz", "csv", 1), ("o", "parquet", 2)])
def test_a_run_that_is_killed_twice_loses_and_doubles_nothing(
    tmp_path, domain, name, format, workers
):
    stories = [{"text": f"Keld Paper Co. rose {n}. " + "It rained. " * 90} for n in range(120)]
    news, output = saved(tmp_path / "news.jsonl.gz", stories), tmp_path / name
    options = ["--view", "flat", "--format", format, "--workers", str(workers), "--resume"]
    arguments = ["extract", "-d", str(domain), *options, "-o", str(output), str(news)]
    for parts in (3, 12):
        with subprocess.Popen([sys.executable, "-c", SLOW_COMMAND, *arguments]) as process:
            while process.poll() is None and len(list(tmp_path.rglob("part-*.jsonl"))) < parts:
                time.sleep(0.01)
            process.kill()
        assert process.returncode == -signal.SIGKILL
        assert not output.exists()
    done = run(*arguments)
    assert done.returncode == 0
    assert "Resumed after" in done.stderr
    assert sorted(os.listdir(tmp_path)) == ["news.jsonl.gz", name]
    flat = cascade.load(domain, view="flat")
    assert output.read_bytes() == unbroken(flat, input_files(news), output, format)


@pytest.mark.parametrize("view", [None, "flat"])
@pytest.mark.parametrize("format", WRITERS)
def test_every_format_has_the_bytes_of_an_unbroken_run(tmp_path, domain, format, view):
    extractor, output = cascade.load(domain, view=view), tmp_path / "out"
    pq.write_table(pa.Table.from_pylist(STORIES), tmp_path / "b.parquet")
    files = input_files(saved(tmp_path / "a.jsonl"), tmp_path / "b.parquet", tmp_path / "a.jsonl")
    stop_after(5, extractor, files, output, format)
    stop_after(9, extractor, files, output, format, workers=2)
    summary = extract_resumably(extractor, files, output, format, workers=2)
    assert (summary.written, summary.reused) == (36, 14)
    assert output.read_bytes() == unbroken(extractor, files, output, format)
    assert extract_resumably(extractor, files, output, format).reused == 0


def test_flat_parquet_has_typed_columns(tmp_path, domain):
    files, output = input_files(saved(tmp_path / "a.jsonl")), tmp_path / "out.parquet"
    extract_resumably(cascade.load(domain, view="flat"), files, output, "parquet")
    table = pq.read_table(output)
    assert table["amount"].to_pylist() == list(range(12))
    assert table["story_date"].type == pa.date32()
    assert table["story_title"].null_count == 12


def test_a_story_that_failed_before_the_stop_is_reported_again(tmp_path, extractor):
    stories = [{"id": "long", "text": "a" * (MOST_CHARACTERS + 1)}, *STORIES]
    files, failures = input_files(saved(tmp_path / "a.jsonl", stories)), []
    stop_after(3, extractor, files, tmp_path / "out", on_failure=lambda _: None)
    summary = extract_resumably(extractor, files, tmp_path / "out", on_failure=failures.append)
    assert (summary.written, [failure.id for failure in failures]) == (12, ["long"])


def test_the_run_goes_back_to_a_damaged_part(tmp_path, extractor):
    files, output = input_files(saved(tmp_path / "a.jsonl")), tmp_path / "out"
    stop_after(6, extractor, files, output)
    next(tmp_path.rglob("part-000002-*.jsonl")).write_text("")
    assert extract_resumably(extractor, files, output).reused == 2
    assert output.read_bytes() == unbroken(extractor, files, output)


def test_a_changed_run_is_refused_and_the_progress_is_kept(tmp_path, domain, extractor):
    news, output = saved(tmp_path / "a.jsonl"), tmp_path / "out"
    files = input_files(news)
    stop_after(4, extractor, files, output)
    (tmp_path / "edited").mkdir()
    edited = saved(tmp_path / "edited" / "a.jsonl", STORIES[::-1])
    other = small_domain.load(tmp_path / "rises", GRAMMAR.replace('"rose"', '"fell"'))
    for cause, changed, inputs, format in [
        ("input", extractor, input_files(edited), "jsonl"),
        ("way of reading", extractor, input_files(news, columns=Columns(id="date")), "jsonl"),
        ("domain", other, files, "jsonl"),
        ("view", cascade.load(domain, view="flat"), files, "jsonl"),
        ("policy or model", cascade.load(domain, policy="none"), files, "jsonl"),
        ("output format", extractor, files, "csv"),
    ]:
        with pytest.raises(InputError, match=f"had a different {cause}"):
            extract_resumably(changed, inputs, output, format)
    assert extract_resumably(extractor, files, output).reused == 4


def test_input_that_changes_during_the_run_is_refused(tmp_path, extractor):
    news = saved(tmp_path / "a.jsonl")

    def watch(outputs):
        yield from outputs
        saved(news, STORIES[1:])

    with pytest.raises(InputError, match="changed during the run"):
        extract_resumably(extractor, input_files(news), tmp_path / "out", watch=watch)
    assert os.listdir(tmp_path) == ["a.jsonl"]


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["a.jsonl"], "needs -o FILE"),
        (["-o", "out", "-"], "only ordinary files"),
        (["-o", os.devnull, "a.jsonl"], "writes to an ordinary file"),
    ],
)
def test_streams_cannot_be_resumed(tmp_path, domain, arguments, message):
    saved(tmp_path / "a.jsonl")
    done = run("extract", "-d", domain, "--resume", *arguments, cwd=tmp_path)
    assert done.returncode and message in done.stderr
